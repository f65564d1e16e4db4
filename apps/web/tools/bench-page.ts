// What a player of the page waits for, and what a call of the package costs. Times are processor
// time: of the page's own thread in Chromium, and of Node.
import { readFileSync } from "node:fs";
import process from "node:process";
import type { Page } from "playwright-core";
import { circle, loadAshfall, rect } from "../api/index.js";
import { launch } from "./chromium.js";
import { serve } from "./server.js";

const [site = "build/web"] = process.argv.slice(2);
const FRAMES = 120;
const LARGE = `size: [2500, 1400]
draw:
- {material: stone, rect: [0, 700, 2500, 700]}
- {material: water, rect: [0, 700, 1250, 350]}
- {material: wood, rect: [1875, 688, 30, 12], burning: true}`;

function print(what: string, time: number, unit: string): void {
    console.log(`${what.padEnd(36)}${time.toFixed(2).padStart(9)} ${unit}`);
}

function passFrames(page: Page, count: number): Promise<void> {
    return page.evaluate(async (left) => {
        while (left-- > 0) await new Promise(requestAnimationFrame);
    }, count);
}

async function timePage(page: Page, url: string): Promise<void> {
    const session = await page.context().newCDPSession(page);
    await session.send("Performance.enable", { timeDomain: "threadTicks" });
    const busyMs = async (): Promise<number> => {
        const { metrics } = await session.send("Performance.getMetrics");
        return 1000 * (metrics.find(({ name }) => name === "TaskDuration")?.value ?? NaN);
    };
    const time = async (what: string, work: () => Promise<unknown>, times = 1): Promise<void> => {
        const before = await busyMs();
        await work();
        print(what, ((await busyMs()) - before) / times, "ms");
    };
    const shown = (selector: string): Promise<unknown> => page.waitForSelector(selector);

    await page.goto(url);
    await shown("#scenes :text('Showcase')");
    print("starting", await busyMs(), "ms");
    await time("a frame of the showcase", () => passFrames(page, FRAMES), FRAMES);
    await page.keyboard.press("Space");
    await time("all of the gallery's pictures", async () => {
        await page.keyboard.press("g");
        await shown(".card:last-child .painted");
    });
    await page.keyboard.press("Escape");
    await time("opening a scene of 2500x1400", async () => {
        const file = { name: "large.yaml", mimeType: "", buffer: Buffer.from(LARGE) };
        await page.setInputFiles("#chooser", file);
        await shown("#scenes :text('large')");
    });
    await time("saving it", () => page.keyboard.press("Control+s"));
    await page.keyboard.press("Space");
    await time("a frame of it", () => passFrames(page, FRAMES), FRAMES);
}

function microseconds(call: () => unknown): number {
    const [rounds, calls] = [7, 5000];
    const times = Array.from({ length: rounds }, () => {
        const start = process.cpuUsage();
        for (let i = 0; i < calls; i++) call();
        const { user, system } = process.cpuUsage(start);
        return (user + system) / calls;
    });
    return Math.min(...times);
}

async function timeCalls(): Promise<void> {
    const ashfall = await loadAshfall(readFileSync("build/wasm/ashfall.wasm"));
    const [world, empty] = [ashfall.createWorld(), ashfall.createWorld({ width: 1, height: 1 })];
    const crate = world.createBody(rect(20, 20, 8, 8), "wood");
    const calls = {
        // Pixels are not copied, so this bounds what the package adds to a frame of any size.
        "step and paint, one cell": () => {
            empty.step();
            empty.paint();
        },
        "world.tick": () => world.tick,
        "world.cell": () => world.cell(24, 24),
        "world.draw, one cell": () => world.draw(circle(99, 99, 0), "stone"),
        "world.castRay": () => world.castRay({ x: 24, y: 0 }, { x: 24, y: 99 }),
        "world.countIn, 16 cells": () => world.countIn(rect(18, 18, 4, 4)),
        "body.info": () => crate.info,
        "body.push": () => crate.push(0, 0),
    };
    for (const [what, call] of Object.entries(calls)) print(what, microseconds(call), "µs");
}

await timeCalls();
const [{ server, url }, chromium] = await Promise.all([serve(site, 0), launch()]);
try {
    await timePage(await chromium.newPage({ viewport: { width: 1440, height: 900 } }), url);
} finally {
    server.close();
    await chromium.close();
}
