import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { circle, line, loadAshfall, NO_MATERIAL, rect, stamp } from "../api/index.js";
import { librarySignatures, sandboxSignatures } from "../api/native.js";
import { ashfall, wasm } from "./engine.js";

const small = { width: 64, height: 48, collapse: false };

test("the module exports every function that the headers declare", async () => {
    const exported = WebAssembly.Module.exports(await WebAssembly.compile(wasm));
    const names = new Set(exported.map(({ name }) => name));
    assert.deepEqual(
        Object.values({ ...librarySignatures(), ...sandboxSignatures() })
            .map(([name]) => name)
            .filter((name) => !names.has(name)),
        [],
    );
});

test("the package has the library's version", () => {
    const { version } = JSON.parse(readFileSync("apps/web/package.json", "utf8")) as {
        version: string;
    };
    assert.equal(version, ashfall.version);
});

test("scenes give the hashes that native builds do", () => {
    const folder = "tests/platforms/scenes";
    const expected = readFileSync("tests/platforms/hashes.txt", "utf8");
    const named = ["../materials.yaml", "../level.png"];
    const files = Object.fromEntries(
        named.map((path) => [path, readFileSync(`${folder}/${path}`)]),
    );
    for (const file of readdirSync(folder).filter((name) => name.endsWith(".yaml"))) {
        const world = ashfall.loadScene(readFileSync(`${folder}/${file}`), { files }).start();
        world.step(400);
        assert.match(expected, new RegExp(`^${file.replace(".yaml", "")} +${world.hash} `, "m"));
    }
});

test("sand falls, and none is lost", () => {
    const world = ashfall.createWorld(small);
    world.draw(rect(10.7, 0, 4, 4), "Sand");
    assert.equal(world.cell(10, 0).name, "sand");
    world.step(200);
    assert.equal(world.tick, 200);
    assert.equal(world.count().get("sand"), 16);
    assert.equal(world.countIn(rect(0, 44, 64, 4)).get("sand"), 16);
    assert.equal(world.cell(-1, 0).material, NO_MATERIAL);
});

test("a stirred pool flows, unless the world has no currents", () => {
    for (const currents of [true, false]) {
        const world = ashfall.createWorld({ width: 128, height: 100, currents });
        world.draw(rect(0, 20, 128, 80), "water");
        world.stir(circle(64, 60, 12), 2, 0);
        world.step();
        assert.equal(world.flow(64, 60).vx > 0.5, currents);
        assert.equal(world.meanFlow(56, 52, 16, 16).vx > 0.5, currents);
        const flows = world.readFlow();
        assert.equal(flows.length, 2 * 16 * 13);
        const at = 2 * (7 * 16 + 8);
        assert.deepEqual({ vx: flows[at], vy: flows[at + 1] }, world.flow(68, 60));
        assert.deepEqual(world.readFlow(8, 64, 56, 3, 3), flows.slice(at, at + 2));
        assert.throws(() => world.readFlow(0), /spacing/);
    }
});

test("a stamp is read back as it was drawn", () => {
    const world = ashfall.createWorld(small);
    const cells = Uint16Array.from(["wood", "air", "stone", "wall"], (name) =>
        world.material(name),
    );
    world.draw(stamp(3, 4, 2, 2, cells));
    assert.deepEqual(world.read(3, 4, 2, 2), cells);
});

test("a scheduled command repeats until it ends", () => {
    const world = ashfall.createWorld(small);
    world.schedule(
        { kind: "draw", shape: rect(5, 0, 1, 1), material: "sand" },
        { every: 10, until: 50 },
    );
    world.step(100);
    assert.equal(world.count().get("sand"), 5);
});

test("heat melts ice, and a blast is an event", () => {
    const world = ashfall.createWorld(small);
    world.draw(rect(0, 40, 8, 8), "ice");
    world.setTemperature(rect(0, 40, 8, 8), 50);
    assert.equal(world.count().get("water"), 64);
    world.blast(40, 20, 9);
    world.step();
    assert.equal(world.events().find(({ kind }) => kind === "blast")?.amount, 9);
});

test("rays and digging take filters", () => {
    const world = ashfall.createWorld(small);
    world.draw(line(0, 20, 63, 20), "wood");
    world.draw(line(0, 30, 63, 30), "stone");
    const [from, to] = [
        { x: 5.5, y: 0 },
        { x: 5.5, y: 47 },
    ];
    assert.equal(world.castRay(from, to)?.cellY, 20);
    assert.equal(world.castRay(from, to, { materials: ["stone"] })?.cellY, 30);
    assert.equal(world.castRay(from, to, { phases: ["liquid"] }), undefined);
    assert.equal(world.dig(rect(0, 0, 10, 48), { materials: ["wood"] }).get("wood"), 10);
});

