import { AshfallError } from "./error.js";
import * as native from "./native.js";
import type { Picture } from "./picture.js";
import { pictureAt } from "./picture.js";
import type { Runtime } from "./runtime.js";
import { instantiate, Owned } from "./runtime.js";
import { checkSize } from "./shapes.js";

/** An entry of one of the sandbox's lists. */
export type Item = Record<native.SandboxField, string> & { index: number };

/** Something to draw over the picture, in points. `color` is 0xRRGGBBAA. */
export interface Mark {
    kind: native.SandboxMarkKind | undefined;
    x0: number;
    y0: number;
    x1: number;
    y1: number;
    color: number;
}

/** The modifier keys, as a browser's events have them. */
export type Modifiers = Partial<Record<"shiftKey" | "ctrlKey" | "metaKey" | "altKey", boolean>>;

/** What has changed in a frame. */
export type News = Record<native.SandboxNews, boolean>;

/** A revision of a world, to store under `id` in place of `replaces`, which may be "". */
export interface Autosave {
    id: string;
    replaces: string;
    save: Uint8Array<ArrayBuffer>;
    summary: Uint8Array<ArrayBuffer>;
}

export interface ResumeOptions {
    id?: string;
    summary?: Uint8Array;
    asCopy?: boolean;
}

function bitsOf({ shiftKey, ctrlKey, metaKey, altKey }: Modifiers): number {
    const { shift, control, alt } = native.sandboxModifier.values;
    const commands = ctrlKey === true || metaKey === true;
    return (shiftKey ? shift : 0) | (commands ? control : 0) | (altKey ? alt : 0);
}

/** Tools, camera, undo and play, for a page of your own. apps/sandbox/sandbox.h has the details. */
export class Sandbox extends Owned<"sandbox"> {
    constructor(runtime: Runtime) {
        const handle = runtime.c.sandboxCreate(1);
        if (handle === null) throw new AshfallError("errorMemory", "out of memory");
        super(runtime, handle);
    }

    resize(width: number, height: number, pixelRatio = 1): void {
        this.c.sandboxResize(this.handle, width, height, pixelRatio);
    }

    setVisible(visible: boolean): void {
        this.c.sandboxSetVisible(this.handle, visible);
    }

    /** Runs the ticks that are due at a time in milliseconds, and paints. */
    frame(now: number): News {
        const bits = this.c.sandboxFrame(this.handle, now);
        const flags = Object.entries(native.sandboxNews.values);
        return Object.fromEntries(flags.map(([name, bit]) => [name, (bits & bit) !== 0])) as News;
    }

    /** Milliseconds until another frame is needed; Infinity for none until there is input. */
    get wait(): number {
        const wait = this.c.sandboxWait(this.handle);
        return wait < 0 ? Infinity : wait;
    }

    /** The cells in view, a pixel for each. */
    picture(): Picture {
        const [width, height] = [this.get("pictureWidth"), this.get("pictureHeight")];
        return pictureAt(
            this.runtime.heap,
            Number(this.c.sandboxPicture(this.handle)),
            width,
            height,
        );
    }

    /** The part of the picture that the last frame may have changed, in its pixels. */
    changed(): native.Region {
        const [x, y] = [this.get("changedX"), this.get("changedY")];
        return { x, y, width: this.get("changedWidth"), height: this.get("changedHeight") };
    }

    marks(): Mark[] {
        const [length, size] = [this.get("markCount"), native.SANDBOX_MARK_SIZE];
        const address = Number(this.c.sandboxMarks(this.handle));
        const numbers = new Float64Array(this.runtime.heap.buffer, address, length * size);
        return Array.from({ length }, (_, index) => {
            const at = (field: number): number => numbers[index * size + field] ?? 0;
            const kind = native.sandboxMarkKind.word(at(0));
            return { kind, x0: at(1), y0: at(2), x1: at(3), y1: at(4), color: at(5) };
        });
    }

    pointer(x: number, y: number, buttons: number, modifiers: Modifiers = {}): void {
        this.c.sandboxPointer(this.handle, x, y, buttons, bitsOf(modifiers));
    }

    pointerLeave(): void {
        this.c.sandboxPointerLeave(this.handle);
    }

    touch(finger: number, x: number, y: number, down: boolean): void {
        this.c.sandboxTouch(this.handle, finger, x, y, down);
    }

