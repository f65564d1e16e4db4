// Plays the page as a person does. What the world holds is read from the file that Save gives.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import type { TestContext } from "node:test";
import { after } from "node:test";
import { setTimeout } from "node:timers/promises";
import type { BrowserContextOptions, Page } from "playwright-core";
import type { World } from "../api/index.js";
import { launch } from "../tools/chromium.js";
import { serve } from "../tools/server.js";
import { ashfall } from "./engine.js";

export type Point = [x: number, y: number];

export const PHONE = { viewport: { width: 390, height: 760 }, isMobile: true, hasTouch: true };
const SIDE = 100;
export const BLANK = `size: [${SIDE}, ${SIDE}]\ncollapse: false\n`;

// A static host may put the site in any folder.
const { server, url } = await serve("build", 0);
export const browser = await launch();
export const site = `${url}web/`;
after(() => browser.close().finally(() => server.close()));

/** Tries a check until it passes, since the page answers input on its next frame. */
export async function eventually(check: () => Promise<unknown>): Promise<void> {
    for (const deadline = Date.now() + 20_000; Date.now() < deadline; await setTimeout(30)) {
        if (
            await check().then(
                () => true,
                () => false,
            )
        )
            return;
    }
    await check();
}

export class Player {
    constructor(readonly page: Page) {}

    /** Any test fails on an error in the console, or on a request that leaves the site. */
    static async arrive(
        t: TestContext,
        options: BrowserContextOptions = {},
        address = site,
    ): Promise<Player> {
        const context = await browser.newContext({
            viewport: { width: 1000, height: 700 },
            reducedMotion: "reduce",
            ...options,
        });
        const faults: string[] = [];
        context.on("weberror", (error) => faults.push(error.error().message));
        context.on("console", (log) => log.type() === "error" && faults.push(log.text()));
        context.on(
            "request",
            (request) =>
                request.url().replace("blob:", "").startsWith(url) || faults.push(request.url()),
        );
        t.after(async () => {
            await context.close();
            assert.deepEqual(faults, []);
        });
        const player = new Player(await context.newPage());
        await player.visit(address);
        return player;
    }

    /** With a scene of its own on the stage, and time stopped. */
    static async inScene(
        t: TestContext,
        yaml = BLANK,
        options: BrowserContextOptions = {},
    ): Promise<Player> {
        const player = await Player.arrive(t, options, `${site}#scene=empty`); // Cheap to show.
        await player.drop({ "test.yaml": yaml });
        await player.sees("#scenes", /test/);
        await player.click("Pause");
        await player.page.waitForSelector("body.paused");
        return player;
    }

    /** Another tab of the same browser. */
    async openTab(): Promise<Player> {
        const player = new Player(await this.page.context().newPage());
        await player.visit();
        return player;
    }

    async visit(address = site): Promise<void> {
        await this.page.goto(address);
        await this.page.waitForSelector("body:not(.loading) #scenes [data-text]:not(:empty)", {
            state: "attached",
        });
    }

    click(name: string): Promise<void> {
        return this.page.getByRole("button", { name, exact: true }).click();
    }

    choose(name: string): Promise<void> {
        return this.page.getByRole("radio", { name, exact: true }).click();
    }

    sees(selector: string, text: RegExp): Promise<void> {
        return eventually(async () =>
            assert.match((await this.page.textContent(selector)) ?? "", text),
        );
    }

    async drop(files: Record<string, string>): Promise<void> {
        const dataTransfer = await this.page.evaluateHandle((all) => {
            const transfer = new DataTransfer();
            for (const [name, text] of all) transfer.items.add(new File([text], name));
            return transfer;
        }, Object.entries(files));
        await this.page.dispatchEvent("#marks", "drop", { dataTransfer });
    }

    async open(name: string, buffer: Uint8Array, mimeType = ""): Promise<void> {
        const chooser = this.page.waitForEvent("filechooser");
        await this.click("Open");
        await (await chooser).setFiles({ name, mimeType, buffer: Buffer.from(buffer) });
    }

    async download(ask: () => Promise<unknown>): Promise<Buffer> {
        const [download] = await Promise.all([this.page.waitForEvent("download"), ask()]);
        return readFileSync(await download.path());
    }

    async world(): Promise<World> {
        return ashfall.loadWorld(await this.download(() => this.page.keyboard.press("Control+s")));
    }

    /** Where the middle of a cell of the test scene is on the screen, while all of it is in view. */
    async place([x, y]: Point): Promise<Point> {
        const box = await this.page.locator("#picture").boundingBox();
        assert.ok(box);
        return [box.x + ((x + 0.5) * box.width) / SIDE, box.y + ((y + 0.5) * box.height) / SIDE];
    }

    /** In one jump, as the fastest of hands would. */
    async drag(from: Point, to: Point, button: "left" | "right" = "left"): Promise<void> {
        const { mouse } = this.page;
        await mouse.move(...(await this.place(from)));
        await mouse.down({ button });
        await mouse.move(...(await this.place(to)));
        await mouse.up({ button });
    }

    /** Puts fingers on the screen at the first places, moves them through the rest, and lifts them. */
    async touch(
        steps: Point[][],
        whileDown = (): Promise<unknown> => setTimeout(0),
    ): Promise<void> {
        const session = await this.page.context().newCDPSession(this.page);
        for (const [step, fingers] of steps.entries()) {
            const touchPoints = fingers.map(([x, y], id) => ({ x, y, id }));
            await session.send("Input.dispatchTouchEvent", {
                type: step ? "touchMove" : "touchStart",
                touchPoints,
            });
        }
        await whileDown();
        await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    }
}

/** The names of the materials along part of a row, each once. */
export function along(world: World, y: number, from: number, to: number): string[] {
    const names = Array.from({ length: to - from + 1 }, (_, i) => world.cell(from + i, y).name);
    return [...new Set(names)];
}
