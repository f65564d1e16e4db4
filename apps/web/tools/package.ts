// Finishes the npm package in the folder that tsc has written: package.ts FOLDER
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";

const folder = process.argv[2] ?? "";

// Bundlers and dev servers move scripts and may leave other files behind, so the engine is a script.
const base64 = readFileSync(join(folder, "ashfall.wasm"), "base64");
writeFileSync(
    join(folder, "binary.js"),
    `const text = atob("${base64}");
export const wasm = new Uint8Array(text.length);
for (let i = 0; i < text.length; i++) wasm[i] = text.charCodeAt(i);
`,
);

// Before TypeScript 5.7, typed arrays take no type argument. This spelling means the same in all.
for (const name of readdirSync(folder).filter((file) => file.endsWith(".d.ts"))) {
    const path = join(folder, name);
    const typings = readFileSync(path, "utf8");
    writeFileSync(path, typings.replace(/(\w+Array)<ArrayBuffer>/g, "ReturnType<typeof $1.of>"));
}
