// Makes each C function of a world, or of something in one, a method of an abstract class.
// The class in api/ that extends it replaces a method by having a member of the same name.
import { readFileSync } from "node:fs";
import type { Api, Routine, Value } from "./api.js";
import { bindType, camel, comment, pascal } from "./typescript.js";

/** What needs files, and what the classes have in another form. */
const LEFT_OUT = /_file$|^ash_(default_|material_named|world_(destroy|get_def|spill|write_rec))/;

const ARRAYS: Record<string, [name: string, bytes: number] | undefined> = {
    ash_material: ["Uint16Array", 2],
    float: ["Float32Array", 4],
    int: ["Int32Array", 4],
};

/** The parts of a method, which each parameter adds to. */
interface Method {
    parameters: string[];
    before: string[];
    arguments: string[];
    /** The expression and the type of each thing that it returns, by name. */
    results: Map<string, [value: string, type: string]>;
    /** Goes round the call, for a function that fills a list or counts materials. */
    wrap?: (call: string) => [value: string, type: string];
}

function qualified(text: string, { kind }: Value): string {
    return kind === "struct" || kind === "enum" ? `native.${text}` : text;
}

function typeOf(value: Value): string {
    return qualified(bindType({ ...value, pointer: 0 }).type, value);
}

/** From a C expression of the parameters. */
function translate(expression: string): string {
    return expression
        .replaceAll("->", ".")
        .replace(/\b[a-z]\w*/g, (name) => (name.startsWith("ash_") ? "c." : "") + camel(name))
        .replace(/\bworld\b/g, "world.handle");
}

function addArray(method: Method, value: Value, api: Api): void {
    const name = camel(value.name);
    const size = api.structs.find((each) => each.name === value.type)?.size[0] ?? 1;
    const [array = "Uint8Array", bytes = size] = ARRAYS[value.type] ?? [];
    const room = `${bytes} * items(${(value.shape ?? []).map(translate).join(", ")})`;
    if (value.direction === "out") {
        method.before.push(`const ${name} = new ${array}(new ArrayBuffer(${room}));`);
        method.results.set(name, [name, array]);
    } else {
        const type = array === "Uint8Array" ? "Uint8Array | Uint8ClampedArray" : array;
        method.parameters.push(`${name}: ${type}${value.nullable ? " | null" : ""}`);
        method.before.push(`checkArray("${name}", ${name}, ${room});`);
    }
    method.arguments.push(name);
}

function addList(method: Method, value: Value): void {
    const isHandle = value.kind === "handle";
    const codec = qualified(bindType({ ...value, pointer: 0 }).codec, value);
    const most = value.most ? `, native.${value.most.replace("ASH_", "")}` : "";
    const actors = isHandle ? `.map((id) => new ${pascal(value.type)}(c, world, id))` : "";
    method.arguments.push("to", "capacity");
    method.wrap = (call) => [
        `this.runtime.list(${codec}, (to, capacity) => ${call}${most})${actors}`,
        `${isHandle ? pascal(value.type) : typeOf(value)}[]`,
    ];
}

/** A struct with defaults takes options. For a definition, the defaults' parameters come first. */
function addOptions(method: Method, value: Value, maker: Routine, api: Api): void {
    const name = value.pointer ? "options" : camel(value.name);
    const inner: Method = { ...method, arguments: [] };
    for (const each of maker.parameters) {
        if (each.kind === "object") inner.arguments.push("world.handle");
        else if (value.pointer) addParameter(inner, each, api);
        else inner.arguments.push("0");
    }
    method.parameters.push(`${name}: m.Options<${typeOf(value)}>${value.pointer ? " = {}" : ""}`);
    method.arguments.push(`m.merge(c.${camel(maker.name)}(${inner.arguments.join()}), ${name})`);
}

