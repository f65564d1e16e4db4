// Files in and out: the chooser, drag and drop, pasting, and downloads.
import type { C, Sandbox } from "../api/index.js";
import { SANDBOX_MAX_FILE, SANDBOX_MAX_SAVE } from "../api/index.js";
import { byId, contextOf, make, putPicture } from "./dom.js";

/** A photograph is shrunk to this many pixels a side, well above any world that it will fill. */
const MAX_PICTURE_SIDE = 2048;

interface Loaded {
    file: File;
    bytes: Uint8Array;
}

export function download(name: string, content: BlobPart): void {
    const href = URL.createObjectURL(
        content instanceof Blob
            ? content
            : new Blob([content], { type: "application/octet-stream" }),
    );
    make("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function exportFile(box: Sandbox, file: C.SandboxFile): void {
    for (let i = 0; file === "replay" && i < box.get("earlierReplays"); i++) {
        const text = box.exportEarlierReplay(i);
        if (text) download(box.getText("exportName"), text);
        box.setText("message", "The replay has a file for each set of materials.");
    }
    const bytes = box.export(file);
    if (!bytes) return;
    const name = box.getText("exportName");
    if (file !== "picture") return download(name, bytes);
    const canvas = make("canvas");
    const [width, height] = [box.get("exportWidth"), box.get("exportHeight")];
    putPicture(canvas, { data: new Uint8ClampedArray(bytes.buffer), width, height });
    canvas.toBlob((png) =>
        png ? download(name, png) : box.reportError(`${name}: too large for this browser`),
    );
}

async function decode(file: File): Promise<ImageData> {
    const src = URL.createObjectURL(file);
    const image = make("img", { src });
    await image.decode().finally(() => URL.revokeObjectURL(src));
    const scale = Math.min(1, MAX_PICTURE_SIDE / Math.max(image.width, image.height));
    const [width, height] = [Math.ceil(image.width * scale), Math.ceil(image.height * scale)];
    const context = contextOf(make("canvas", { width, height }));
    context.drawImage(image, 0, 0, width, height);
    return context.getImageData(0, 0, width, height);
}

/** Runs something that reads a file, and makes its failure name the file. */
async function reading<T>(file: File, read: () => Promise<T>): Promise<T> {
    try {
        return await read();
    } catch (cause) {
        throw new Error(`${file.name}: ${(cause as Error).message}`, { cause });
    }
}

function load(file: File): Promise<Loaded> {
    return reading(file, async () => {
        const limit = /\.ash$/i.test(file.name) ? SANDBOX_MAX_SAVE : SANDBOX_MAX_FILE;
        if (file.size > limit) throw new Error(`it is larger than ${limit >> 20} MB`);
        return { file, bytes: new Uint8Array(await file.arrayBuffer()) };
    });
}

/** The files that another of them names, as a scene does its image. They are not opened. */
function findCompanions(box: Sandbox, all: Loaded[]): Loaded[] {
    const companions = all.filter((each) =>
        all.some(
            (other) => other !== each && box.mentions(other.file.name, other.bytes, each.file.name),
        ),
    );
    return companions.length < all.length ? companions : [];
}

async function openAll(box: Sandbox, files: File[]): Promise<void> {
    const all = await Promise.all(files.map(load));
    const companions = findCompanions(box, all);
    for (const { file, bytes } of all.filter((each) => !companions.includes(each))) {
        const opened = file.type.startsWith("image/")
            ? box.openPixels(file.name, await reading(file, () => decode(file)))
            : companions.every((each) => box.attach(each.file.name, each.bytes)) &&
              box.open(file.name, bytes);
        if (!opened) return;
    }
}

export function chooseFiles(): void {
    byId("chooser", HTMLInputElement).click();
}

export function listenForFiles(box: Sandbox, wake: () => void): void {
    const open = (files: FileList | null | undefined): void => {
        void openAll(box, [...(files ?? [])])
            .catch((error: unknown) => box.reportError((error as Error).message))
            .finally(wake);
    };
    const chooser = byId("chooser", HTMLInputElement);
    chooser.onchange = () => {
        open(chooser.files);
        chooser.value = ""; // So that the same file can be chosen again.
    };
    const onDrag = (event: DragEvent): void => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        document.body.classList.toggle("dropping", event.type === "dragover");
        if (event.type === "drop") open(event.dataTransfer.files);
    };
    for (const type of ["dragover", "dragleave", "drop"] as const) addEventListener(type, onDrag);
    document.addEventListener("paste", (event) => open(event.clipboardData?.files));
}
