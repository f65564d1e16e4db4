// The manual's sprite-sheet snippets, each with two sheets, in Phaser and PixiJS.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import process from "node:process";
import { after, test } from "node:test";
import { launch } from "../tools/chromium.js";
import { serve } from "../tools/server.js";
import { createProject, modules, snippet } from "./project.js";

const project = createProject();
const sheets = [
    { name: "torch", width: 48, frames: 24, fps: 30 },
    { name: "candle", width: 20, frames: 10, fps: 12 },
];
for (const { name, width, frames, fps } of sheets) {
    const options = `--size ${width}x64 --frames ${frames} --fps ${fps} --loop --transparent`;
    const words = ["fire", ...options.split(" "), "-o", `${name}.json`];
    execFileSync(resolve(process.env["ASHFALL"] ?? "build/ashfall"), words, { cwd: project });
}

const [{ server, url }, browser] = await Promise.all([serve(project, 0), launch()]);
after(() => browser.close().finally(() => server.close()));

/** A snippet once for each sheet. */
function snippets(part: string): string[] {
    const code = snippet("docs/reference/command-line.md", part);
    return sheets.map(({ name }) => code.replaceAll("torch", name));
}

/**
 * Runs `setup` in a page that has the library. It defines `advance`, which moves the library's clock
 * on by 10 ms, and `shown`, which gives each sprite's frame number and width. So nothing is timed.
 */
async function assertSheetsPlay(library: string, setup: string): Promise<void> {
    copyFileSync(join(modules, library), join(project, "library.js"));
    writeFileSync(join(project, "index.html"), '<body><script src="library.js"></script>');
    const page = await browser.newPage();
    const warnings: string[] = [];
    page.on("console", (message) => {
        if (message.type() === "warning" && /pixi|phaser|anim|frame/i.test(message.text()))
            warnings.push(message.text());
    });
    await page.goto(url);
    const samples = await page.evaluate<[number, number][][]>(`(async () => {
        ${setup}
        return Array.from({ length: 200 }, () => (advance(), shown()));
    })()`);
    await page.close();
    assert.deepEqual(warnings, []);
    sheets.forEach(({ name, width, frames, fps }, index) => {
        let played = 0;
        for (const sample of samples) {
            const [frame, shownWidth] = sample[index] ?? [];
            assert.equal(shownWidth, width, `${name} shows another sheet`);
            if (frame !== played % frames) assert.equal(frame, ++played % frames);
        }
        assert.ok(Math.abs(played - 2 * fps) <= 1, `${name} played ${played} frames in 2 seconds`);
    });
}

for (const version of [3, 4]) {
    test(`two sheets play at their own rates in Phaser ${version}`, async () => {
        const parts = snippets("createFromAseprite").map((code) => `class { ${code} }.prototype`);
        await assertSheetsPlay(
            `phaser${version}/dist/phaser.js`,
            `const parts = [${parts.join()}];
            const scene = await new Promise((created) => new Phaser.Game({
                type: Phaser.CANVAS,
                scene: {
                    preload() { for (const part of parts) part.preload.call(this); },
                    create() { for (const part of parts) part.create.call(this); created(this); },
                },
            }));
            let time = 0;
            const advance = () => scene.game.step(time += 10, 10);
            const shown = () => scene.children.list.map(({ frame }) => [+frame.name, frame.width]);`,
        );
    });
}

test("two sheets play at their own rates in PixiJS", async () => {
    const blocks = snippets("PIXI.").map((code) => `{ ${code} }`);
    await assertSheetsPlay(
        "pixi.js/dist/pixi.js",
        `const app = { stage: new PIXI.Container() };
        ${blocks.join("\n")}
        let time = (PIXI.Ticker.shared.lastTime = 0);
        const advance = () => PIXI.Ticker.shared.update(time += 10);
        const shown = () => app.stage.children.map((s) => [s.currentFrame, s.texture.width]);`,
    );
});
