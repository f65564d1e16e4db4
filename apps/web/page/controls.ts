// The controls that index.html declares: data-do names an action of the sandbox, data-value one of
// its values and data-text one of its texts. A name that the sandbox lacks throws at the start.
import type { C, Item, Sandbox } from "../api/index.js";
import { byId, element, make, tagged, update, withKeys } from "./dom.js";
import { burnWords } from "./fire_words.js";

const SPEEDS = { "⅛×": 1 / 8, "¼×": 1 / 4, "½×": 1 / 2, "1×": 1, "2×": 2, "4×": 4, "8×": 8 };

type Field = HTMLInputElement | HTMLSelectElement;

function isSwitch(field: Field): field is HTMLInputElement {
    return field.type === "checkbox";
}

/** A button keeps the focus and its tooltip while it is off, and the sandbox says why it is. */
function enable(control: HTMLElement, on: boolean): void {
    if (control instanceof HTMLButtonElement) update(control, "ariaDisabled", String(!on));
    else control.toggleAttribute("disabled", !on);
}

export class Controls {
    readonly #fields = tagged("value") as [Field, C.SandboxValue][];
    readonly #texts = tagged("text") as [HTMLElement, C.SandboxText][];
    readonly #needs: [HTMLElement, C.SandboxList, number][] = [];
    #shownStats = "";

    constructor(private readonly box: Sandbox) {
        for (const select of document.querySelectorAll("select[data-value=speed]"))
            select.append(
                ...Object.entries(SPEEDS).map(([text, speed]) => new Option(text, String(speed))),
            );
        for (const [field, value] of this.#fields) {
            // A number is half typed until the player leaves its field.
            field[field.type === "number" ? "onchange" : "oninput"] = () =>
                box.set(value, isSwitch(field) ? field.checked : Number(field.value));
            this.#needs.push([field, "values", box.value(value).index]);
        }
        for (const [button, action] of tagged("do"))
            this.#bindAction(button, action as C.SandboxAction);

        const fireText = byId("fire-text", HTMLInputElement);
        fireText.oninput = () => burnWords(box, fireText.value);
        element("leave-fire").onclick = () => box.openScene(-1);
    }

    refresh(): void {
        const { box } = this;
        for (const [field, value] of this.#fields) {
            if (isSwitch(field)) update(field, "checked", box.get(value) !== 0);
            else if (!field.matches("[type=number]:focus"))
                update(field, "value", String(Math.round(box.get(value) * 1000) / 1000));
        }
        for (const [label, text] of this.#texts) update(label, "textContent", box.getText(text));
        for (const [control, list, index] of this.#needs) enable(control, box.enabled(list, index));

        const health = box.get("health");
        const states = {
            paused: box.get("paused") !== 0,
            fire: box.get("showsFire") !== 0,
            failed: box.get("messageIsError") !== 0,
            alone: health < 0,
            dead: health === 0,
        };
        for (const [name, on] of Object.entries(states)) document.body.classList.toggle(name, on);
        update(element("pause"), "ariaPressed", String(states.paused));
        update(element("size"), "textContent", String(2 * box.get("brushRadius") + 1));
        update(element("fit"), "textContent", `${Math.round(box.get("zoom") * 100)}%`);
        update(byId("health", HTMLMeterElement), "value", Math.max(health, 0));
        this.#showStats(box.getText("stats"));
        this.#showLegend(box.list("legend"));
    }

    #bindAction(button: HTMLElement, action: C.SandboxAction): void {
        const item = this.box.action(action);
        this.#needs.push([button, "actions", item.index]);
        button.title = withKeys(item);
        if (!button.textContent) button.ariaLabel = item.label;
        if (button.closest("#menu") && item.keys)
            button.append(make("kbd", { ariaHidden: "true" }, item.keys));
        button.onclick = () => {
            button.closest("dialog")?.close();
            this.box.do(action);
        };
    }

    #showLegend(items: Item[]): void {
        const legend = element("legend");
        if (legend.childElementCount === items.length) return;
        const steps = items.map(({ label, colors }) => {
            const step = make("li", {}, label);
            step.style.borderColor = colors;
            return step;
        });
        legend.replaceChildren(...steps);
    }

    #showStats(stats: string): void {
        if (stats === this.#shownStats) return;
        this.#shownStats = stats;
        const rows = stats
            .split("\n")
            .filter(Boolean)
            .flatMap((line) => {
                const [name = "", value = ""] = line.split("\t");
                return [make("dt", {}, name), make("dd", {}, value)];
            });
        element("stats").replaceChildren(...rows);
    }
}
