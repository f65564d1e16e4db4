// Says what each pointer points to, from the headers' habits and from bindings/pointers.txt.
import { readFileSync } from "node:fs";
import type { Api, Value } from "./api.js";

const TABLE = "bindings/pointers.txt";

function readTable(): Map<string, string> {
    const rows = readFileSync(TABLE, "utf8").matchAll(/^([\w*]+\.\w+)\s+(.*)/gm);
    return new Map([...rows].map(([, key = "", facts = ""]) => [key, facts]));
}

/** `next` is the parameter that follows the pointer, if that is a length. */
function roleOf(value: Value, facts: string, next?: Value): Value["role"] {
    if (value.type === "ash_error") return "error";
    if (value.shape) return next && !value.const ? "list" : "array";
    if (value.c === "const char *") return "text";
    if (value.kind === "function" || value.name === "context") return "opaque";
    if (value.name === "count") return "count";
    const isPlural = value.name.endsWith("s") && !/\bone\b/.test(facts);
    return isPlural || value.kind === "void" || value.type === "uint8_t" ? undefined : "one";
}

function addFacts(value: Value, facts: string, next?: Value): void {
    const shape = next ? [next.name] : facts.match(/(?<=\[)[^\]]+/g);
    const most = /most=(\w+)/.exec(facts)?.[1];
    if (shape) value.shape = shape;
    if (most) value.most = most;
    if (next) next.role = "size";
    const role = roleOf(value, facts, next);
    if (role) value.role = role;
    if (/\bnullable\b/.test(facts) || role === "error" || (role === "list" && !most))
        value.nullable = true;
}

/** Throws if the table lacks a row, or has one that nothing uses. */
export function addPointerFacts(api: Api): void {
    const table = readTable();
    const unused = new Set(table.keys());
    const problems: string[] = [];
    const visit = (owner: string, value: Value, next?: Value): string => {
        const key = [owner, "*"].map((each) => `${each}.${value.name}`).find((k) => table.has(k));
        const facts = table.get(key ?? "") ?? "";
        unused.delete(key ?? "");
        addFacts(value, facts, next);
        if (!value.role) problems.push(`add a row with the shape of ${owner}.${value.name}`);
        return facts;
    };
    const isPointer = (value: Value): boolean => !!value.pointer && value.kind !== "object";

    for (const { name, fields } of api.structs)
        for (const field of fields.filter(isPointer)) visit(name, field);
    for (const { name, result, parameters } of api.functions) {
        if (isPointer(result)) visit(name, result);
        for (const value of parameters.filter(isPointer)) {
            const after = parameters.slice(parameters.indexOf(value) + 1);
            const hasLength = /^(size|count|capacity)$/.test(after[0]?.name ?? "");
            const facts = visit(
                name,
                value,
                hasLength && !after[0]?.pointer ? after[0] : undefined,
            );
            value.direction = value.const ? "in" : /\binout\b/.test(facts) ? "inout" : "out";
            const stride = after.find((each) => each.name === "stride");
            if (stride && value.role === "array") value.stride = stride.role = "stride";
        }
    }
    problems.push(...[...unused].map((key) => `remove the row of ${key}, which is no pointer`));
    if (problems.length) throw new Error(problems.map((each) => `${TABLE}: ${each}`).join("\n"));
}
