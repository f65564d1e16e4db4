// The name, the type and the codec of marshal.ts that TypeScript has for each thing in C.
import type { Value } from "./api.js";

/** A C type in TypeScript, and the expression for the codec of marshal.ts that carries it. */
export interface Binding {
    type: string;
    codec: string;
}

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

export function camel(name: string): string {
    return name
        .toLowerCase()
        .replace(/^ash_/, "")
        .replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
}

export function pascal(name: string): string {
    return camel(name).replace(/^./, (letter) => letter.toUpperCase());
}

export function comment(doc = ""): string {
    return doc ? `/** ${doc.replaceAll("*/", "* /")} */\n` : "";
}

function bindPointer({ kind, type, pointer, const: constant }: Value): Binding {
    if (kind === "char" && constant && pointer === 1) return { type: "string", codec: "m.text" };
    if (kind === "object") return { type: `m.Handle<"${camel(type)}">`, codec: "m.handle" };
    return { type: "m.Pointer", codec: constant || kind === "function" ? "m.input" : "m.output" };
}

export function bindType(value: Value): Binding {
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
    if (kind === "handle") return { type: "m.Id", codec: "m.id" };
    if (type === "ash_material") return { type: "m.MaterialId", codec: "m.material" };
    if (kind === "struct" || kind === "enum") return { type: pascal(type), codec: camel(type) };
    if (type === "uint64_t") return { type: "bigint", codec: "m.u64" };
    const number = numbers[type];
    if (!number) throw new Error(`the C type "${value.c}" has no binding`);
    return { type: "number", codec: `m.${number}` };
}
