// Describes the public headers for every binding's generator: write-api.js OUTPUT
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import process from "node:process";
import { describe } from "./describe.js";
import { addPointerFacts } from "./pointers.js";

/** JSON with a line for each declaration, field and parameter, so that a diff shows what changed. */
function format(value: unknown, indent: string): string {
    if (typeof value !== "object" || value === null) return JSON.stringify(value);
    if (!Array.isArray(value)) {
        const pairs = Object.entries(value).map(([key, v]) => `"${key}": ${format(v, indent)}`);
        return `{${pairs.join(", ")}}`;
    }
    if (typeof value[0] !== "object") return JSON.stringify(value);
    const lines = value.map((item) => `\n${indent}  ${format(item, `${indent}  `)}`);
    return `[${lines.join(",")}\n${indent}]`;
}

const output = process.argv[2] ?? "";
const api = describe("include/ashfall/ashfall.h");
addPointerFacts(api);
const text = `${format(api, "")}\n`;
// Builds that depend on the file should not start again when nothing has changed.
if (!existsSync(output) || readFileSync(output, "utf8") !== text) writeFileSync(output, text);