    /** In notches. */
    wheel(dx: number, dy: number, modifiers: Modifiers = {}): void {
        this.c.sandboxWheel(this.handle, dx, dy, bitsOf(modifiers));
    }

    pinch(x: number, y: number, factor: number): void {
        this.c.sandboxPinch(this.handle, x, y, factor);
    }

    /** Returns whether the key has a use. */
    key(key: string, down: boolean, modifiers: Modifiers = {}): boolean {
        return this.c.sandboxKey(this.handle, key, down, bitsOf(modifiers));
    }

    releaseInput(): void {
        this.c.sandboxReleaseInput(this.handle);
    }

    do(action: native.SandboxAction): void {
        this.c.sandboxDo(this.handle, action);
    }

    /** The action that waits for the page to carry it out, once. */
    takeRequest(): native.SandboxAction | undefined {
        return native.sandboxAction.word(this.c.sandboxTakeRequest(this.handle));
    }

    get(value: native.SandboxValue): number {
        return this.c.sandboxGet(this.handle, value);
    }

    set(value: native.SandboxValue, to: number | boolean): void {
        this.c.sandboxSet(this.handle, value, Number(to));
    }

    getText(text: native.SandboxText): string {
        return this.c.sandboxGetText(this.handle, text);
    }

    setText(text: native.SandboxText, words: string): void {
        this.c.sandboxSetText(this.handle, text, words);
    }

    reportError(words: string): void {
        this.c.sandboxReportError(this.handle, words);
    }

