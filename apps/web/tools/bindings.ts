// Writes the TypeScript bindings: bindings.js OUTPUT
//
// The library's part comes from bindings/api.json. The sandbox is not public, so its part is
// described here in the same way. A change in C reaches JavaScript by itself, or fails in tsc.
import { readFileSync, writeFileSync } from "node:fs";
import process from "node:process";
import type { Api, Constant, Enumeration, Routine, Struct, Value } from "./api.js";
import { describe } from "./describe.js";

/** A C type in TypeScript, and the expression for the codec of marshal.ts that carries it. */
interface Binding {
    type: string;
    codec: string;
}

function join<T extends { name: string }>(first: T[], second: T[]): T[] {
    return [...first, ...second.filter(({ name }) => !first.some((each) => each.name === name))];
}

const library = JSON.parse(readFileSync("bindings/api.json", "utf8")) as Api;
const page = describe("apps/web/exports.h");
const structs = join(library.structs, page.structs);

const numbers: Record<string, string | undefined> = {
    int: "i32",
    int32_t: "i32",
    "unsigned int": "u32",
    uint32_t: "u32",
    size_t: "u32",
    int16_t: "i16",
    uint16_t: "u16",
    int8_t: "i8",
    uint8_t: "u8",
    int64_t: "i64",
    float: "f32",
    double: "f64",
};

function camel(name: string): string {
    return name
        .toLowerCase()
        .replace(/^ash_/, "")
        .replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
}

function pascal(name: string): string {
    return camel(name).replace(/^./, (letter) => letter.toUpperCase());
}

function comment(doc = ""): string {
    return doc ? `/** ${doc.replaceAll("*/", "* /")} */\n` : "";
}

function bindPointer({ kind, type, pointer, const: constant }: Value): Binding {
    if (kind === "char" && constant && pointer === 1) return { type: "string", codec: "m.text" };
    if (kind === "object") return { type: `m.Handle<"${camel(type)}">`, codec: "m.handle" };
    return { type: "m.Pointer", codec: constant || kind === "function" ? "m.input" : "m.output" };
}

function bindType(value: Value): Binding {
    const { kind, type, array: [length, ...inner] = [] } = value;
    if (length !== undefined) {
        if (kind === "char" && !inner.length)
            return { type: "string", codec: `m.chars(${length})` };
        const item = bindType({ ...value, array: inner });
        return { type: `${item.type}[]`, codec: `m.array(${item.codec}, ${length})` };
    }
    if (value.pointer) return bindPointer(value);
    if (kind === "void") return { type: "void", codec: "m.nothing" };
    if (kind === "bool") return { type: "boolean", codec: "m.bool" };
    // The handles of bodies and the like fit a double.
    if (kind === "handle") return { type: "number", codec: "m.i64" };
    if (kind === "struct" || kind === "enum") return { type: pascal(type), codec: camel(type) };
    if (type === "uint64_t") return { type: "bigint", codec: "m.u64" };
    const number = numbers[page.aliases.find(({ name }) => name === type)?.type ?? type];
    if (!number) throw new Error(`the C type "${value.c}" has no binding`);
    return { type: "number", codec: `m.${number}` };
}

function writeConstant({ name, value, doc }: Constant): string {
    return `${comment(doc)}export const ${name.replace(/^ASH_/, "")} = ${value};`;
}

function writeEnumeration({ name, doc, values }: Enumeration): string {
    const entries = values.map(({ word, value }) => [camel(word), value] as const);
    const words = entries.map(([word]) => `"${word}"`).join(" | ");
    const numbered = JSON.stringify(Object.fromEntries(entries));
    return `${comment(doc)}export type ${pascal(name)} = ${words};
export const ${camel(name)} = m.enumeration<${pascal(name)}>(${numbered});`;
}

function writeStruct({ name, doc, size, fields }: Struct): string {
    const types = fields.map((f) => `${comment(f.doc)}${camel(f.name)}: ${bindType(f).type};`);
    const codecs = fields.map((f) => `${camel(f.name)}: [${f.offset[0]}, ${bindType(f).codec}]`);
    return `${comment(doc)}export interface ${pascal(name)} {\n${types.join("\n")}\n}
export const ${camel(name)} = m.struct<${pascal(name)}>(${size[0]}, { ${codecs.join(", ")} });`;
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
    if (value.kind === "struct") return { type: `m.Options<${type}>`, codec };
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

writeFileSync(
    process.argv[2] ?? "",
    `// Generated from bindings/api.json by tools/bindings.ts.
import * as m from "./marshal.js";
${join(library.constants, page.constants).map(writeConstant).join("\n")}
${join(library.enums, page.enums).map(writeEnumeration).join("\n")}
${structs.map(writeStruct).join("\n")}
/** Every C function, without "ash_" and in camel case. One that fails throws an AshfallError. */
export interface Functions {\n${routines.map(([type]) => type).join("\n")}\n}
export const signatures: Record<keyof Functions, m.Signature> = {
${routines.map(([, signature]) => signature).join("\n")}\n};
`,
);
