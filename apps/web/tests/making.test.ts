// Building, casting, editing and sharing, each once. The C tests have the details.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ashfall } from "./engine.js";
import type { Point } from "./player.js";
import { along, BLANK, browser, eventually, PHONE, Player } from "./player.js";

test("with a mouse", async (t) => {
    const draw = [
        "{material: wall, rect: [10, 10, 20, 1]}",
        "{body: crate, material: wood, rect: [70, 90, 10, 10]}",
    ];
    const player = await Player.inScene(t, `${BLANK}draw: [${draw.join()}]`, {
        permissions: ["clipboard-read", "clipboard-write"],
    });
    const { page } = player;
    const clickOn = (at: Point): Promise<void> => player.drag(at, at);
    const useTool = (name: string): Promise<void> => page.click(`#tools :text-is("${name}") >> ..`);

    await t.test("a selection is copied, turned and pasted", async () => {
        await useTool("Select");
        await player.drag([10, 6], [29, 15]);
        await player.click("Copy");
        await page.keyboard.press("Control+v");
        await player.click("Turn");
        await clickOn([50, 50]);
        const world = await player.world();
        assert.deepEqual([world.cell(50, 40).name, world.cell(50, 59).name], ["wall", "wall"]);
    });

    await t.test("a rope is tied to a body, and a wire carries current", async () => {
        await useTool("Joint");
        await player.click("Rope");
        await player.drag([75, 92], [75, 60]);
        await useTool("Wire");
        await clickOn([10, 80]);
        await player.drag([13, 80], [60, 90]);
        const world = await player.world();
        assert.equal(world.joints()[0]?.info?.kind, "rope");
        assert.ok(world.isLive(60, 90));
    });

    await t.test("the editor marks an error's line, and its material is live", async () => {
        await player.click("Edit materials");
        await player.sees("#about-name", /Ooze/);
        await page.fill("#source", "goo:\n  phase: liquid\n  wieght: 3\n");
        await player.sees("#verdict", /^Line 3: .*wieght/);
        await player.sees("#lines .failed", /^3$/);
        await page.fill("#source", "goo:\n  phase: solid\n");
        await player.sees("#about-name", /Goo/);
        await player.click("Close the editor");
        await eventually(async () => {
            await clickOn([20, 40]);
            assert.deepEqual(along(await player.world(), 40, 18, 22), ["goo"]);
        });
    });

    await t.test("a link brings the world to another browser, once", async (inner) => {
        const { hash } = await player.world();
        await player.click("Share");
        await player.click("Copy link");
        await player.sees("#copy", /Copied/);
        const link = await page.evaluate(() => navigator.clipboard.readText());
        await page.keyboard.press("Escape");
        const friend = await Player.arrive(inner, {}, link);
        assert.equal((await friend.world()).hash, hash);
        assert.doesNotMatch(friend.page.url(), /#/);
        await friend.page.goto(link.slice(0, 2000));
        await friend.sees("#message", /cut short/);
    });

    await t.test("a clip is a video of the last seconds", async () => {
        await player.click("Pause");
        await page.waitForTimeout(1200);
        await player.click("Share");
        const bytes = await player.download(() => player.click("Video clip"));
        const blank = await browser.newPage(); // The site allows itself no video.
        const [width, height, red = 0, , blue = 0] = await blank.evaluate(
            async (all) => {
                const video = document.createElement("video");
                video.src = URL.createObjectURL(new Blob([new Uint8Array(all)]));
                video.muted = true;
                await video.play();
                await new Promise((resolve) => (video.onended = resolve));
                const context = new OffscreenCanvas(100, 100).getContext("2d");
                context?.drawImage(video, 0, 0, 100, 100);
                const crate = context?.getImageData(73, 97, 1, 1).data ?? [];
                return [video.videoWidth, video.videoHeight, ...crate];
            },
            [...bytes],
        );
        assert.ok(width >= 1000 && width === height && red > blue + 20);
        await blank.close();
        await page.waitForSelector("body:not(.paused)");
    });

    await t.test("a new world is as chosen, and may be too large for a link", async () => {
        await player.click("New world");
        await page.locator("#new-world").getByRole("button", { name: "Open" }).click();
        await player.click("Stays");
        await page.fill("[aria-label=Width]", "123");
        await player.click("Create");
        const def = ashfall.c.worldGetDef((await player.world()).handle);
        assert.deepEqual([def.width, def.edges, def.collapse], [123, "open", false]);

        await player.click("Pause");
        const noise = "{material: stone, rect: [0, 0, 999, 999], density: 0.5}";
        await player.drop({ "big.yaml": `size: [999, 999]\ndraw: [${noise}]` });
        await player.sees("#scenes", /big/);
        await player.click("Share");
        await player.sees("#note", /too large for a link/);
        assert.ok(await page.locator("#copy").isHidden());
    });
});

test("a finger chooses a spell and casts it", async (t) => {
    const player = await Player.inScene(
        t,
        `${BLANK}draw: [{character: hero, at: [50, 100]}]`,
        PHONE,
    );
    await player.page.getByRole("radio", { name: "Spell" }).tap();
    await player.page.getByRole("button", { name: "Water" }).tap();
    await player.sees("#hint", /stream of water/);
    await player.touch([[await player.place([70, 60])]]);
    const world = await player.world();
    world.step(130);
    assert.ok(world.count().get("water"));
});
