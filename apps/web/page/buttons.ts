// A row of buttons for one of the sandbox's lists: a tool's options, or a new world's choices.
import type { C, Item, Sandbox } from "../api/index.js";
import { make, update, withKeys } from "./dom.js";

export class Buttons {
    readonly all: HTMLButtonElement[];

    constructor(
        private readonly box: Sandbox,
        private readonly list: C.SandboxList,
        readonly items: Item[],
    ) {
        this.all = items.map((item) => {
            const title = `${withKeys(item)}: ${item.about}`;
            const onclick = (): void => box.choose(list, item.index);
            return make("button", { className: "chip", title, onclick }, item.label);
        });
    }

    /** Returns the item that is chosen. */
    refresh(): Item | undefined {
        let chosen: Item | undefined;
        for (const [place, item] of this.items.entries()) {
            const [button, isChosen] = [this.all[place], this.box.chosen(this.list, item.index)];
            if (!button) continue;
            update(button, "ariaPressed", String(isChosen));
            update(button, "ariaDisabled", String(!this.box.enabled(this.list, item.index)));
            if (isChosen) chosen = item;
        }
        return chosen;
    }
}