test("a body hangs from a rope, falls without it, and then its handle goes stale", () => {
    const world = ashfall.createWorld(small);
    const crate = world.createBody(rect(20, 10, 8, 8), "wood", {
        name: "crate",
        traits: { user: 2n ** 63n },
    });
    const rope = crate.rope({ x: 24, y: 10.5 }, { x: 24, y: 2 });
    world.step(120);
    assert.equal(Math.round(world.body("crate")?.info?.y ?? NaN), 14);
    rope.destroy();
    world.step(120);
    assert.equal(world.bodyAt(24, 44)?.info?.traits.user, 2n ** 63n);
    crate.destroy();
    assert.deepEqual([crate.info, world.bodies(), world.joints()], [undefined, [], []]);
    assert.throws(() => crate.push(1, 0), { status: "errorArgument" });
});

test("a body is copied whole, and made again in another world", () => {
    const [world, other] = [ashfall.createWorld(small), ashfall.createWorld(small)];
    const colors = Uint8Array.from({ length: 8 * 6 * 4 }, (_, i) => (i % 4 === 3 ? 255 : i));
    const options = { name: "sign", colors, burning: true, spin: 0.05 };
    const sign = world.createBody(rect(20, 4, 8, 6), "wood", options);
    world.step(10);
    const copy = structuredClone(sign.copy());
    const again = other.pasteBody(copy);
    assert.deepEqual(again.info, sign.info);
    assert.deepEqual([again.copy().stored, again.copy().colors], [copy.stored, colors]);
    assert.equal(other.pasteBody(copy, { x: 10, y: 30 }).info?.y, 30);
    sign.destroy();
    assert.throws(() => sign.copy(), { status: "errorArgument" });
});

test("a motor turns a weightless wheel, and a rope of cells is a chain of bodies", () => {
    const world = ashfall.createWorld(small);
    const wheel = world.createBody(rect(20, 10, 8, 8), "wood", { traits: { gravityScale: 0 } });
    world.step(10);
    assert.equal(wheel.info?.y, 14);
    const axle = wheel.join("hinge", { x: 24, y: 14 }, { motor: 0.125 });
    world.step(30);
    assert.equal(wheel.info.spin.toFixed(3), "0.125");
    axle.tune({ motor: -0.25 });
    world.step(30);
    assert.equal(wheel.info.spin.toFixed(3), "-0.250");
    wheel.join("rope", { x: 28, y: 14 }, { end: { x: 40, y: 14 }, material: "rope" });
    assert.equal(world.bodies().length, 3);
});

test("a character walks and gets hurt", () => {
    const world = ashfall.createWorld(small);
    const hero = world.createCharacter(10, 48, { name: "hero", traits: { health: 50 } });
    hero.steer({ move: 1 });
    hero.hurt(20);
    world.step(20);
    const info = world.character("hero")?.info;
    assert.deepEqual([info?.activity, info?.health], ["walking", 30]);
    assert.ok(info && info.x > 20);
});

test("a snapshot, a save and a recording each bring the same world back", () => {
    const world = ashfall.startScene("campfire", { record: true, seed: 2n ** 64n - 1n });
    world.step(20);
    world.draw(circle(40, 20, 5), "water");
    const [snapshot, save] = [world.snapshot(), world.save()];
    world.step(20);
    const { hash } = world;

    const replay = ashfall.loadScene(world.recording());
    const replayed = replay.start();
    replayed.step(replay.ticks);
    const loaded = ashfall.loadWorld(save);
    loaded.step(20);
    world.restore(snapshot);
    assert.equal(world.tick, 20);
    world.step(20);
    assert.deepEqual([replayed.hash, loaded.hash, world.hash], [hash, hash, hash]);
});

test("painting copies nothing, and goes on after the memory has grown", () => {
    const world = ashfall.createWorld(small);
    world.draw(rect(0, 0, 1, 1), "sand");
    const clear = { scale: 2, backgroundTop: 0, backgroundBottom: 0 };
    const [first, second] = [world.paint(clear), world.paint(clear)];
    assert.deepEqual([first.width, first.height, first.data[3], first.data[11]], [128, 96, 255, 0]);
    assert.ok(
        first.data.buffer === second.data.buffer &&
            first.data.byteOffset === second.data.byteOffset,
    );
    const before = first.data.slice();
    ashfall.createWorld({ width: 4096, height: 4096 }).destroy();
    assert.equal(first.data.length, 0);
    assert.deepEqual(world.paint(clear).data, before);
});

