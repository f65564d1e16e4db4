import assert from "node:assert/strict";
import { test } from "node:test";
import type { Point } from "./player.js";
import { along, BLANK, eventually, PHONE, Player } from "./player.js";

const WITH_HERO = `${BLANK}draw: [{character: hero, at: [50, 100]}]`;

async function heroX(player: Player): Promise<number> {
    return (await player.world()).character("hero")?.info?.x ?? NaN;
}

test("the first screen is alive, with a hint, and does nothing at all when paused", async (t) => {
    const player = await Player.arrive(t);
    const { page } = player;
    const picture = (): Promise<Buffer> => page.locator("#stage").screenshot();
    await player.sees("#hint", /\w/);
    const first = await picture();
    await eventually(async () => assert.ok(!first.equals(await picture())));

    await page.keyboard.press("Space");
    const framesAskedFor = (): Promise<number> =>
        page.evaluate(async () => {
            const [request, asked] = [requestAnimationFrame, [] as unknown[]];
            window.requestAnimationFrame = (callback) => asked.push(request(callback));
            await new Promise((resolve) => setTimeout(resolve, 400));
            window.requestAnimationFrame = request;
            return asked.length;
        });
    await eventually(async () => assert.equal(await framesAskedFor(), 0));
    const { tick } = await player.world();
    await player.click("Step");
    assert.equal((await player.world()).tick, tick + 1);
    await page.keyboard.press("Space");
    await eventually(async () => assert.ok((await framesAskedFor()) > 0));
});

test("the stir tool sets water flowing, and the flow view shows it", async (t) => {
    const player = await Player.inScene(
        t,
        `${BLANK}draw: [{material: water, rect: [0, 20, 100, 80]}]`,
    );
    const { page } = player;
    await player.choose("Stir");
    await player.drag([30, 60], [70, 60]);
    assert.ok((await player.world()).flow(50, 60).vx > 1);

    const marks = (): Promise<string> =>
        page.locator("#marks").evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
    const plain = await marks();
    await page.keyboard.press("u");
    await eventually(async () => assert.notEqual(await marks(), plain));
    assert.ok(await page.getByLabel("Flow view").first().isChecked());
});

test("a fast stroke has no gaps, the right button erases, and undo and redo are exact", async (t) => {
    const player = await Player.inScene(t);
    const blank = await player.world();
    await player.choose("Wood");
    await player.drag([10, 50], [90, 50]);
    const drawn = await player.world();
    assert.deepEqual(along(drawn, 50, 10, 90), ["wood"]);
    await player.sees("#readout", /Wood/);

    await player.drag([40, 50], [60, 50], "right");
    const erased = await player.world();
    assert.deepEqual([along(erased, 50, 40, 60), along(erased, 50, 10, 20)], [["air"], ["wood"]]);

    await player.click("Undo");
    assert.equal((await player.world()).hash, drawn.hash);
    await player.page.keyboard.press("Control+z");
    assert.equal((await player.world()).hash, blank.hash);
    await player.click("Redo");
    await player.click("Redo");
    assert.equal((await player.world()).hash, erased.hash);
});

test("a picture that is shown a part at a time is the whole world's", async (t) => {
    const player = await Player.inScene(t, "size: [400, 400]");
    await player.choose("Lava");
    await player.drag([70, 60], [80, 70]);
    await player.click("Step");
    const { data } = (await player.world()).paint();
    const shown = (): Promise<string> =>
        player.page.$eval("canvas#picture", (canvas: HTMLCanvasElement) => {
            const context = new OffscreenCanvas(400, 400).getContext("2d");
            if (context) context.imageSmoothingEnabled = false;
            context?.drawImage(canvas, 0, 0, 400, 400);
            return context?.getImageData(0, 0, 400, 400).data.join() ?? "";
        });
    await eventually(async () => assert.ok((await shown()) === data.join()));
});

test("a solid can be drawn as a body", async (t) => {
    const player = await Player.inScene(t);
    await player.choose("Stone");
    await player.choose("Rectangle");
    await player.page.getByLabel("As a body").check();
    await player.drag([20, 20], [29, 29]);
    assert.equal((await player.world()).bodyAt(25, 25)?.info?.cells, 100);
});

test("the wheel sizes the brush, and zooms about the pointer sideways or with Ctrl", async (t) => {
    const player = await Player.inScene(
        t,
        `${BLANK}draw: [{material: glass, rect: [29, 39, 3, 3]}]`,
    );
    const { mouse, keyboard } = player.page;
    const size = async (): Promise<number> => Number(await player.page.textContent("#size"));
    const before = await size();
    const [x, y] = await player.place([30, 40]);
    await mouse.move(x, y);
    await mouse.wheel(0, -200);
    await eventually(async () => assert.ok((await size()) > before));

    await keyboard.down("Control");
    await mouse.wheel(0, -600);
    await keyboard.up("Control");
    await player.sees("#fit", /^[2-9]\d\d%/);
    await mouse.move(x + 1, y);
    await player.sees("#readout", /Glass/);
    await player.page.click("#fit");
    await player.sees("#fit", /^100%/);
    await mouse.move(x, y);
    await mouse.wheel(300, 0);
    await player.sees("#fit", /^(?!100%)/);
});

