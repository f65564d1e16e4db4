// Turns what Clang says of a header into the form of bindings/api.json.
import type { Api, Enumeration, Routine, Value } from "./api.js";
import type * as clang from "./headers.js";
import { readHeaders } from "./headers.js";

type Kinds = Map<string, Value["kind"]>;

/** Each constant gets a word: its name without what all their names start with. */
function enumerationOf({ name, doc, constants }: clang.Enumeration): Enumeration {
    const count = constants.at(-1)?.name.match(/.*_COUNT$/)?.[0];
    const real = count ? constants.slice(0, -1) : constants;
    const names = real.map((constant) => constant.name);
    const prefix = /^(\w*_)\w*(?: \1\w*)*$/.exec(names.join(" "))?.[1] ?? "";
    const values = real.map(({ name, value, doc }) => {
        return { name, word: name.slice(prefix.length).toLowerCase(), value, doc };
    });
    return { name, doc, ...(count && { count }), values };
}

function valueOf({ name, type: spelled, doc }: clang.Declaration, kinds: Kinds): Value {
    const c = spelled.replaceAll("_Bool", "bool");
    if (c.includes("(*)")) return { name, c, type: c, kind: "function", pointer: 1, doc };
    const type = c.replace(/\bconst\b|\*|\[\d+\]/g, "").trim();
    const pointer = c.split("*").length - 1;
    const array = c.match(/(?<=\[)\d+/g)?.map(Number);
    return {
        ...{ name, c, type, kind: kinds.get(type) ?? "number" },
        ...(c.startsWith("const ") && { const: true }),
        ...(pointer && { pointer }),
        ...(array && { array }),
        ...(doc && { doc }),
    };
}

/** A function is a member of the handle or object that it takes first, or of one that it makes. */
function membership(name: string, result: Value, [first, second]: Value[]): Partial<Routine> {
    const memberOf = (owner: string): Partial<Routine> => ({
        owner,
        member: name.replace(`${owner}_`, "").replace(/^ash_/, ""),
    });
    if (second?.kind === "handle" && name.startsWith(`${second.type}_`))
        return memberOf(second.type);
    if (first?.kind === "object") return memberOf(first.type);
    if (result.kind === "object") return { ...memberOf(result.type), static: true };
    return { member: name.replace(/^ash_/, "") };
}

function failure(doc: string, result: Value, parameters: Value[]): Routine["fails"] {
    if (parameters.at(-1)?.c === "ash_error *") return "error";
    if (result.c === "ash_status") return "status";
    return doc.includes("-1 for a bad argument") ? "negative" : undefined;
}

function routineOf(routine: clang.Routine, kinds: Kinds): Routine {
    const { name, doc } = routine;
    const result = valueOf({ name: "return", type: routine.type, doc: "" }, kinds);
    const parameters = routine.parameters.map((each) => valueOf(each, kinds));
    const fails = failure(doc, result, parameters);
    const member = membership(name, result, parameters);
    return { name, member: "", ...member, ...(fails && { fails }), doc, result, parameters };
}

/** All but the facts about pointers, which pointers.ts adds. */
export function describe(header: string): Api {
    const { aliases, enumerations, structs, routines } = readHeaders(header);
    const enums = enumerations.filter(({ name }) => name).map(enumerationOf);
    const handles = aliases.filter(({ type }) => type === "uint64_t");
    const objects = aliases.filter(
        ({ name, type }) => type === `struct ${name}` && !structs.some((s) => s.name === name),
    );
    const kinds: Kinds = new Map([
        ...(["void", "bool", "char"] as const).map((name) => [name, name] as const),
        ...enums.map(({ name }) => [name, "enum"] as const),
        ...handles.map(({ name }) => [name, "handle"] as const),
        ...objects.map(({ name }) => [name, "object"] as const),
        ...structs.map(({ name }) => [name, "struct"] as const),
    ]);
    return {
        constants: enumerations
            .flatMap(({ name, constants }) => (name ? [] : constants))
            .map(({ name, value, doc }) => ({ name, value, doc })),
        aliases: aliases.filter(({ name }) => !kinds.has(name)),
        handles: handles.map(({ name, doc }) => ({ name, doc })),
        objects: objects.map(({ name, doc }) => ({ name, doc })),
        enums,
        structs: structs.map(({ name, doc, size, fields }) => {
            const maker = routines.find((each) => each.name === name.replace("_", "_default_"));
            const values = fields.map((each) => ({ ...valueOf(each, kinds), offset: each.offset }));
            return { name, size, ...(maker && { default: maker.name }), doc, fields: values };
        }),
        functions: routines.map((each) => routineOf(each, kinds)),
    };
}