test("materials come from tables, and from the files that a scene names", () => {
    const yaml = "slime: {inherits: water, about: Gröss.}";
    const materials = ashfall.createMaterials().add(yaml);
    const all = ashfall.createWorld({ materials }).materials();
    const slime = all.find((material) => material.name === "slime");
    assert.deepEqual([slime?.name, slime?.about, slime?.phase], ["slime", "Gröss.", "liquid"]);
    const scene =
        "size: [8, 8]\nmaterials: more.yaml\ndraw: [{material: slime, rect: [0, 0, 2, 2]}]";
    const world = ashfall.loadScene(scene, { files: { "more.yaml": yaml } }).start();
    assert.equal(world.count().get("slime"), 4);
    assert.throws(() => ashfall.loadScene(scene), /more\.yaml/);
});

test("a recast world has the new materials and the old matter", () => {
    const world = ashfall.createWorld(small);
    world.draw(rect(0, 40, 8, 8), "wood");
    const copy = world.recast(ashfall.createMaterials().add("slime: {inherits: water}"));
    copy.draw(rect(20, 0, 2, 2), "slime");
    assert.deepEqual([copy.count().get("wood"), copy.count().get("slime")], [64, 4]);
    assert.throws(() => copy.recast(ashfall.createMaterials()), /start with its own/);
});

test("a texture colors its material", () => {
    const data = new Uint8ClampedArray([0, 255, 0, 255]);
    const materials = ashfall.createMaterials().setTexture("stone", { data, width: 1, height: 1 });
    const world = ashfall.createWorld({ ...small, materials });
    world.draw(rect(0, 0, 64, 48), "stone");
    const [red = 0, green = 0] = world.paint({ x: 30, y: 20, width: 1, height: 1 }).data;
    assert.ok(green > red + 100);
});

test("a fire burns in the colors of its palette, and goes out", () => {
    const fire = ashfall.createFire({ kind: "blur", width: 32, height: 32 });
    fire.setPalette(ashfall.parsePalette("000000\n00ff00\n"));
    fire.settle();
    const { data } = fire.paint();
    assert.ok(data.some((byte, i) => i % 4 === 1 && byte > 0));
    assert.ok(data.every((byte, i) => i % 4 !== 0 || byte === 0));
    for (const name of ashfall.paletteNames()) fire.setPalette(name);
    fire.setSource(false);
    fire.step(300);
    assert.ok(fire.heat().every((heat) => heat === 0));
});

test("a mistake throws an error that names it, and changes nothing", async () => {
    const world = ashfall.createWorld(small);
    const { hash } = world;
    const foreign = (await loadAshfall(wasm)).createWorld(small).snapshot();
    const mistakes: [() => unknown, RegExp | object][] = [
        [() => world.draw(circle(1, 1, NaN), "sand"), /radius is NaN/],
        [() => world.draw(circle(2 ** 32, 1, 1), "sand"), /x is 4294967296/],
        [() => world.draw(circle(1, 1, 1), "cheese"), /no material "cheese"/],
        [() => world.draw(stamp(0, 0, 9, 9, new Uint16Array(4))), /cells has 8 bytes/],
        [() => world.draw(stamp(0, 0, 1, 1, [0] as never)), /cells must be a typed array/],
        [() => world.apply({ kind: "melt" as "draw" }), /"melt", not one of draw, /],
        [() => world.dig(rect(0, 0, 9, 9), { phases: ["solid" as "gas"] }), /"solid", not one of/],
        [() => world.paint({ scale: 65 }), { status: "errorLimit" }],
        [() => world.restore(foreign), /another engine's/],
        [() => ashfall.createWorld({ widht: 9 } as object), /no field "widht"/],
        [() => ashfall.createWorld({ width: 0 }), { name: "AshfallError" }],
        [() => ashfall.loadWorld(world.save().subarray(0, 40)), { status: "errorFormat" }],
        [
            () => ashfall.loadScene("size: [8, 8]\nsead: 1", { fileName: "a.yaml" }),
            { line: 2, message: /^a\.yaml:2: .*sead/ },
        ],
    ];
    for (const [mistake, error] of mistakes) assert.throws(mistake, error);
    assert.equal(world.hash, hash);
    world.destroy();
    world.destroy();
    assert.throws(() => world.step(), /destroyed/);
});

test("calls leave no memory behind, even when they fail", async () => {
    const engine = await loadAshfall(wasm);
    const round = (): number => {
        const world = engine.createWorld(small);
        world.draw(stamp(0, 0, 200, 200, new Uint16Array(40000)));
        assert.throws(() => engine.loadWorld(new Uint8Array(50000)));
        const size = world.paint({ scale: 2 }).data.buffer.byteLength;
        world.destroy();
        return size;
    };
    const sizes = Array.from({ length: 100 }, round);
    assert.equal(sizes.at(-1), sizes[5]);
});