test("cells are enlarged to the screen's own pixels", async (t) => {
    const { page } = await Player.inScene(t, BLANK, { deviceScaleFactor: 2 });
    const [pixels, points] = await page.$eval(
        "canvas#picture",
        (canvas: HTMLCanvasElement) => [canvas.width, canvas.clientWidth] as const,
    );
    assert.equal(pixels, 100 * Math.round((2 * points) / 100));
});

test("the keyboard alone finds a material, and steers the character after a click", async (t) => {
    const player = await Player.inScene(t, WITH_HERO);
    const { keyboard } = player.page;
    await keyboard.press("/");
    await keyboard.type("lava");
    await player.sees("#materials .choice >> nth=0", /Lava/);
    await keyboard.press("Enter");
    await player.sees("#about-name", /Lava/);
    await player.page.getByRole("radio", { name: "Sand", exact: true }).focus();
    await keyboard.press("ArrowRight");
    await player.sees("#about-name", /Water/);

    await player.choose("Oil");
    await keyboard.press("Space");
    await keyboard.down("ArrowLeft");
    await eventually(async () => assert.ok((await heroX(player)) < 40));
    assert.ok(await player.page.getByRole("radio", { name: "Oil", exact: true }).isChecked());
});

test("the gallery opens a fire with its controls, and the world waits behind it", async (t) => {
    const player = await Player.inScene(t);
    const { page } = player;
    await player.choose("Wall");
    await player.drag([10, 50], [90, 50]);
    await page.click("#scenes");
    await page.waitForSelector(".card .painted");
    await page.getByRole("button", { name: /^Doom/ }).click();
    await page.getByLabel("Words to burn").fill("hi");
    await page.locator("#palettes input").last().click();
    await player.click("Back to the sand");
    await page.getByRole("radio", { name: "Sand", exact: true }).waitFor();
    assert.deepEqual(along(await player.world(), 50, 10, 90), ["wall"]);
});

test("a fire burns words that its own font lacks", async (t) => {
    const player = await Player.inScene(t);
    const { page } = player;
    await page.click("#scenes");
    await page.getByRole("button", { name: /^Doom/ }).click();
    await page.getByLabel("Words to burn").fill("Café Огонь");
    // Once the flames of the bottom edge have died down, only the words are white hot.
    const hottestRow = (): Promise<number> =>
        page.locator("#picture").evaluate((shown: HTMLCanvasElement) => {
            const copy = new OffscreenCanvas(100, 100).getContext("2d");
            copy?.drawImage(shown, 0, 0, 100, 100);
            const pixels = copy?.getImageData(0, 0, 100, 100).data ?? [];
            const blues = Array.from({ length: 100 }, (_, y) =>
                [...pixels.slice(400 * y, 400 * y + 400)].reduce(
                    (sum, value, at) => sum + (at % 4 === 2 ? value : 0),
                ),
            );
            return blues.indexOf(Math.max(...blues));
        });
    await eventually(async () => assert.ok(Math.abs((await hottestRow()) - 70) < 20));
});

test("on a phone, a finger draws, two zoom without drawing, and buttons steer", async (t) => {
    const player = await Player.inScene(t, WITH_HERO, PHONE);
    const { page } = player;
    assert.equal(await page.evaluate(() => document.body.scrollWidth), PHONE.viewport.width);
    await page.getByRole("radio", { name: "Wood", exact: true }).tap();
    await page.locator("#fit").tap();
    await player.sees("#fit", /^100%/);
    await player.touch([[await player.place([20, 30])], [await player.place([80, 30])]]);
    const drawn = await player.world();
    assert.deepEqual(along(drawn, 30, 20, 80), ["wood"]);

    const [x, y] = await player.place([50, 55]);
    await player.touch(
        [30, 60, 95].map((apart): Point[] => [
            [x - apart, y],
            [x + apart, y],
        ]),
    );
    await player.sees("#fit", /^3\d\d%/);
    assert.equal((await player.world()).hash, drawn.hash);

    await page.getByRole("button", { name: "Pause" }).tap();
    await page.getByRole("button", { name: "Walk", exact: true }).tap();
    const button = await page.getByRole("button", { name: "Walk right" }).boundingBox();
    assert.ok(button);
    await player.touch([[[button.x + 20, button.y + 20]]], () =>
        eventually(async () => assert.ok((await heroX(player)) > 60)),
    );
    const dive = await page.getByRole("button", { name: "Dive" }).boundingBox();
    assert.ok(dive);
    await player.touch([[[dive.x + 20, dive.y + 20]]], () =>
        eventually(async () =>
            assert.equal((await player.world()).character("hero")?.info?.input.dive, 1),
        ),
    );
});

test("a tablet's hint speaks of fingers before the first touch", async (t) => {
    const player = await Player.arrive(t, { ...PHONE, viewport: { width: 820, height: 1100 } });
    await player.sees("#hint", /Pinch/);
});

test("time stands still while the page is hidden", async (t) => {
    const player = await Player.inScene(t);
    const { page } = player;
    // A headless browser never hides a page by itself.
    const setHidden = (value: boolean): Promise<void> =>
        page.evaluate((hidden) => {
            Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
            document.dispatchEvent(new Event("visibilitychange"));
        }, value);
    await page.keyboard.press("Space");
    await setHidden(true);
    const { tick } = await player.world();
    await page.waitForTimeout(300);
    assert.equal((await player.world()).tick, tick);
    await setHidden(false);
    await eventually(async () => assert.ok((await player.world()).tick > tick));
});
