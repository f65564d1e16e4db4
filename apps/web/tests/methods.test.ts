// The methods that are generated for worlds and the things in them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { AshfallError, circle, line, rect } from "../api/index.js";
import { ashfall } from "./engine.js";

const small = { width: 64, height: 48, collapse: false };

test("a copy is pasted with its heat, and only into a region that it fills", () => {
    const world = ashfall.createWorld(small);
    world.draw(rect(0, 0, 4, 2), "metal");
    world.setTemperature(rect(0, 0, 4, 2), 300);
    const cells = world.copy({ x: 0, y: 0, width: 4, height: 2 });
    world.paste({ x: 9, y: 9, width: 4, height: 2 }, cells);
    assert.deepEqual([...world.readTemperatures(9, 9, 4, 2)], Array<number>(8).fill(300));
    assert.throws(() => world.paste({ x: 9, y: 9, width: 4, height: 3 }, cells), /needs/);
    assert.throws(() => world.copy({ x: 0, y: 0, width: -4, height: -2 }), AshfallError);
});

test("queries find room, outlines and connected cells, by name or by tag", () => {
    const world = ashfall.createWorld(small);
    world.draw(rect(10, 10, 4, 4), "gold");
    assert.deepEqual(world.findRoom(rect(11, 10, 1, 1), 8), { found: true, dx: 0, dy: -1 });
    assert.deepEqual(
        world.outlines(world.liveArea).map((loop) => loop.length),
        [4],
    );
    assert.equal(world.findConnected(10, 10, world.liveArea, undefined, false).found.cells, 16);
    assert.equal(world.dig(rect(0, 0, 12, 12), { materials: ["any metal"] }).get("gold"), 4);
});

test("repaint keeps its picture equal to a fresh one, whatever is painted between", () => {
    const world = ashfall.createWorld({ width: 256, height: 256 });
    assert.deepEqual(world.repaint().regions, [world.liveArea]);
    world.paint({ thermal: true, backgroundTop: 0 });
    world.draw(rect(3, 3, 2, 2), "stone");
    const expected = world.paint().data.slice();
    const { data, regions } = world.repaint();
    assert.ok(regions.length > 0 && regions.every(({ width }) => width < 256));
    assert.deepEqual(data, expected);
});

test("an endless world follows its focus, and keeps what it leaves", () => {
    const world = ashfall.createWorld({ width: 128, height: 128, endless: true });
    world.draw(rect(5, 5, 1, 1), "wall");
    world.setFocus(10_000, 0);
    const [page] = world.wantedPages(0);
    assert.ok(page && world.liveArea.x > 9000);
    world.fillPage(page, new Uint16Array(page.width * page.height).fill(world.material("wall")));
    assert.equal(world.read().filter((cell) => cell !== 0).length, page.width * page.height);
    assert.equal(world.cell(5, 5).name, "wall");
});

test("a light rides on a character through the dark", () => {
    const world = ashfall.createWorld(small);
    world.setLighting({ ambient: 0, sky: 0 });
    const dark = world.lightAt(12, 40).level;
    const character = world.createCharacter(10, 48);
    world.createLight(10, 40, { name: "torch", character }).tune({ reach: 30 });
    assert.ok(world.lightAt(12, 40).level > dark + 0.2);
    assert.equal(world.light("torch")?.info?.character, character.id);
    world.lights()[0]?.destroy();
    assert.equal(world.light("torch"), undefined);
});

test("a picture that is drawn keeps its colors", () => {
    const world = ashfall.createWorld(small);
    world.drawPicture(rect(5, 5, 1, 1), "stone", Uint8Array.of(0, 255, 0, 255));
    const [red = 0, green = 0] = world.paint({ x: 5, y: 5, width: 1, height: 1 }).data;
    assert.ok(green > red + 100);
    assert.throws(() => world.drawPicture(rect(5, 5, 2, 1), "stone", new Uint8Array(4)), /needs/);
});

test("a shot hurts a character that has walked a path, and spills a material by name", () => {
    const world = ashfall.createWorld(small);
    const hero = world.createCharacter(10, 48);
    const path = world.findPath(hero, 50, 48);
    while (hero.follow(path) === "moving") world.step();
    const traits = { material: "sand", cells: 5 };
    const shot = world.createShot(40, 42, 16, 0, { attack: { damage: 25 }, traits });
    world.step(2);
    assert.equal(hero.info?.health, 75);
    assert.equal(world.shot(shot.id), undefined);
    assert.equal(world.count().get("sand"), 5);
    assert.throws(() => world.createShot(1, 1, 0, 0, { traits: { trail: "snad" } }), /"snad"/);
    world.draw(rect(0, 0, 2, 2), "stone");
    assert.equal(world.damage(circle(0, 0, 4), 1000).get("stone"), 4);
});

test("a switch makes a wire live", () => {
    const world = ashfall.createWorld(small);
    world.draw(line(2, 5, 20, 5), "metal");
    world.draw(rect(1, 5, 1, 1), "battery");
    world.draw(rect(10, 5, 1, 1), "switch");
    world.setSwitch(rect(10, 5, 1, 1), false);
    assert.equal(world.isLive(20, 5), false);
    world.flip(rect(10, 5, 1, 1));
    assert.equal(world.isLive(20, 5), true);
});

test("scheduled commands can be listed", () => {
    const world = ashfall.createWorld(small);
    world.schedule({ kind: "draw", shape: rect(1, 1, 1, 1), material: "sand" }, { every: 2 });
    assert.deepEqual(
        world.scheduled().map(({ command, timing }) => [command.material, timing.every]),
        [[world.material("sand"), 2]],
    );
});
