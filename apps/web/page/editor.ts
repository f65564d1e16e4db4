// The editor of materials. The world takes its text whenever the player stops typing.
import type { Sandbox } from "../api/index.js";
import { byId, element, make } from "./dom.js";
import { download } from "./files.js";

const PAUSE_MS = 400;
const DRAFT_KEY = "ashfall-materials";

const EXAMPLE = `# Pour it, then change it here.
ooze:
  about: It eats plants.
  phase: liquid  # Try powder.
  colors: ["#c4f", "#e8f"]
  weight: 1200
  flow: 0.3
  glow: 0.3
  burns: {flame: blue_fire}
  reactions:
    - with: any organic
      takes: 40
      becomes: ooze
`;

/** The text that was left in the editor, after setting it if it is given. */
function draft(text?: string): string {
    try {
        if (text !== undefined) localStorage.setItem(DRAFT_KEY, text);
        return localStorage.getItem(DRAFT_KEY) ?? EXAMPLE;
    } catch {
        return EXAMPLE; // The page has said at its start that it has no storage.
    }
}

export class Editor {
    readonly #field = byId("source", HTMLTextAreaElement);
    #timer = 0;

    constructor(
        private readonly box: Sandbox,
        private readonly wake: () => void,
    ) {
        const field = this.#field;
        field.value = draft();
        field.oninput = () => {
            draft(field.value);
            this.#numberLines();
            clearTimeout(this.#timer);
            this.#timer = window.setTimeout(() => this.#apply(), PAUSE_MS);
        };
        field.onscroll = () => (element("lines").style.top = `${-field.scrollTop}px`);
        // The world may be another by now, which lacks the material.
        field.onclick = () => this.#chooseAtCaret() || this.#apply();
        element("close-editor").onclick = () => document.body.classList.remove("editing");
        element("save-materials").onclick = () => download("materials.yaml", field.value);
    }

    /** Opening it applies the text, and offers to add the entry of the chosen material. */
    toggle(): void {
        if (!document.body.classList.toggle("editing")) return;
        const source = this.box.materialSource();
        const [name = ""] = source.split(":");
        const add = element("add-source");
        add.textContent = `Change ${name}`;
        add.hidden = `\n${this.#field.value}`.includes(`\n${name}:`);
        add.onclick = () => {
            add.hidden = true;
            this.#field.value = `${this.#field.value.trimEnd()}\n\n${source}`;
            this.#field.scrollTop = this.#field.scrollHeight;
            this.#field.dispatchEvent(new Event("input"));
        };
        this.#apply();
    }

    #apply(): void {
        const { box } = this;
        const isValid = box.editMaterials(this.#field.value);
        const problem = box.getText("message").replace(/^materials\.yaml:(\d+)/, "Line $1");
        element("verdict").textContent = isValid ? "No errors." : problem;
        element("verdict").classList.toggle("failed", !isValid);
        this.#field.ariaInvalid = String(!isValid);
        box.setText("message", "");
        this.#numberLines(box.get("errorLine"));
        if (isValid) this.#chooseAtCaret();
        this.wake();
    }

    #numberLines(failed = 0): void {
        const lines = this.#field.value
            .split("\n")
            .map((_, i) =>
                make("div", { className: i + 1 === failed ? "failed" : "" }, `${i + 1}`),
            );
        element("lines").replaceChildren(...lines);
    }

    /** Returns whether the world has the material whose entry the caret is in. */
    #chooseAtCaret(): boolean {
        const { value, selectionStart } = this.#field;
        const entry = [...value.matchAll(/^(\w+):/gm)].filter((e) => e.index <= selectionStart);
        const index = this.box.find("materials", entry.at(-1)?.[1] ?? "air");
        if (index > 0) this.box.set("material", index);
        return index >= 0;
    }
}
