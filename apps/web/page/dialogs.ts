// The menu, the gallery and the help.
import type { Item, Sandbox } from "../api/index.js";
import { byId, element, grouped, make, putPicture } from "./dom.js";
import { icon } from "./icons.js";

const THUMBNAIL = [320, 180] as const;

function shortcuts(title: string, items: Item[]): HTMLElement {
    const rows = items
        .filter((item) => item.keys)
        .flatMap((item) => [
            make("dt", { title: item.about }, item.label),
            make("dd", {}, make("kbd", {}, item.keys)),
        ]);
    return make("section", {}, make("h3", {}, title), make("dl", {}, ...rows));
}

/** A finger cannot hover for a tooltip, so this says what each item does. */
function explanations(title: string, items: Item[], sign: (item: Item) => Element): HTMLElement {
    const rows = items.flatMap((item) => [
        make("dt", {}, item.label, sign(item)),
        make("dd", {}, item.about),
    ]);
    return make("section", {}, make("h3", {}, title), make("dl", {}, ...rows));
}

export class Dialogs {
    readonly #gallery = byId("gallery", HTMLDialogElement);
    readonly #unpainted: [number, HTMLCanvasElement][] = [];

    constructor(private readonly box: Sandbox) {
        for (const dialog of document.querySelectorAll("dialog"))
            dialog.onclick = ({ target }) => {
                if (target === dialog) dialog.close(); // The backdrop.
            };
        element("show-menu").onclick = () => this.open("menu");
        for (const [group, scenes] of grouped(box.list("scenes")))
            element("cards").append(
                make("h3", {}, group),
                ...scenes.map((each) => this.#card(each)),
            );
        element("touch-help").append(
            explanations("Fingers", box.list("touchGestures"), ({ keys }) => make("kbd", {}, keys)),
            explanations("Tools", box.list("tools"), ({ name }) => icon(name)),
        );
        element("shortcuts").append(
            shortcuts("Mouse and movement", box.list("gestures")),
            shortcuts("Tools", box.list("tools")),
            shortcuts("Commands", box.list("actions")),
        );
    }

    showGallery(): void {
        this.open("gallery");
        this.#paintThumbnails();
    }

    open(id: string): void {
        this.box.releaseInput();
        byId(id, HTMLDialogElement).showModal();
    }

    #card({ index, label, about }: Item): HTMLElement {
        const [width, height] = THUMBNAIL;
        const canvas = make("canvas", { width, height });
        this.#unpainted.push([index, canvas]);
        const onclick = (): void => {
            this.#gallery.close();
            this.box.openScene(index);
        };
        return make(
            "button",
            { className: "card", onclick },
            canvas,
            make("b", {}, label),
            make("span", {}, about),
        );
    }

    /** Each one runs its scene for a moment, so they come one to a frame. */
    #paintThumbnails(): void {
        requestAnimationFrame(() => {
            const next = this.#gallery.open ? this.#unpainted.shift() : undefined;
            if (!next) return;
            const [index, canvas] = next;
            const picture = this.box.thumbnail(index, ...THUMBNAIL);
            if (picture) putPicture(canvas, picture);
            canvas.classList.add("painted");
            this.#paintThumbnails();
        });
    }
}
