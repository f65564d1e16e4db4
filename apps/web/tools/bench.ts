// The engine in Chromium, by turns with the native program and the yardstick, on the same scene
// files. Each figure is the best of several runs.
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import type { Page } from "playwright-core";
import type * as Api from "../api/index.js";
import { launch } from "./chromium.js";
import { serve } from "./server.js";

const SCENES = ["avalanche", "slosh", "inferno", "corrode", "calm"];
/** Built-in scenes, and the pixels across a cell. */
const FRAMES = [
    ["showcase", 2],
    ["endless-caves", 2],
    ["endless-caves", 1],
] as const;
const TICKS = 60;
const FOLDER = "build/web-bench";

interface Run {
    ms: number;
    hash: string;
}

const { values: options } = parseArgs({
    options: {
        runs: { type: "string", default: "5" },
        size: { type: "string", default: "1024x1024" },
        scene: { type: "string" },
    },
});
const [width = "", height = ""] = options.size.split("x");

function isWanted(scene: string): boolean {
    return !options.scene || options.scene === scene;
}

function run(program: string, ...words: (string | number)[]): string {
    return execFileSync(program, words.map(String), { encoding: "utf8", maxBuffer: 1 << 30 });
}

function yardstickMs(scene: string, ...size: (string | number)[]): number {
    return Number(/ms_per_tick=(\S+)/.exec(run("build/yardstick", scene, ...size, TICKS))?.[1]);
}

function runNative(file: string, simd: string): Run {
    const words = ["--ticks", TICKS, "--threads", 1, "--simd", simd, "--json"];
    const report = JSON.parse(run("build/ashfall", "run", file, ...words)) as {
        ms_per_tick: number;
        hash: string;
    };
    return { ms: report.ms_per_tick, hash: report.hash };
}

/** The page keeps one engine, as a player's does, so that its code is compiled at full strength. */
declare const ashfall: Api.Ashfall;

function runInBrowser(page: Page, file: string): Promise<Run> {
    return page.evaluate(
        async ([url, ticks]) => {
            const scene = ashfall.loadScene(await (await fetch(url)).text());
            const world = scene.start();
            const start = performance.now();
            world.step(ticks);
            const result = { ms: (performance.now() - start) / ticks, hash: world.hash };
            world.destroy();
            scene.destroy();
            return result;
        },
        [file, TICKS] as const,
    );
}

/** The mean over a built-in scene, with 960×540 pixels painted after each tick. */
function frameMs(page: Page, name: string, scale: number): Promise<number> {
    return page.evaluate(
        ([scene, scale]) => {
            const [world, ticks] = [ashfall.startScene(scene), scene === "showcase" ? 1200 : 660];
            const [width, height] = [960 / scale, 540 / scale];
            const hero = world.character("hero");
            const start = performance.now();
            while (world.tick < ticks) {
                const place = scene === "showcase" ? undefined : hero?.info;
                if (place) world.setFocus(place.x, place.y);
                world.step();
                const live = world.liveArea;
                const x = live.x + (live.width - width) / 2;
                world.paint({ x, y: live.y + (live.height - height) / 2, width, height, scale });
            }
            const ms = (performance.now() - start) / ticks;
            world.destroy();
            return ms;
        },
        [name, scale] as const,
    );
}

/** Takes each measure in turn, several times over, and keeps the least of each. */
async function bestOf(measures: (() => number | Promise<number>)[]): Promise<number[]> {
    const best = measures.map(() => Infinity);
    for (let round = 0; round < Number(options.runs); round++)
        for (const [i, measure] of measures.entries())
            best[i] = Math.min(best[i] ?? Infinity, await measure());
    return best;
}

function printRow(name: string, ...cells: string[]): void {
    console.log(name.padEnd(10) + cells.map((cell) => cell.padStart(17)).join(""));
}

async function compare(page: Page, scene: string, sets: string[]): Promise<void> {
    const file = `${scene}.yaml`;
    writeFileSync(`${FOLDER}/${file}`, run("build/ashfall_bench_scene", scene, width, height));
    const hashes = new Set<string>();
    const msOf = ({ ms, hash }: Run): number => {
        if (hashes.add(hash).size > 1) throw new Error(`${scene} did not run the same everywhere`);
        return ms;
    };
    const [browser = NaN, yardstick = NaN, ...native] = await bestOf([
        async () => msOf(await runInBrowser(page, file)),
        () => yardstickMs(scene, width, height),
        ...sets.map((simd) => () => msOf(runNative(`${FOLDER}/${file}`, simd))),
    ]);
    const beside = (ms: number): string => `${ms.toFixed(3)} (${(browser / ms).toFixed(2)}x)`;
    printRow(scene, browser.toFixed(3), ...native.map(beside), beside(yardstick));
}

mkdirSync(FOLDER, { recursive: true });
writeFileSync(`${FOLDER}/index.html`, "<!doctype html>");
run(
    "esbuild",
    "apps/web/api/index.ts",
    "--bundle",
    "--format=esm",
    "--log-level=warning",
    `--outdir=${FOLDER}`,
);
run("cp", "build/wasm/ashfall.wasm", FOLDER);
const [{ server, url }, chromium] = await Promise.all([serve(FOLDER, 0), launch()]);
try {
    const page = await chromium.newPage();
    await page.goto(url);
    await page.evaluate(async (script) => {
        const { loadAshfall } = (await import(script)) as typeof Api;
        Object.assign(globalThis, { ashfall: await loadAshfall() });
    }, `${url}index.js`);

    const version = run("build/ashfall", "--version");
    const sets = ["avx512", "avx2", "sse2", "neon"].filter((set) => version.includes(set));
    console.log(
        `Chromium ${chromium.version()}, ${options.size}, ${TICKS} ticks, one thread, best of ${options.runs} runs`,
    );
    console.log("Milliseconds a tick, and Chromium's time as a multiple of each");
    printRow("scene", "chromium", ...sets, "yardstick");
    for (const scene of SCENES.filter(isWanted)) await compare(page, scene, sets);

    console.log("\nA tick and a lit paint of 960x540 pixels; the budget is one slosh tick");
    for (const [name, scale] of FRAMES.filter(([name]) => isWanted(name))) {
        const [frame = NaN, slosh = NaN] = await bestOf([
            () => frameMs(page, name, scale),
            () => yardstickMs("slosh", 1024, 1024),
        ]);
        printRow(
            `${name} at scale ${scale}`.padEnd(26),
            `${frame.toFixed(2)} ms`,
            `${(frame / slosh).toFixed(2)} slosh ticks`,
        );
    }
} finally {
    server.close();
    await chromium.close();
}