function addParameter(method: Method, value: Value, api: Api): void {
    const name = camel(value.name);
    const add = (declared: string, argument = name): void => {
        method.parameters.push(`${name}${declared}`);
        method.arguments.push(argument);
    };
    const maker = api.functions.find((each) => each.name === value.type.replace("_", "_default_"));
    if (value.role === "error" || value.role === "size") return;
    if (value.name === "counts") {
        method.arguments.push(name);
        method.wrap = (call) => [`this.countsByName((counts) => ${call})`, "Map<string, number>"];
    } else if (value.role === "list") addList(method, value);
    else if (value.role === "array") addArray(method, value, api);
    else if (value.role === "text") add(": string");
    else if (value.direction === "out") {
        method.before.push(`const ${name} = {} as ${typeOf(value)};`);
        method.arguments.push(name);
        method.results.set(name, [name, typeOf(value)]);
    } else if (value.type === "ash_shape") add(": Shape", `checked(${name})`);
    else if (value.type === "ash_filter") add(": Filter | undefined", `this.filter(${name})`);
    else if (value.type === "ash_material") add(": m.MaterialRef", `world.material(${name})`);
    else if (value.kind === "handle") add(": m.IdRef");
    else if (maker) addOptions(method, value, maker, api);
    else if (value.name === "traits") {
        const owner = camel(value.type).replace("Traits", "");
        const now = `c.${owner}Get(world.handle, ${owner}).traits`;
        add(`: m.Options<${typeOf(value)}>`, `m.merge(${now}, ${name})`);
    } else add(`: ${value.name === "input" ? `m.Options<${typeOf(value)}>` : typeOf(value)}`);
}

function resultOf({ result, member, fails }: Routine, call: string): [string, string] {
    const actor = pascal(result.type);
    if (member === "get") return [`withHandle(${call})`, `${typeOf(result)} | undefined`];
    if (result.kind !== "handle") return [call, typeOf(result)];
    if (fails) return [`new ${actor}(c, world, ${call})`, actor];
    return [`existing(new ${actor}(c, world, ${call}))`, `${actor} | undefined`];
}

function nameOf({ member }: Routine): string {
    return member === "get"
        ? "info"
        : camel(
              member.replace(/(\w+)_create$|^get_/, (_, made?: string) =>
                  made ? `create_${made}` : "",
              ),
          );
}

function writeMethod(routine: Routine, api: Api): string {
    const isWorld = routine.owner === "ash_world";
    const self = isWorld ? [] : [camel(routine.owner ?? "")];
    const method: Method = {
        parameters: [],
        before: isWorld
            ? ["const world = this.world, c = this.c;"]
            : [`const { c, world, id: ${self.join()} } = this;`],
        arguments: ["world.handle", ...self],
        results: new Map(),
    };
    for (const each of routine.parameters.slice(1 + self.length)) addParameter(method, each, api);
    const call = `c.${camel(routine.name)}(${method.arguments.join(", ")})`;
    const { results, wrap, before } = method;
    if (wrap) results.set("result", wrap(call));
    else if (/^(void|ash_status)$/.test(routine.result.c)) before.push(`${call};`);
    else results.set("result", resultOf(routine, call));

    const object = (part: 0 | 1): string =>
        `{ ${[...results].map(([name, result]) => `${name}: ${result[part]}`).join(", ")} }`;
    const [value, type] =
        results.size > 1 ? [object(0), object(1)] : ([...results.values()][0] ?? ["", "void"]);
    const isGetter = routine.parameters[0]?.const && routine.parameters.length === 1 + self.length;
    const parameters = method.parameters.join(", ").replace(/: Filter \| undefined$/, "?: Filter");
    return `${comment(routine.doc)}${isGetter ? "get " : ""}${nameOf(routine)}(${parameters}): ${type} {
    ${before.join("\n    ")}
    return ${value};
}`;
}

/** `file` has the class that extends it. */
export function writeMethods(owner: string, base: string, file: string, api: Api): string {
    const source = readFileSync(file, "utf8");
    const layer =
        new RegExp(`^export class ${pascal(owner)} .*\\{\\n[^]*?^\\}`, "m").exec(source)?.[0] ?? "";
    const methods = api.functions
        .filter((each) => each.owner === owner && !each.static && !LEFT_OUT.test(each.name))
        .filter((each) => !new RegExp(`^    (get )?${nameOf(each)}\\(`, "m").test(layer))
        .map((each) => writeMethod(each, api));
    return `export abstract class ${pascal(owner)}Methods extends ${base} {\n${methods.join("\n")}\n}`;
}
