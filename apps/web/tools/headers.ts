// What C headers declare, as Clang sees them.
import { execFileSync } from "node:child_process";
import process from "node:process";
import type { Bytes } from "./api.js";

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
    size: Bytes;
    fields: (Declaration & { offset: Bytes })[];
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

function isOurs(node: Node): boolean {
    return /^(ash_|sandbox)/.test(node.name ?? "");
}

function textOf(node: Node): string {
    if (node.kind === "InlineCommandComment") return `\\${node.name ?? ""}`;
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

/** A struct's size, and then the offset of each field. */
function layoutOf(name: string, layouts: string): number[] {
    const pattern = `Type: struct ${name}\\n[^>]*? Size:(\\d+)[^>]*FieldOffsets: \\[(.*)\\]>`;
    const [, bits, offsets] = new RegExp(pattern).exec(layouts) ?? [];
    if (bits === undefined || offsets === undefined) throw new Error(`${name} has no layout`);
    return [bits, ...offsets.split(",")].map((each) => Number(each) / 8);
}

function structOf(node: Node, layouts: string[]): Struct {
    const { name, doc } = declarationOf(node);
    const numbers = layouts.map((each) => layoutOf(name, each));
    const bytes = (index: number): Bytes => numbers.map((each) => each[index]) as Bytes;
    const fields = children(node, "FieldDecl").map((field, index) => ({
        ...declarationOf(field),
        offset: bytes(index + 1),
    }));
    return { name, doc, size: bytes(0), fields };
}

function routineOf(node: Node): Routine {
    const { name, type, doc } = declarationOf(node);
    const parameters = children(node, "ParmVarDecl").map(declarationOf);
    return { name, type: type.slice(0, type.indexOf("(")).trim(), doc, parameters };
}

export function readHeaders(header: string): Headers {
    const options = ["-std=c11", "-ffreestanding", "-fsyntax-only", "-Iinclude", "-xc-header"];
    const dump = (target: string, ...what: string[]): string =>
        execFileSync(
            process.env["WASM_CC"] ?? "clang-19",
            [
                `--target=${target}`,
                ...options,
                header,
                ...what.flatMap((each) => ["-Xclang", each]),
            ],
            { encoding: "utf8", maxBuffer: 1 << 28 },
        );
    const tree = JSON.parse(dump("wasm32", "-ast-dump=json")) as Node;
    const layouts = ["wasm32", "wasm64"].map((target) =>
        dump(target, "-fdump-record-layouts-simple", "-fdump-record-layouts-complete"),
    );
    return {
        aliases: children(tree, "TypedefDecl").filter(isOurs).map(declarationOf),
        enumerations: children(tree, "EnumDecl").map(enumerationOf),
        structs: children(tree, "RecordDecl")
            .filter((node) => isOurs(node) && node.completeDefinition === true)
            .map((node) => structOf(node, layouts)),
        routines: children(tree, "FunctionDecl")
            .filter((node) => isOurs(node) && node.storageClass !== "static")
            .map(routineOf),
    };
}
