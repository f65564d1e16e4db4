// What the tests of other people's tools share.
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after } from "node:test";

/** Where npm has installed those tools. */
export const modules = resolve("apps/web/consumers/node_modules");

/** An empty folder outside the checkout, which is removed after the tests. */
export function createProject(): string {
    const folder = mkdtempSync(join(tmpdir(), "ashfall-"));
    after(() => rmSync(folder, { recursive: true }));
    return folder;
}

/** The first block of JavaScript in a Markdown file that contains `part`. */
export function snippet(path: string, part: string): string {
    const blocks = [...readFileSync(path, "utf8").matchAll(/```js\n(.*?)```/gs)];
    const found = blocks.find(([, code]) => code?.includes(part))?.[1];
    if (found === undefined) throw new Error(`${path} has no code with ${part}`);
    return found;
}
