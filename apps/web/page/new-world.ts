// The dialog for a new world.
import type { Sandbox } from "../api/index.js";
import { Buttons } from "./buttons.js";
import { byId, element, grouped, make, update } from "./dom.js";

export class NewWorld {
    readonly #dialog = byId("new-world", HTMLDialogElement);
    readonly #groups: [Buttons, HTMLElement][];

    constructor(private readonly box: Sandbox) {
        this.#groups = grouped(box.list("newWorld")).map(([group, items]) => {
            const [buttons, about] = [new Buttons(box, "newWorld", items), make("p")];
            const row = make("div", { className: "chips", role: "group" }, ...buttons.all);
            row.ariaLabel = group;
            element("new-choices").append(make("h3", {}, group), row, about);
            return [buttons, about];
        });
        this.#groups[0]?.[1].replaceWith(element("new-size"));
        element("create").onclick = () => {
            this.#dialog.close();
            box.openNewWorld();
        };
    }

    refresh(): void {
        if (!this.#dialog.open) return;
        for (const [buttons, about] of this.#groups)
            update(about, "textContent", buttons.refresh()?.about ?? "");
    }
}