    /** The `index` of one of the "matches" is its place among the "materials". */
    list(list: native.SandboxList): Item[] {
        const length = this.c.sandboxCount(this.handle, list);
        return Array.from({ length }, (_, place) => this.#item(list, place));
    }

    /** An action's label and keys. */
    action(action: native.SandboxAction): Item {
        return this.#item("actions", native.sandboxAction.number(action, "action"));
    }

    /** Whether a control for a tool, an action or a value would do anything now. */
    enabled(list: native.SandboxList, index: number): boolean {
        return this.c.sandboxEnabled(this.handle, list, index);
    }

    /** Whether a button of the "options" or of the "newWorld" is lit. */
    chosen(list: native.SandboxList, index: number): boolean {
        return this.c.sandboxChosen(this.handle, list, index);
    }

    choose(list: native.SandboxList, index: number): void {
        this.c.sandboxChoose(this.handle, list, index);
    }

    /** The index of the item with this name, or -1. */
    find(list: native.SandboxList, name: string): number {
        return this.c.sandboxFind(this.handle, list, name);
    }

    /** A value's place in its list. */
    value(value: native.SandboxValue): Item {
        return this.#item("values", native.sandboxValue.number(value, "value"));
    }

    /** -1 closes a classic fire and shows the world again. */
    openScene(index: number): boolean {
        return this.c.sandboxOpenScene(this.handle, index);
    }

    openNewWorld(): boolean {
        return this.c.sandboxOpenNewWorld(this.handle);
    }

    /** The end of a link that holds the world, from its "#" on; or "" with a message. */
    link(): string {
        return this.c.sandboxLink(this.handle);
    }

    openLink(link: string): boolean {
        return this.c.sandboxOpenLink(this.handle, link);
    }

    /** Applies a material file's text in place of the last. A failure sets the "errorLine". */
    editMaterials(text: string): boolean {
        return this.c.sandboxEditMaterials(this.handle, text);
    }

    /** An entry of a material file for the chosen material. */
    materialSource(): string {
        return this.c.sandboxMaterialSource(this.handle);
    }

    /** One of the "clipFrames" of the last seconds. */
    clipFrame(index: number): Picture | undefined {
        const address = Number(this.c.sandboxClipFrame(this.handle, index));
        const [width, height] = [this.get("exportWidth"), this.get("exportHeight")];
        return address ? pictureAt(this.runtime.heap, address, width, height) : undefined;
    }

    thumbnail(index: number, width: number, height: number): Picture | undefined {
        const address = Number(this.c.sandboxThumbnail(this.handle, index, width, height));
        return address ? pictureAt(this.runtime.heap, address, width, height) : undefined;
    }

    /** Opens a save, a scene, a material file or a palette. A failure sets the message. */
    open(name: string, bytes: Uint8Array): boolean {
        return this.c.sandboxOpen(this.handle, name, bytes, bytes.length);
    }

    /** Keeps a file that the next one opened may name. */
    attach(name: string, bytes: Uint8Array): boolean {
        return this.c.sandboxAttach(this.handle, name, bytes, bytes.length);
    }

    /** Whether a file names another, as a scene does its image. */
    mentions(name: string, bytes: Uint8Array, other: string): boolean {
        return this.c.sandboxMentions(name, bytes, bytes.length, other);
    }

    /** Burns a shape, of a byte for each pixel, until the text `fireText` is next set. */
    setFireMask(mask: Uint8Array, width: number, height: number): void {
        checkSize("the mask", mask, { width, height }, 1);
        this.c.sandboxSetFireMask(this.handle, mask, width, height);
    }

    /** Turns a picture into matter. */
    openPixels(name: string, { data, width, height }: Picture): boolean {
        checkSize("the picture", data, { width, height }, 4);
        return this.c.sandboxOpenPixels(this.handle, name, data, width, height);
    }

    /** A copy of a file's bytes, or undefined with a message. A picture's are RGBA pixels. */
    export(file: native.SandboxFile): Uint8Array<ArrayBuffer> | undefined {
        return this.#copy(this.c.sandboxExport(this.handle, file));
    }

    /** The replays from before each change of materials that `export("replay")` cannot cover. */
    exportEarlierReplay(index: number): Uint8Array<ArrayBuffer> | undefined {
        return this.#copy(this.c.sandboxExportEarlierReplay(this.handle, index));
    }

    /** Starts the ids of this sandbox's autosaves: a word that no other session has used. */
    setSession(session: string): void {
        this.c.sandboxSetSession(this.handle, session);
    }

    /** The oldest autosave that waits. Store it, and then call `autosaveDone`. */
    takeAutosave(): Autosave | undefined {
        const save = this.export("autosave");
        const address = this.c.sandboxExportSummary(this.handle);
        const summary = this.#copy(address, native.SANDBOX_SUMMARY_SIZE);
        const [id, replaces] = [this.getText("exportId"), this.getText("exportReplaces")];
        return save && summary && { id, replaces, save, summary };
    }

    /** With a `problem`, it comes due again later. */
    autosaveDone(id: string, problem = ""): void {
        this.c.sandboxAutosaveDone(this.handle, id, problem);
    }

    /** Opens a stored world as it was left. With `asCopy`, changes do not replace the stored one. */
    resume(
        save: Uint8Array,
        { id = "", summary = new Uint8Array(), asCopy = false }: ResumeOptions = {},
    ): boolean {
        return this.c.sandboxResume(
            this.handle,
            id,
            save,
            save.length,
            summary,
            summary.length,
            asCopy,
        );
    }

    /** The title and picture of a stored world, from its summary or its save. */
    preview(bytes: Uint8Array): { title: string; picture: Picture } | undefined {
        const address = Number(this.c.sandboxPreview(this.handle, bytes, bytes.length));
        if (!address) return undefined;
        const [width, height] = [this.get("exportWidth"), this.get("exportHeight")];
        const title = this.getText("exportName");
        return { title, picture: pictureAt(this.runtime.heap, address, width, height) };
    }

    /** Whether two ids are revisions of one stored world. */
    sameWorld(id: string, other: string): boolean {
        return this.c.sandboxSameWorld(id, other);
    }

    /** Call it when the player deletes a stored world. */
    forget(id: string): void {
        this.c.sandboxForget(this.handle, id);
    }

    protected release(): void {
        this.c.sandboxDestroy(this.handle);
    }

    #copy(pointer: unknown, size = this.get("exportSize")): Uint8Array<ArrayBuffer> | undefined {
        const address = Number(pointer);
        return address ? this.runtime.heap.bytes(address, size).slice() : undefined;
    }

    #item(list: native.SandboxList, place: number): Item {
        const { c, handle } = this;
        const fields = Object.keys(native.sandboxField.values) as native.SandboxField[];
        const entries = fields.map((field) => [field, c.sandboxItem(handle, list, place, field)]);
        const index = list === "matches" ? c.sandboxMatch(handle, place) : place;
        return { ...Object.fromEntries(entries), index } as Item;
    }
}

/** A sandbox in an engine of its own. A bundle that uses only this leaves the rest of the API out. */
export async function loadSandbox(wasm: URL | string | BufferSource): Promise<Sandbox> {
    return new Sandbox(await instantiate(wasm, native.sandboxSignatures()));
}
