// Writes the TypeScript bindings into api/: native.ts, and the methods of worlds and actors.
//
// The library's part comes from bindings/api.json. The sandbox is not public, so its part is
// described here in the same way. A change in C reaches JavaScript by itself, or fails in tsc.
import { readFileSync, writeFileSync } from "node:fs";
import type { Api, Constant, Enumeration, Routine, Struct, Value } from "./api.js";
import { describe } from "./describe.js";
import { writeMethods } from "./methods.js";
import type { Binding } from "./typescript.js";
import { bindType, camel, comment, pascal } from "./typescript.js";

function join<T extends { name: string }>(first: T[], second: T[]): T[] {
    return [...first, ...second.filter(({ name }) => !first.some((each) => each.name === name))];
}

const HEAD = `// Generated from bindings/api.json by tools/bindings.ts.
import * as m from "./marshal.js";`;

const library = JSON.parse(readFileSync("bindings/api.json", "utf8")) as Api;
const page = describe("apps/web/exports.h");
const structs = join(library.structs, page.structs);

/** An expression that a bundler drops if nothing uses it. */
function pure(expression: string): string {
    return `/* @__PURE__ */ (() => ${expression})()`;
}

function writeConstant({ name, value, doc }: Constant): string {
    return `${comment(doc)}export const ${name.replace(/^ASH_/, "")} = ${value};`;
}

function writeEnumeration({ name, doc, values }: Enumeration): string {
    const entries = values.map(({ word, value }) => [camel(word), value] as const);
    const words = entries.map(([word]) => `"${word}"`).join(" | ");
    const numbered = JSON.stringify(Object.fromEntries(entries));
    return `${comment(doc)}export type ${pascal(name)} = ${words};
export const ${camel(name)} = ${pure(`m.enumeration<${pascal(name)}>(${numbered})`)};`;
}

function writeStruct({ name, doc, size, fields }: Struct): string {
    const types = fields.map((f) => `${comment(f.doc)}${camel(f.name)}: ${bindType(f).type};`);
    const codecs = fields.map((f) => `${camel(f.name)}: [${f.offset[0]}, ${bindType(f).codec}]`);
    const codec = `m.struct<${pascal(name)}>(${size[0]}, { ${codecs.join(", ")} })`;
    return `${comment(doc)}export interface ${pascal(name)} {\n${types.join("\n")}\n}
export const ${camel(name)} = ${pure(codec)};`;
}

/** The calling convention passes a struct of one field as that field, which marshal.ts does not. */
function bindValue(value: Value): Binding {
    const struct = structs.find(({ name }) => name === value.c);
    if (struct?.fields.length === 1) throw new Error(`${value.c} needs a second field`);
    return bindType(value);
}

function bindParameter(value: Value): Binding {
    if (value.kind === "struct" && value.pointer) {
        const codec = `m.${value.const ? "reference" : "result"}(${camel(value.type)})`;
        return { type: `m.Options<${pascal(value.type)}> | m.Pointer`, codec };
    }
    const { type, codec } = bindValue(value);
    if (value.kind === "struct" || value.kind === "handle")
        return { type: `m.Options<${type}>`, codec };
    return { type: codec === "m.text" ? "string | Uint8Array | null" : type, codec };
}

function writeRoutine({ name, doc, parameters, ...routine }: Routine): [string, string] {
    const reports = routine.fails === "error";
    const given = (reports ? parameters.slice(0, -1) : parameters).map((parameter) => ({
        name: camel(parameter.name),
        ...bindParameter(parameter),
    }));
    const isStatus = routine.result.c === "ash_status";
    const result = isStatus ? { type: "void", codec: "m.status" } : bindValue(routine.result);
    const types = given.map((parameter) => `${parameter.name}: ${parameter.type}`).join(", ");
    const codecs = given.map((parameter) => `${parameter.name}: ${parameter.codec}`).join(", ");
    return [
        `${comment(doc)}${camel(name)}(${types}): ${result.type};`,
        `${camel(name)}: ["${name}", ${result.codec}, { ${codecs} }, ${String(reports)}],`,
    ];
}

// There is no file system, so what takes a path is left out.
const routines = join(library.functions, page.functions)
    .filter(({ name }) => !name.endsWith("_file"))
    .map(writeRoutine);

function writeSignatures(ofSandbox: boolean): string {
    const all = routines.map(([, signature]) => signature);
    return `() => ({\n${all.filter((each) => each.startsWith("sandbox") === ofSandbox).join("\n")}\n})`;
}

writeFileSync(
    "apps/web/api/native.ts",
    `${HEAD}
${join(library.constants, page.constants).map(writeConstant).join("\n")}
${join(library.enums, page.enums).map(writeEnumeration).join("\n")}
${structs.map(writeStruct).join("\n")}
/** Every C function, without "ash_" and in camel case. One that fails throws an AshfallError. */
export interface Functions {\n${routines.map(([type]) => type).join("\n")}\n}
export type Signatures = Partial<Record<keyof Functions, m.Signature>>;
export const librarySignatures: () => Signatures = ${writeSignatures(false)};
export const sandboxSignatures: () => Signatures = ${writeSignatures(true)};
`,
);

const METHODS_HEAD = `${HEAD}
import * as native from "./native.js";
import { Actor, existing, type Filter, withHandle, WorldBase } from "./bases.js";
import { checkArray, checked, items, type Shape } from "./shapes.js";`;
const actors = library.handles.map(({ name }) => name);

writeFileSync(
    "apps/web/api/native-actors.ts",
    `${METHODS_HEAD}
${actors.map((name) => writeMethods(name, "Actor", "apps/web/api/actors.ts", library)).join("\n")}
`,
);
writeFileSync(
    "apps/web/api/native-world.ts",
    `${METHODS_HEAD}
import { ${actors.map(pascal).join(", ")} } from "./actors.js";
${writeMethods("ash_world", "WorldBase", "apps/web/api/world.ts", library)}
`,
);
