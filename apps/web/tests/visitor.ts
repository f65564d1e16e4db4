// What Player does, for any browser that Hands can work.
import assert from "node:assert/strict";
import type { World } from "../api/index.js";
import { ashfall } from "./engine.js";
import type { Hands } from "./hands.js";
import type { Point } from "./player.js";
import { eventually } from "./player.js";

/** Wider than the stage, so that there are empty bars above and below it. */
const [WIDTH, HEIGHT] = [160, 90];

export class Visitor {
    #scenes = 0;

    constructor(readonly hands: Hands) {}

    /** Opens a scene with these entries, running or paused. */
    async start(entries: string, { paused = true } = {}): Promise<void> {
        const name = `scene${++this.#scenes}`;
        await this.sees("body:not(.loading) #scenes [data-text]", /\w/);
        await this.hands.run(
            ([file = "", text = ""]) => {
                const dataTransfer = new DataTransfer();
                dataTransfer.items.add(new File([text], file));
                dispatchEvent(new DragEvent("drop", { dataTransfer }));
            },
            [`${name}.yaml`, `size: [${WIDTH}, ${HEIGHT}]\ncollapse: false\ndraw: [${entries}]`],
        );
        await this.sees("#scenes", new RegExp(name));
        if ((await this.has("body.paused")) !== paused) await this.press(" ");
        await this.press("0");
        await this.frames(2);
    }

    has(selector: string): Promise<boolean> {
        return this.hands.run((all) => document.querySelector(all) !== null, selector);
    }

    sees(selector: string, text: RegExp): Promise<void> {
        const read = (all: string): string => document.querySelector(all)?.textContent ?? "";
        return eventually(async () => assert.match(await this.hands.run(read, selector), text));
    }

    frames(count: number): Promise<void> {
        return this.hands.run(async (left) => {
            while (left--) await new Promise((resolve) => requestAnimationFrame(resolve));
        }, count);
    }

    /** A place in an element, as shares of its width and height. */
    async within(selector: string, [across, down]: Point = [0.5, 0.5]): Promise<Point> {
        const [x = 0, y = 0, width = 0, height = 0] = await this.hands.run((all) => {
            const box = document.querySelector(all)?.getBoundingClientRect();
            return box ? [box.x, box.y, box.width, box.height] : [];
        }, selector);
        assert.ok(width, `${selector} is not shown`);
        return [x + width * across, y + height * down];
    }

    /** The middle of a cell, while the whole world is in view. */
    place([x, y]: Point): Promise<Point> {
        return this.within("#picture", [(x + 0.5) / WIDTH, (y + 0.5) / HEIGHT]);
    }

    async click(at: Point | string): Promise<void> {
        const place = typeof at === "string" ? await this.within(at) : at;
        await this.hands.mouse("down", place);
        await this.hands.mouse("up", place);
    }

    /** Holds the keys down together, and lets them go. */
    async press(...keys: string[]): Promise<void> {
        for (const key of keys) await this.hands.key(key, true);
        for (const key of keys.reverse()) await this.hands.key(key, false);
    }

    /** The world that Save would download. */
    async world(): Promise<World> {
        const bytes = await this.hands.run(async () => {
            const create = URL.createObjectURL.bind(URL);
            let saved = new Blob();
            URL.createObjectURL = (blob) => create((saved = blob as Blob));
            HTMLAnchorElement.prototype.click = () => undefined;
            const button = document.querySelector("[data-do=save]");
            button?.dispatchEvent(new MouseEvent("click", { bubbles: true }));
            URL.createObjectURL = create;
            return [...new Uint8Array(await saved.arrayBuffer())];
        }, null);
        return ashfall.loadWorld(new Uint8Array(bytes));
    }
}
