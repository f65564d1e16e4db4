import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { ashfall } from "./engine.js";
import { along, BLANK, eventually, Player } from "./player.js";

/** Everything in the page's storage, after putting in an autosave if one is given. */
function stored(page: Page, autosave?: number[]): Promise<number[][]> {
    return page.evaluate(async (bytes) => {
        const answer = <T>(request: IDBRequest<T>): Promise<T> =>
            new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
        const database = await answer(indexedDB.open("ashfall"));
        const store = database.transaction("saves", "readwrite").objectStore("saves");
        if (bytes) store.put(new Uint8Array(bytes), "autosave");
        return ((await answer(store.getAll())) as Uint8Array[]).map((save) => [...save]);
    }, autosave);
}

async function drawWall(player: Player, y: number): Promise<void> {
    await player.choose("Wall");
    await player.drag([10, y], [90, y]);
}

test("a reload brings back the last stroke", async (t) => {
    const player = await Player.inScene(t);
    await drawWall(player, 50);
    await player.visit();
    assert.deepEqual(along(await player.world(), 50, 10, 90), ["wall"]);
});

test("the autosave is written while the page is open, so it survives a crash", async (t) => {
    const player = await Player.inScene(t);
    await drawWall(player, 30);
    const { hash } = await player.world();
    await eventually(async () => {
        const [save = []] = await stored(player.page);
        assert.equal(ashfall.loadWorld(new Uint8Array(save)).hash, hash);
    });
});

test("a damaged autosave is set aside with a message, and outlasts later ones", async (t) => {
    const player = await Player.arrive(t);
    const damaged = [...ashfall.createWorld().save().subarray(0, -9)];
    await stored(player.page, damaged);
    await player.visit();
    await player.sees("#message", /set aside/);
    await player.sees("#scenes", /Showcase/);
    await drawWall(player, 20);
    await eventually(async () => assert.equal((await stored(player.page)).length, 2));

    await player.visit();
    await player.click("Menu");
    assert.deepEqual(
        [...(await player.download(() => player.click("Download damaged autosaves")))],
        damaged,
    );
});

test("without storage, the page starts and says so", async (t) => {
    const player = await Player.arrive(t);
    await player.page.addInitScript(() => {
        indexedDB.open = () => {
            throw new DOMException("denied", "SecurityError");
        };
    });
    await player.visit();
    await player.sees("#message", /Autosave is off.*denied/);
});

test("a bad file is named, and leaves the world as it was", async (t) => {
    const player = await Player.inScene(t);
    await drawWall(player, 50);
    const world = await player.world();
    await player.drop({ "bad.yaml": `${BLANK}draw: [{material: cheese, rect: [0, 0, 1, 1]}]` });
    await player.sees("#message", /bad\.yaml:3: .*cheese/);
    await player.open("cut.ash", world.save().subarray(0, 60));
    await player.sees("#message", /cut\.ash/);
    await player.open("false.png", world.save(), "image/png");
    await player.sees("#message", /false\.png/);
    assert.equal((await player.world()).hash, world.hash);
});

test("a scene finds the file dropped with it, and names in both stay text", async (t) => {
    const player = await Player.arrive(t);
    const markup = "<img src=x>";
    await player.drop({
        "more.yaml": `goo: {inherits: water, about: "${markup}", group: "${markup}"}`,
        [`${markup}.yaml`]: `${BLANK}materials: more.yaml`,
    });
    await player.choose("Goo");
    for (const place of ["#scenes", "#about", "#materials"])
        await player.sees(place, new RegExp(markup));
    assert.equal(await player.page.locator("img[src=x]").count(), 0);
});

test("a save, a replay and a picture each come out and go back in", async (t) => {
    const player = await Player.inScene(t);
    const press = (keys: string): Promise<Buffer> =>
        player.download(() => player.page.keyboard.press(keys));
    await drawWall(player, 50);
    const world = await player.world();
    const replay = ashfall.loadScene(await press("Control+Shift+E"));
    const replayed = replay.start();
    replayed.step(replay.ticks);
    assert.equal(replayed.hash, world.hash);

    await player.open("photo.png", await press("Control+e"), "image/png");
    await player.sees("#scenes", /photo/);
    const mosaic = await player.world();
    assert.notEqual(mosaic.cell(mosaic.width / 2, mosaic.height / 2).name, "air");

    await player.open("kept.ash", world.save());
    await player.sees("#scenes", /kept/);
    assert.deepEqual((await player.world()).read(), world.read());
});
