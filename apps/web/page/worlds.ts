// The dialog of the worlds that the player has changed.
import type { Sandbox } from "../api/index.js";
import { byId, element, make, putPicture } from "./dom.js";
import { download } from "./files.js";
import { icon } from "./icons.js";
import type { Store, StoredWorld } from "./store.js";

const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

function iconButton(name: string, label: string, onclick: () => void): HTMLButtonElement {
    return make("button", { ariaLabel: label, title: label, onclick }, icon(name));
}

export class MyWorlds {
    readonly #dialog = byId("my-worlds", HTMLDialogElement);

    constructor(
        private readonly box: Sandbox,
        private readonly store: Store,
        private readonly wake: () => void,
    ) {}

    show(): void {
        this.box.releaseInput();
        element("worlds").replaceChildren();
        this.#dialog.showModal();
        this.#run(async () => {
            await this.store.write();
            await this.#fill();
        });
    }

    #run(action: () => Promise<void>): void {
        void action()
            .catch((error: unknown) => {
                this.#dialog.close();
                this.box.reportError(`My worlds: ${(error as Error).message}`);
            })
            .finally(this.wake);
    }

    async #fill(): Promise<void> {
        const cards = (await this.store.list()).map((world) => this.#card(world));
        const nothing = make("p", {}, "Every world that you change is kept here.");
        element("worlds").replaceChildren(...(cards.length ? cards : [nothing]));
    }

    #card({ id, time }: StoredWorld): HTMLElement {
        const [canvas, title] = [make("canvas", { width: 16, height: 9 }), make("b")];
        const isOpen = this.box.sameWorld(id, this.box.getText("worldId"));
        const when = make("span", {}, isOpen ? "Open now" : time ? DATE.format(time) : "Undated");
        const onclick = (): void => {
            this.#dialog.close();
            this.#run(() => this.store.resume(id));
        };
        const save = (): void =>
            this.#run(async () => download(`${title.textContent}.ash`, await this.store.save(id)));
        const card: HTMLElement = make(
            "div",
            { className: "world" },
            make("button", { className: "card", onclick }, canvas, title, when),
            make(
                "div",
                { className: "actions" },
                iconButton("save", "Download", save),
                iconButton("clear", "Delete", () => this.#ask(card, id)),
            ),
        );
        this.#run(async () => {
            const preview =
                this.box.preview(await this.store.summary(id)) ??
                this.box.preview(await this.store.save(id));
            title.textContent = preview?.title ?? "Damaged world";
            if (preview) putPicture(canvas, preview.picture);
            canvas.classList.add("painted");
        });
        return card;
    }

    #ask(card: HTMLElement, id: string): void {
        const keep = make("button", { onclick: () => question.remove() }, "Keep");
        const onclick = (): void =>
            this.#run(async () => {
                await this.store.delete(id);
                await this.#fill();
            });
        const question: HTMLElement = make(
            "div",
            { className: "question", role: "alertdialog", ariaLabel: "Delete this world?" },
            make("b", {}, "Delete this world?"),
            keep,
            make("button", { className: "danger", onclick }, "Delete it"),
        );
        card.append(question);
        keep.focus();
    }
}
