import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { ashfall } from "./engine.js";
import { along, BLANK, eventually, Player } from "./player.js";

/** The saves in the page's storage, after putting in one as version 0.1.0 did, if it is given. */
function stored(page: Page, autosave?: number[]): Promise<number[][]> {
    return page.evaluate(async (bytes) => {
        const answer = <T>(request: IDBRequest<T>): Promise<T> =>
            new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
        const database = await answer(indexedDB.open("ashfall"));
        const store = database.transaction("saves", "readwrite").objectStore("saves");
        if (bytes) store.put(new Uint8Array(bytes), "autosave");
        const saves = store.getAll(IDBKeyRange.upperBound("summary/", true));
        return ((await answer(saves)) as Uint8Array[]).map((save) => [...save]);
    }, autosave);
}

/** Waits until the stored worlds have walls in just these rows. */
function storesWalls(page: Page, ...expected: number[][]): Promise<void> {
    const rows = Array.from({ length: 100 }, (_, y) => y);
    return eventually(async () => {
        const worlds = (await stored(page)).map((save) => ashfall.loadWorld(new Uint8Array(save)));
        const walls = worlds.map((world) =>
            rows.filter((y) => y % 20 === 0 && world.cell(50, y).name === "wall"),
        );
        assert.deepEqual(walls.sort(), expected.sort());
    });
}

async function drawWall(player: Player, y: number): Promise<void> {
    await player.choose("Wall");
    await player.drag([10, y], [90, y]);
}

test("a reload brings back the last stroke, even if it cuts the write short", async (t) => {
    const player = await Player.inScene(t);
    await player.page.evaluate(() => {
        IDBTransaction.prototype.commit = function (this: IDBTransaction) {
            this.abort();
        };
    });
    await drawWall(player, 50);
    await player.visit();
    assert.deepEqual(along(await player.world(), 50, 10, 90), ["wall"]);
    assert.equal(await player.page.evaluate(() => localStorage.length), 0);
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

test("two tabs that opened one world keep their own work, and reload into it", async (t) => {
    const first = await Player.inScene(t);
    await drawWall(first, 20);
    await storesWalls(first.page, [20]);
    const second = await first.openTab();
    await drawWall(second, 40);
    await storesWalls(first.page, [20], [20, 40]);
    await drawWall(first, 60);
    await storesWalls(first.page, [20, 60], [20, 40]);
    for (const [player, y] of [
        [second, 40],
        [first, 60],
    ] as const) {
        await player.visit();
        assert.deepEqual(along(await player.world(), y, 10, 90), ["wall"]);
        await drawWall(player, 80);
    }
    await storesWalls(first.page, [20, 60, 80], [20, 40, 80]);
});

test("a world left for a scene is in My worlds until the player deletes it", async (t) => {
    const player = await Player.inScene(t);
    await drawWall(player, 20);
    await player.click("Gallery");
    await player.page.getByRole("button", { name: /^Empty/ }).click();
    await player.sees("#scenes", /Empty/);
    await drawWall(player, 50);
    await player.visit();
    await player.sees("#scenes", /Empty/);

    await player.click("My worlds");
    await player.sees("#worlds", /^EmptyOpen now.*test/);
    const shades = await player.page
        .locator("#worlds canvas")
        .last()
        .evaluate(
            (canvas: HTMLCanvasElement) =>
                new Set(canvas.getContext("2d")?.getImageData(0, 0, 240, 135).data).size,
        );
    assert.ok(shades > 5);
    await player.page.getByRole("button", { name: /^test/ }).click();
    await player.sees("#scenes", /test/);
    assert.deepEqual(along(await player.world(), 20, 10, 90), ["wall"]);

    await player.click("My worlds");
    for (const answer of ["Keep", "Delete it"]) {
        assert.equal((await stored(player.page)).length, 2);
        await player.page.getByRole("button", { name: "Delete", exact: true }).first().click();
        await player.click(answer);
    }
    await player.sees("#worlds", /^testOpen now$/);
    await storesWalls(player.page, [20]);
});

test("a world is still paused and zoomed after a fire, and after a reload", async (t) => {
    const player = await Player.inScene(t);
    await drawWall(player, 20);
    await player.page.keyboard.press("+");
    await player.sees("#fit", /150%/);
    const place = await player.page.locator("#picture").boundingBox();
    const { tick } = await player.world();
    const isAsLeft = async (): Promise<void> => {
        await player.page.waitForSelector("body.paused:not(.fire)");
        await eventually(async () =>
            assert.deepEqual(await player.page.locator("#picture").boundingBox(), place),
        );
        assert.equal((await player.world()).tick, tick);
    };
    await player.click("Gallery");
    await player.page.getByRole("button", { name: /^Doom fire/ }).click();
    await player.click("Back to the sand");
    await isAsLeft();
    await player.visit();
    await isAsLeft();
});

test("autosaves go on after the browser has closed the connection", async (t) => {
    const player = await Player.inScene(t);
    await drawWall(player, 20);
    await storesWalls(player.page, [20]);
    // Clearing a site's data closes its connections by force.
    const session = await player.page.context().newCDPSession(player.page);
    const { origin } = new URL(player.page.url());
    await session.send("Storage.clearDataForOrigin", { origin, storageTypes: "indexeddb" });
    await drawWall(player, 40);
    await player.click("My worlds");
    await player.sees("#worlds", /Open now/);
    await storesWalls(player.page, [20, 40]);
});

test("the autosave of version 0.1.0 becomes the first of My worlds", async (t) => {
    const player = await Player.arrive(t);
    const old = ashfall
        .loadScene(`${BLANK}draw: [{material: wall, rect: [0, 20, 100, 1]}]`)
        .start();
    await stored(player.page, [...old.save()]);
    await player.visit();
    await drawWall(player, 40);
    await storesWalls(player.page, [20, 40]);
    await player.click("My worlds");
    await player.sees("#worlds", /^Last worldOpen now$/);
});

test("a damaged autosave gets a message, outlasts later ones, and can be downloaded", async (t) => {
    const player = await Player.arrive(t);
    const damaged = [...ashfall.createWorld().save().subarray(0, -9)];
    await stored(player.page, damaged);
    await player.visit();
    await player.sees("#message", /cannot be brought back/);
    await player.sees("#scenes", /Showcase/);
    await drawWall(player, 20);
    await eventually(async () => assert.equal((await stored(player.page)).length, 2));

    await player.visit();
    await player.click("My worlds");
    await player.sees("#worlds", /Damaged world/);
    const button = player.page.getByRole("button", { name: "Download" }).last();
    assert.deepEqual([...(await player.download(() => button.click()))], damaged);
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
    await player.drop({ "lone.yaml": `${BLANK}draw: [{image: map.png, material: sand}]` });
    await player.sees("#message", /lone\.yaml:3: .*map\.png.*both files together/);
    await player.drop({ "vast.yaml": "size: [16384, 16384]" });
    await player.sees("#message", /16384 × 16384 cells is too large/);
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
