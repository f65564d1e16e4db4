// What a new player does by accident, in both browsers. One page serves all, which saves time.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { inChromium, inFirefox } from "./hands.js";
import type { Point } from "./player.js";
import { eventually } from "./player.js";
import { Visitor } from "./visitor.js";

const HERO = "{character: hero, at: [80, 90]}";

async function assertNoSand(visitor: Visitor): Promise<void> {
    await visitor.frames(3);
    assert.equal((await visitor.world()).count().get("sand") ?? 0, 0);
}

async function pinch({ hands }: Visitor, first: Point, second: Point, pause = 0): Promise<void> {
    const end: Point = [second[0] - 150, second[1] + 20];
    await hands.finger(1, "down", first);
    await setTimeout(pause);
    await hands.finger(2, "down", second);
    await hands.finger(2, "move", end);
    await hands.finger(2, "up", end);
    await hands.finger(1, "up", first);
}

const mishaps: Record<string, (visitor: Visitor) => Promise<void>> = {
    async "a thumb that slides over the world to another button only turns the character"(visitor) {
        const { hands } = visitor;
        await visitor.start(HERO, { paused: false });
        await visitor.click("#show-pad");
        const left = await visitor.within("[data-key=ArrowLeft]");
        const right = await visitor.within("[data-key=ArrowRight]");
        const faces = (way: number): Promise<void> =>
            eventually(async () =>
                assert.equal((await visitor.world()).character("hero")?.info?.facing, way),
            );
        await hands.finger(1, "down", left);
        await faces(-1);
        await hands.finger(1, "move", await visitor.place([20, 70]));
        await hands.finger(1, "move", right);
        await faces(1);
        await hands.finger(1, "up", right);
        await assertNoSand(visitor);
        assert.ok(!(await visitor.has(".held")));
        await visitor.click("#show-pad");
    },

    async "a press on the tool bar draws nothing, and a stroke ends on the panel"(visitor) {
        const { hands } = visitor;
        await visitor.start("");
        const [middle, panel] = [await visitor.place([80, 40]), await visitor.within("#about")];
        await hands.mouse("down", await visitor.within("#tools", [0.04, 0.5]));
        await hands.mouse("move", middle);
        await hands.mouse("up", panel);
        await assertNoSand(visitor);
        await hands.mouse("down", middle);
        await hands.mouse("up", panel);
        await hands.mouse("move", await visitor.place([10, 10]));
        const world = await visitor.world();
        assert.deepEqual([world.cell(80, 40).name, world.cell(10, 10).name], ["sand", "air"]);
    },

    async "a spot near the bottom stays under the pointer as it is zoomed"(visitor) {
        await visitor.start("{material: glass, rect: [39, 85, 3, 3]}");
        const spot = await visitor.place([40, 86]);
        await visitor.hands.mouse("move", spot);
        await visitor.hands.key("Control", true);
        for (let i = 0; i < 3; i++) await visitor.hands.wheel(spot, -240);
        await visitor.hands.key("Control", false);
        await visitor.sees("#fit", /^[2-9]\d\d%/);
        await visitor.sees("#readout", /Glass/);
    },

    async "a slow pinch, or one from a floating button, leaves no mark"(visitor) {
        await visitor.start("");
        const [left, right] = [await visitor.place([50, 40]), await visitor.place([90, 40])];
        await pinch(visitor, right, left, 450);
        await visitor.sees("#fit", /^1[5-9]\d%/);
        await pinch(visitor, await visitor.within("#fit"), left);
        await visitor.sees("#fit", /^2\d\d%/);
        await assertNoSand(visitor);
    },

    async "a lump comes out from deep in the ground"(visitor) {
        await visitor.start("{material: stone, rect: [0, 50, 160, 40]}", { paused: false });
        await visitor.press("m");
        const above = await visitor.place([80, 20]);
        await visitor.hands.mouse("down", await visitor.place([80, 70]));
        await visitor.hands.mouse("move", above);
        await visitor.sees("#readout", /Stone body/);
        await visitor.hands.mouse("up", above);
        await visitor.press("b");
    },

    async "a click beside a tap removes it"(visitor) {
        await visitor.start("");
        await visitor.press("t");
        for (const x of [80, 84]) await visitor.click(await visitor.place([x, 20]));
        await visitor.press(".");
        await assertNoSand(visitor);
        await visitor.press("b");
    },

    async "a death has a reason, and the respawn is away from it"(visitor) {
        const stone = "{material: wall, rect: [50, 0, 60, 90], tick: 1}";
        await visitor.start(`${HERO}, ${stone}`, { paused: false });
        await visitor.sees("#message", /Crushed/);
        await visitor.click("[data-do=respawn]");
        const { x = 80 } = (await visitor.world()).character("hero")?.info ?? {};
        assert.ok(Math.abs(x - 80) > 32);
    },

    async "Enter draws, and Space pauses after the list of speeds was closed"(visitor) {
        await visitor.start("");
        await visitor.hands.mouse("move", await visitor.place([30, 30]));
        await visitor.press("Enter", "ArrowRight");
        assert.equal((await visitor.world()).cell(36, 30).name, "sand");
        await visitor.click("#bar select");
        await visitor.click("#bar select");
        await visitor.press(" ");
        await eventually(async () => assert.ok(await visitor.has("body:not(.paused)")));
    },

    async "the world has a ring when Tab gives it the focus"(visitor) {
        const ring = (): string =>
            getComputedStyle(document.activeElement ?? document.body).outlineStyle;
        await visitor.press("Tab");
        await visitor.press("Shift", "Tab");
        assert.ok(await visitor.has("#marks:focus"));
        assert.equal(await visitor.hands.run(ring, null), "solid");
    },

    async "a character that walked at a reload stands"(visitor) {
        await visitor.start("{character: hero, at: [10, 90], speed: 0.1}", { paused: false });
        const moves = async (): Promise<number | undefined> =>
            (await visitor.world()).character("hero")?.info?.input.move;
        await visitor.hands.key("d", true);
        await eventually(async () => assert.equal(await moves(), 1));
        await visitor.hands.visit();
        await visitor.hands.key("d", false);
        await eventually(async () => assert.equal(await moves(), 0));
        await visitor.sees("#scenes", /scene/);
    },

    async "a fire zooms, keeps no fuel from a pinch, and takes some after Erase"(visitor) {
        await visitor.press("e");
        await visitor.hands.run(() => {
            [...document.querySelectorAll<HTMLElement>("#cards .card")].at(-2)?.click();
        }, null);
        await visitor.sees("#hint", /Draw to burn/);
        await visitor.press(" ");
        const middle = await visitor.within("#stage");
        await pinch(visitor, middle, await visitor.within("#stage", [0.3, 0.5]), 450);
        await visitor.sees("#fit", /^1[5-9]\d%/);
        await visitor.sees("#hint", /Draw to burn/);
        await visitor.click(middle);
        await visitor.sees("#hint", /^$/);
        await visitor.press("Control", "s");
        await visitor.sees("#message", /Save is for worlds/);
        assert.ok(await visitor.has("[data-do=save][aria-disabled=true]"));
        assert.ok(await visitor.has("[data-value=daylight]:disabled"));
    },
};

for (const [browser, open] of Object.entries({ Chromium: inChromium, Firefox: inFirefox }))
    test(`in ${browser}`, async (t) => {
        const visitor = new Visitor(await open(t));
        for (const [name, mishap] of Object.entries(mishaps))
            await t.test(name, () => mishap(visitor));
    });
