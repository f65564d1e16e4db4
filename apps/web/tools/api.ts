// The types of bindings/api.json. docs/bindings.md explains each key.

export interface Named {
    name: string;
    doc: string;
}

/** A field, a parameter or a result. */
export interface Value {
    name: string;
    doc?: string;
    /** The whole type, as C spells it. */
    c: string;
    /** What is left without const, pointers and array sizes. */
    type: string;
    kind:
        "void" | "bool" | "number" | "char" | "enum" | "handle" | "struct" | "object" | "function";
    const?: true;
    pointer?: number;
    array?: number[];
    role?: "text" | "one" | "array" | "list" | "error" | "size" | "stride" | "count" | "opaque";
    direction?: "in" | "out" | "inout";
    nullable?: true;
    shape?: string[];
    stride?: string;
    most?: string;
}

/** A number of bytes, where pointers have 32 bits and where they have 64. */
export type Bytes = [number, number];

export interface Constant extends Named {
    value: number;
}

export interface Enumeration extends Named {
    values: (Constant & { word: string })[];
    count?: string;
}

export interface Struct extends Named {
    size: Bytes;
    default?: string;
    fields: (Value & { offset: Bytes })[];
}

export interface Routine extends Named {
    owner?: string;
    member: string;
    static?: true;
    fails?: "error" | "status" | "negative";
    result: Value;
    parameters: Value[];
}

export interface Api {
    constants: Constant[];
    aliases: (Named & { type: string })[];
    handles: Named[];
    objects: Named[];
    enums: Enumeration[];
    structs: Struct[];
    functions: Routine[];
}
