// Writes the TypeScript bindings of the C headers: bindings.js OUTPUT CLANG_OPTION...
//
// Types, field offsets and signatures all come from the compiler at each build. So a change in C
// either reaches JavaScript by itself, or fails here or in tsc.
import { writeFileSync } from "node:fs";
import process from "node:process";
import type { Enumeration, Routine, Struct } from "./headers.js";
import { readHeaders } from "./headers.js";

/** A C type in TypeScript, and the expression for the codec of marshal.ts that carries it. */
interface Binding {
    type: string;
    codec: string;
}

const [output = "", ...clangOptions] = process.argv.slice(2);
const headers = readHeaders(clangOptions);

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

function comment(doc: string): string {
    return doc ? `/** ${doc.replaceAll("*/", "* /")} */\n` : "";
}

function findStruct(name: string): Struct | undefined {
    return headers.structs.find((struct) => struct.name === name);
}

function aliased(name: string): string | undefined {
    return headers.aliases.find((alias) => alias.name === name)?.type;
}

function bindPointer(target: string, constant: boolean): Binding {
    if (target === "char" && constant) return { type: "string", codec: "m.text" };
    if (aliased(target) === `struct ${target}` && !findStruct(target))
        return { type: `m.Handle<"${camel(target)}">`, codec: "m.handle" };
    return { type: "m.Pointer", codec: constant ? "m.input" : "m.output" };
}

function bindType(c: string): Binding {
    if (c.includes("(*)")) return { type: "m.Pointer", codec: "m.input" };
    const [, constant, target] = /^(const )?(.*?) ?\*$/.exec(c) ?? [];
    if (target !== undefined) return bindPointer(target, constant !== undefined);

    const [, element, length = "", inner = ""] = /^(.*?)\[(\d+)\](.*)$/.exec(c) ?? [];
    if (element === "char" && !inner) return { type: "string", codec: `m.chars(${length})` };
    if (element !== undefined) {
        const { type, codec } = bindType(element + inner);
        return { type: `${type}[]`, codec: `m.array(${codec}, ${length})` };
    }

    if (c === "void") return { type: "void", codec: "m.nothing" };
    if (c === "bool" || c === "_Bool") return { type: "boolean", codec: "m.bool" };
    if (c === "uint64_t") return { type: "bigint", codec: "m.u64" };
    // The handles of bodies and the like fit a double.
    const number = numbers[c] ?? (aliased(c) === "uint64_t" ? "i64" : undefined);
    if (number) return { type: "number", codec: `m.${number}` };
    if (findStruct(c) ?? headers.enumerations.find(({ name }) => name === c))
        return { type: pascal(c), codec: camel(c) };
    const alias = aliased(c);
    if (alias === undefined) throw new Error(`the C type "${c}" has no binding`);
    return bindType(alias);
}

function writeConstants({ constants }: Enumeration): string {
    return constants
        .map(
            ({ name, value, doc }) =>
                `${comment(doc)}export const ${name.replace(/^ASH_/, "")} = ${value};`,
        )
        .join("\n");
}

/** Each constant becomes a word, without what all their names start with. */
function writeEnumeration({ name, doc, constants }: Enumeration): string {
    const real = constants.at(-1)?.name.endsWith("_COUNT") ? constants.slice(0, -1) : constants;
    const names = real.map((constant) => constant.name);
    const prefix = /^(\w*_)\w*(?: \1\w*)*$/.exec(names.join(" "))?.[1] ?? "";
    const entries = real.map(
        (each) => [camel(each.name.slice(prefix.length)), each.value] as const,
    );
    const words = entries.map(([word]) => `"${word}"`).join(" | ");
    const values = JSON.stringify(Object.fromEntries(entries));
    return `${comment(doc)}export type ${pascal(name)} = ${words};
export const ${camel(name)} = m.enumeration<${pascal(name)}>(${values});`;
}

function writeStruct({ name, doc, size, fields }: Struct): string {
    const types = fields.map((f) => `${comment(f.doc)}${camel(f.name)}: ${bindType(f.type).type};`);
    const codecs = fields.map((f) => `${camel(f.name)}: [${f.offset}, ${bindType(f.type).codec}]`);
    return `${comment(doc)}export interface ${pascal(name)} {\n${types.join("\n")}\n}
export const ${camel(name)} = m.struct<${pascal(name)}>(${size}, { ${codecs.join(", ")} });`;
}

/** The calling convention passes a struct of one field as that field, which marshal.ts does not. */
function bindValue(c: string): Binding {
    if (findStruct(c)?.fields.length === 1) throw new Error(`${c} needs a second field`);
    return bindType(c);
}

function bindParameter(c: string): Binding {
    const [, constant, target = ""] = /^(const )?(\w+) \*$/.exec(c) ?? [];
    if (findStruct(target)) {
        const codec = `m.${constant ? "reference" : "result"}(${camel(target)})`;
        return { type: `m.Options<${pascal(target)}> | m.Pointer`, codec };
    }
    const { type, codec } = bindValue(c);
    if (findStruct(c)) return { type: `m.Options<${type}>`, codec };
    return { type: codec === "m.text" ? "string | Uint8Array | null" : type, codec };
}

function writeRoutine({ name, type, doc, parameters }: Routine): [string, string] {
    const reports = parameters.at(-1)?.type === "ash_error *";
    const given = (reports ? parameters.slice(0, -1) : parameters).map((parameter) => ({
        name: camel(parameter.name),
        ...bindParameter(parameter.type),
    }));
    const result = type === "ash_status" ? { type: "void", codec: "m.status" } : bindValue(type);
    const types = given.map((parameter) => `${parameter.name}: ${parameter.type}`).join(", ");
    const codecs = given.map((parameter) => `${parameter.name}: ${parameter.codec}`).join(", ");
    return [
        `${comment(doc)}${camel(name)}(${types}): ${result.type};`,
        `${camel(name)}: ["${name}", ${result.codec}, { ${codecs} }, ${String(reports)}],`,
    ];
}

// There is no file system, so what takes a path is left out.
const routines = headers.routines
    .filter(({ name }) => /^(ash|sandbox)_/.test(name) && !name.endsWith("_file"))
    .map(writeRoutine);

writeFileSync(
    output,
    `// Generated from the C headers by tools/bindings.ts.
import * as m from "./marshal.js";
${headers.enumerations.map((e) => (e.name ? writeEnumeration(e) : writeConstants(e))).join("\n")}
${headers.structs.map(writeStruct).join("\n")}
/** Every C function, without "ash_" and in camel case. One that fails throws an AshfallError. */
export interface Functions {\n${routines.map(([type]) => type).join("\n")}\n}
export const signatures: Record<keyof Functions, m.Signature> = {
${routines.map(([, signature]) => signature).join("\n")}\n};
`,
);
