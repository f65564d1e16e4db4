// What C headers declare, as Clang sees them when it compiles for WebAssembly.
import { execFileSync } from "node:child_process";
import process from "node:process";

interface Node {
    kind: string;
    name?: string;
    text?: string;
    value?: string;
    type?: { qualType: string };
    completeDefinition?: boolean;
    storageClass?: string;
    inner?: Node[];
}

/** A field, a parameter or a typedef. `type` is spelled as in C. */
export interface Declaration {
    name: string;
    type: string;
    doc: string;
}

export interface Struct {
    name: string;
    doc: string;
    size: number;
    fields: (Declaration & { offset: number })[];
}

export interface Enumeration {
    /** Empty for one that only holds constants. */
    name: string;
    doc: string;
    constants: { name: string; value: number; doc: string }[];
}

export interface Routine extends Declaration {
    parameters: Declaration[];
}

export interface Headers {
    aliases: Declaration[];
    enumerations: Enumeration[];
    structs: Struct[];
    routines: Routine[];
}

function children(node: Node, kind: string): Node[] {
    return (node.inner ?? []).filter((child) => child.kind === kind);
}

function textOf(node: Node): string {
    const separator = node.kind === "FullComment" ? " " : "";
    return node.text ?? (node.inner ?? []).map(textOf).join(separator).trim();
}

function declarationOf(node: Node): Declaration {
    const doc = children(node, "FullComment").map(textOf).join("");
    return { name: node.name ?? "", type: node.type?.qualType ?? "", doc };
}

function givenValue(constant: Node): string | undefined {
    return constant.value ?? constant.inner?.map(givenValue).find((value) => value !== undefined);
}

function enumerationOf(node: Node): Enumeration {
    let value = -1;
    const constants = children(node, "EnumConstantDecl").map((constant) => {
        value = Number(givenValue(constant) ?? value + 1);
        return { ...declarationOf(constant), value };
    });
    return { ...declarationOf(node), constants };
}

function structOf(node: Node, layouts: string): Struct {
    const { name, doc } = declarationOf(node);
    const pattern = `Type: struct ${name}\\n[^>]*? Size:(\\d+)[^>]*FieldOffsets: \\[(.*)\\]>`;
    const [, bits, offsets] = new RegExp(pattern).exec(layouts) ?? [];
    if (bits === undefined || offsets === undefined) throw new Error(`${name} has no layout`);
    const fields = children(node, "FieldDecl").map((field, index) => ({
        ...declarationOf(field),
        offset: Number(offsets.split(",")[index]) / 8,
    }));
    return { name, doc, size: Number(bits) / 8, fields };
}

function routineOf(node: Node): Routine {
    const { name, type, doc } = declarationOf(node);
    const parameters = children(node, "ParmVarDecl").map(declarationOf);
    return { name, type: type.slice(0, type.indexOf("(")).trim(), doc, parameters };
}

/** `options` go to Clang, and name the header. */
export function readHeaders(options: string[]): Headers {
    const dump = (...what: string[]): string =>
        execFileSync(
            process.env["WASM_CC"] ?? "clang-19",
            ["--target=wasm32-wasi", "-std=c11", "-fsyntax-only", "-xc-header", ...options].concat(
                what.flatMap((option) => ["-Xclang", option]),
            ),
            { encoding: "utf8", maxBuffer: 1 << 28 },
        );
    const tree = JSON.parse(dump("-ast-dump=json")) as Node;
    const layouts = dump("-fdump-record-layouts-simple", "-fdump-record-layouts-complete");
    return {
        aliases: children(tree, "TypedefDecl").map(declarationOf),
        enumerations: children(tree, "EnumDecl").map(enumerationOf),
        structs: children(tree, "RecordDecl")
            .filter(
                (node) =>
                    node.completeDefinition === true && /^(ash|sandbox)_/.test(node.name ?? ""),
            )
            .map((node) => structOf(node, layouts)),
        routines: children(tree, "FunctionDecl")
            .filter((node) => node.storageClass !== "static")
            .map(routineOf),
    };
}
