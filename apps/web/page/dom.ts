// Text only ever enters the page as text nodes and properties, so names from files stay text.

export function byId<T extends HTMLElement>(id: string, kind: new () => T): T {
    const element = document.getElementById(id);
    if (!(element instanceof kind)) throw new Error(`the page has no ${kind.name} "${id}"`);
    return element;
}

export function element(id: string): HTMLElement {
    return byId(id, HTMLElement);
}

/** The elements with a data attribute, each with its value. */
export function tagged(name: string): [HTMLElement, string][] {
    const all = [...document.querySelectorAll<HTMLElement>(`[data-${name}]`)];
    return all.map((each) => [each, each.dataset[name] ?? ""]);
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
    tag: Tag,
    properties: Partial<HTMLElementTagNameMap[Tag]> = {},
    ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
}

/** Writes only a change, since most of the page is refreshed on every frame. */
export function update<T, Key extends keyof T>(target: T, key: Key, value: T[Key]): void {
    if (target[key] !== value) target[key] = value;
}

export function contextOf(canvas: HTMLCanvasElement, alpha = true): CanvasRenderingContext2D {
    const context = canvas.getContext("2d", { alpha });
    if (!context) throw new Error("this browser gives no canvas");
    return context;
}

export function putPicture(
    canvas: HTMLCanvasElement,
    { data, width, height }: Pick<ImageData, "data" | "width" | "height">,
    part = { x: 0, y: 0, width, height },
): void {
    update(canvas, "width", width);
    update(canvas, "height", height);
    const image = new ImageData(data, width, height);
    contextOf(canvas, false).putImageData(image, 0, 0, part.x, part.y, part.width, part.height);
}

/** Runs of items that share a group. */
export function grouped<T extends { group: string }>(items: T[]): [string, T[]][] {
    const names = new Set(items.map((item) => item.group));
    return [...names].map((name) => [name, items.filter((item) => item.group === name)]);
}

export function withKeys({ label, keys }: { label: string; keys: string }): string {
    return keys ? `${label} (${keys})` : label;
}
