// The tools, materials and fire palettes: radio buttons made from the sandbox's lists.
import type { C, Item, Sandbox } from "../api/index.js";
import { Buttons } from "./buttons.js";
import { byId, contextOf, element, grouped, make, update, withKeys } from "./dom.js";
import { icon } from "./icons.js";
import { markOverflow } from "./overflow.js";

const GRAINS = 7;

/** Grains of a material's own colors. */
function swatch({ colors, index }: Item): HTMLCanvasElement {
    const canvas = make("canvas", { width: GRAINS, height: GRAINS, className: "swatch" });
    const [context, shades] = [contextOf(canvas), colors.split(" ")];
    for (let grain = 0, noise = index + 1; grain < GRAINS * GRAINS; grain++) {
        noise = (noise * 48271) % 2147483647;
        context.fillStyle = shades[noise % shades.length] ?? "";
        context.fillRect(grain % GRAINS, Math.floor(grain / GRAINS), 1, 1);
    }
    return canvas;
}

function ramp({ colors }: Item): HTMLElement {
    const bar = make("i", { className: "ramp", hidden: !colors });
    bar.style.background = `linear-gradient(90deg, ${colors.replaceAll(" ", ", ")})`;
    return bar;
}

export class Choices {
    readonly #search = byId("search", HTMLInputElement);
    #materials: Item[] = [];
    #shown = new Map<C.SandboxValue, number>();
    #tools: Item[];
    #options: Buttons | undefined;
    #hovered: Item | undefined;
    #chosen: Item | undefined;

    constructor(
        private readonly box: Sandbox,
        wake: () => void,
    ) {
        this.#tools = box.list("tools");
        element("tools").append(
            ...this.#tools.map((tool) => this.#choice("tool", tool, icon(tool.name))),
        );
        markOverflow(element("tools"));
        element("expand").onclick = () => this.expand(element("expand").ariaExpanded !== "true");
        this.#search.oninput = () => box.setText("search", this.#search.value);
        this.#search.onkeydown = ({ key }) => {
            if (key === "Enter") element("materials").querySelector("input")?.click();
            if (key === "Enter" || key === "Escape") this.#endSearch();
        };
        // A search that cannot be seen must not go on hiding materials.
        new ResizeObserver(() => {
            if (this.#search.offsetWidth || !this.#search.value) return;
            this.#clearSearch();
            wake();
        }).observe(this.#search);
        this.relist();
    }

    startSearch(): void {
        if (this.box.get("showsFire")) return element("fire-text").focus();
        document.body.classList.remove("editing");
        this.expand(true);
        this.#search.focus();
        this.#search.select();
    }

    relist(): void {
        const palettes = this.box.list("palettes");
        element("palettes").replaceChildren(
            ...palettes.map((each) => this.#choice("firePalette", each, ramp(each))),
        );
        this.#materials = this.box.list("materials");
        const sections = grouped(this.box.list("matches")).map(([group, items]) => {
            const choices = items.map((item) => this.#choice("material", item, swatch(item)));
            return make("section", {}, make("h2", {}, group), ...choices);
        });
        const nothing = make("p", {}, "No material matches.");
        element("materials").replaceChildren(...(sections.length ? sections : [nothing]));
        this.#hovered = undefined;
        this.#shown.clear();
    }

    refresh(): void {
        for (const [index, tool] of element("tools").querySelectorAll("label").entries())
            update(tool, "hidden", !this.box.enabled("tools", index));
        this.#check("firePalette");
        const [isNewTool, isNewMaterial] = [this.#check("tool"), this.#check("material")];
        if (isNewTool) this.#chosen = this.#tools[this.box.get("tool")];
        if (isNewMaterial) this.#chosen = this.#materials[this.box.get("material")];
        if (isNewTool) {
            this.#options = new Buttons(this.box, "options", this.box.list("options"));
            element("options").replaceChildren(...this.#options.all);
        }
        const option = this.#options?.refresh();
        const item = this.#hovered ?? option ?? this.#chosen;
        update(element("about-name"), "textContent", item?.label ?? "");
        update(element("about-line"), "textContent", item?.about ?? "");
        update(element("about-details"), "textContent", item?.details ?? "");
    }

    /** Checks the button for a value if that has changed, and returns whether it had. */
    #check(value: C.SandboxValue): boolean {
        const index = this.box.get(value);
        if (this.#shown.get(value) === index) return false;
        this.#shown.set(value, index);
        for (const input of document.querySelectorAll<HTMLInputElement>(`[name=${value}]`)) {
            input.checked = input.value === String(index);
            if (input.checked)
                input.parentElement?.scrollIntoView({ block: "nearest", inline: "nearest" });
        }
        return true;
    }

    #choice(value: C.SandboxValue, item: Item, picture: Element): HTMLElement {
        const input = make("input", { type: "radio", name: value, value: String(item.index) });
        const label = make(
            "label",
            { className: "choice", title: withKeys(item) },
            input,
            picture,
            make("span", {}, item.label),
        );
        // A click on the material that is already chosen still brings back a tool that draws.
        input.onclick = () => {
            this.box.set(value, item.index);
            this.#shown.delete(value);
            if (value === "material") this.expand(false);
        };
        const hover = (event: PointerEvent): void => {
            const isOver = event.type === "pointerenter" && event.pointerType !== "touch";
            this.#hovered = isOver ? item : undefined;
            this.refresh();
        };
        label.onpointerenter = label.onpointerleave = hover;
        return label;
    }

    /** On a phone, the strip of materials opens into a sheet with all of them. */
    expand(on: boolean): void {
        element("expand").ariaExpanded = String(on);
        document.body.classList.toggle("expanded", on);
    }

    #clearSearch(): void {
        this.#search.value = "";
        this.box.setText("search", "");
    }

    #endSearch(): void {
        this.#clearSearch();
        this.expand(false);
        element("marks").focus();
    }
}
