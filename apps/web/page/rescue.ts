// A closing page does not wait for IndexedDB, whose last write may then be lost. localStorage is
// written at once, so an autosave that is still on its way waits there until it is stored.
import type { Autosave } from "../api/index.js";

export type Revision = Autosave & { time: number };

const PREFIX = "ashfall-rescue/";

/** localStorage holds about five million characters. */
const MAX_BYTES = 4_000_000;

function textOf(bytes: Uint8Array): string {
    let text = "";
    for (let at = 0; at < bytes.length; at += 8192)
        text += String.fromCharCode(...bytes.subarray(at, at + 8192));
    return text;
}

function bytesOf(text: string): Uint8Array<ArrayBuffer> {
    return Uint8Array.from(text, (letter) => letter.charCodeAt(0));
}

/** The storage may be full or forbidden, and IndexedDB may well manage without it. */
function ifAllowed<T>(work: () => T): T | undefined {
    try {
        return work();
    } catch {
        return undefined;
    }
}

export function keepRescued({ id, replaces, time, summary, save }: Revision): void {
    if (save.length > MAX_BYTES) return;
    const head = [replaces, time, summary.length].join(" ");
    ifAllowed(() =>
        localStorage.setItem(PREFIX + id, `${head}\n${textOf(summary)}${textOf(save)}`),
    );
}

export function forgetRescued(id: string): void {
    ifAllowed(() => localStorage.removeItem(PREFIX + id));
}

export function listRescued(): Revision[] {
    const entries = ifAllowed(() => Object.entries<string>(localStorage)) ?? [];
    return entries
        .filter(([key]) => key.startsWith(PREFIX))
        .map(([key, text]) => {
            const end = text.indexOf("\n");
            const [replaces = "", time, size] = text.slice(0, end).split(" ");
            const bytes = bytesOf(text.slice(end + 1));
            const [summary, save] = [bytes.slice(0, Number(size)), bytes.slice(Number(size))];
            return { id: key.slice(PREFIX.length), replaces, time: Number(time), summary, save };
        })
        .sort((a, b) => a.time - b.time);
}
