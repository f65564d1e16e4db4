// Codecs, which carry values between JavaScript and C. The generated native.ts gives one to each
// field and parameter, so nothing that is written by hand knows an offset or an enum's number.
import { refuse } from "./error.js";
import type { Heap } from "./heap.js";

/** An address in the engine's memory, or an array that is copied there for one call. */
export type Pointer = number | ArrayBufferView | null;

/** An object that lives in C. */
export type Handle<Kind extends string> = (number & { readonly kind: Kind }) | null;

/** A material's number. The mark exists only in the type, and lets Options take a name for it. */
export type MaterialId = number & { readonly isMaterial?: true };

/** A name in any letter case, or a number in the world's table. */
export type MaterialRef = string | number;

/** The handle of a body, joint, character, shot or light, which fits a double. */
export type Id = number & { readonly isId?: true };

/** Such a thing itself, or its handle. */
export type IdRef = { readonly id: number } | number | bigint;

type NumberOption<T> = "isMaterial" extends keyof T
    ? MaterialRef
    : "isId" extends keyof T
      ? IdRef
      : T;

/** A struct in which every field is optional, at any depth. */
export type Options<T> = T extends number
    ? NumberOption<T>
    : T extends ArrayBufferView | unknown[]
      ? T
      : T extends object
        ? { [Key in keyof T]?: Options<T[Key]> | undefined }
        : T;

type Word = number | bigint;

export interface Codec<T = unknown> {
    size: number;
    read(heap: Heap, address: number): T;
    /** `name` stands for the value in errors. */
    write(heap: Heap, address: number, value: unknown, name: string): void;
    /** The value as a function's argument. */
    pass(heap: Heap, value: unknown, name: string): Word;
    /** A function's result. A codec without this is returned through memory. */
    receive?(heap: Heap, word: Word): T;
}

export type Signature = [
    symbol: string,
    result: Codec,
    parameters: Record<string, Pick<Codec, "pass">>,
    takesError: boolean,
];

type Storage = `${"Int" | "Uint"}${8 | 16 | 32}` | `Float${32 | 64}` | `Big${"Int" | "Uint"}64`;

function scalar<T>(
    storage: Storage,
    pass: Codec["pass"],
    receive: (heap: Heap, word: Word) => T,
): Codec<T> {
    const [get, set] = [`get${storage}`, `set${storage}`] as const;
    return {
        size: Number(/\d+/.exec(storage)) / 8,
        pass,
        receive,
        read: (heap, address) => receive(heap, heap.view[get](address, true)),
        write(heap, address, value, name) {
            const word = pass(heap, value, name); // This may grow the memory.
            heap.view[set](address, word as never, true);
        },
    };
}

/** Checks the range and rounds down, as a position is rounded to its cell. */
function checkedInteger(value: unknown, name: string, min: number, limit: number): number {
    if (typeof value !== "number" || !(value >= min && value < limit))
        refuse(`${name} is ${String(value)}, but must be a number from ${min} to ${limit - 1}`);
    return Math.floor(value);
}

function integer(storage: Storage, min: number, limit: number): Codec<number> {
    return scalar(
        storage,
        (_, value, name) => checkedInteger(value, name, min, limit),
        (_, word) => (min < 0 ? Number(word) : Number(word) >>> 0),
    );
}

function real(storage: Storage): Codec<number> {
    return scalar(
        storage,
        (_, value, name) => (typeof value === "number" ? value : refuse(`${name} is no number`)),
        (_, word) => Number(word),
    );
}

export const i8 = integer("Int8", -(2 ** 7), 2 ** 7);
export const u8 = integer("Uint8", 0, 2 ** 8);
export const i16 = integer("Int16", -(2 ** 15), 2 ** 15);
export const u16 = integer("Uint16", 0, 2 ** 16);
export const i32 = integer("Int32", -(2 ** 31), 2 ** 31);
export const u32 = integer("Uint32", 0, 2 ** 32);
export const f32 = real("Float32");
export const f64 = real("Float64");

export const i64 = scalar(
    "BigInt64",
    (_, value, name) => BigInt(checkedInteger(value, name, -(2 ** 53), 2 ** 53)),
    (_, word) => Number(word),
);

export const u64 = scalar(
    "BigUint64",
    (_, value, name) =>
        typeof value === "bigint" ? value : BigInt(checkedInteger(value, name, 0, 2 ** 53)),
    (_, word) => BigInt.asUintN(64, BigInt(word)),
);

export const id = scalar(
    "BigUint64",
    (heap, value, name) => u64.pass(heap, (value as { id?: unknown } | null)?.id ?? value, name),
    (_, word) => Number(word),
);

export const material = scalar(
    "Uint16",
    (heap, value, name) =>
        u16.pass(
            heap,
            typeof value === "string" ? (heap.findMaterial?.(value) ?? value) : value,
            name,
        ),
    (_, word) => Number(word),
);

export const bool = scalar(
    "Uint8",
    (_, value) => (value ? 1 : 0),
    (_, word) => word !== 0,
);

export const nothing: Codec = { ...i32, receive: () => undefined };

/** The result of a function that can fail. */
export const status: Codec = { ...i32 };

export const handle = scalar(
    "Uint32",
    (heap, value, name) => u32.pass(heap, value ?? 0, name),
    (_, word) => Number(word) >>> 0 || null,
);

function bytesOf(array: ArrayBufferView): Uint8Array {
    return new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
}

/** The address of a copy that ends in a zero, or of the array itself if it is in the heap. */
function copyToHeap(heap: Heap, array: ArrayBufferView): number {
    if (array.buffer === heap.buffer) return array.byteOffset;
    const address = heap.borrow(array.byteLength + 1);
    heap.all.set(bytesOf(array), address);
    return address;
}

function pointer(copiesBack: boolean): Codec<number> {
    const pass: Codec["pass"] = (heap, value, name) => {
        if (Array.isArray(value)) refuse(`${name} must be a typed array`);
        if (!ArrayBuffer.isView(value)) return handle.pass(heap, value, name);
        const isCopy = value.buffer !== heap.buffer;
        const address = copyToHeap(heap, value);
        if (copiesBack && isCopy)
            heap.defer(() => bytesOf(value).set(heap.bytes(address, value.byteLength)));
        return address;
    };
    return scalar("Uint32", pass, (_, word) => Number(word) >>> 0);
}

export const input = pointer(false);
export const output = pointer(true);

const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];

export function utf8(value: string | Uint8Array): Uint8Array {
    return typeof value === "string" ? encoder.encode(value) : value;
}

function readText(heap: Heap, address: number): string {
    const { all } = heap;
    const end = address && all.indexOf(0, address);
    return end > address ? decoder.decode(all.subarray(address, end)) : "";
}

/** NULL reads as "". */
export const text = scalar(
    "Uint32",
    (heap, value, name) => input.pass(heap, typeof value === "string" ? utf8(value) : value, name),
    (heap, word) => readText(heap, Number(word) >>> 0),
);

export interface Enumeration<T extends string> extends Codec<T> {
    values: Record<T, number>;
    /** Undefined for a number outside the enum. */
    word(value: number): T | undefined;
    /** Throws for a word outside it. */
    number(word: unknown, name: string): number;
}

export function enumeration<T extends string>(values: Record<T, number>): Enumeration<T> {
    const numbers = new Map<unknown, number>(Object.entries(values));
    const words = new Map([...numbers].map(([word, number]) => [number, word as T]));
    const number = (word: unknown, name: string): number =>
        numbers.get(word) ??
        refuse(`${name} is "${String(word)}", not one of ${Object.keys(values).join(", ")}`);
    const codec = scalar(
        "Int32",
        (_, value, name) => number(value, name),
        (_, word) => words.get(Number(word)) as T,
    );
    return { ...codec, values, number, word: (value) => words.get(value) };
}

function aggregate<T>(size: number, read: Codec<T>["read"], write: Codec["write"]): Codec<T> {
    const pass: Codec["pass"] = (heap, value, name) => {
        const address = heap.borrow(size);
        write(heap, address, value, name);
        return address;
    };
    return { size, read, write, pass };
}

export function chars(size: number): Codec<string> {
    return aggregate(size, readText, (heap, address, value, name) => {
        const bytes = utf8(String(value));
        if (bytes.length >= size) refuse(`${name} is longer than ${size - 1} bytes`);
        heap.bytes(address, size).fill(0).set(bytes);
    });
}

export function array<T>(item: Codec<T>, length: number): Codec<T[]> {
    return aggregate(
        item.size * length,
        (heap, address) =>
            Array.from({ length }, (_, index) => item.read(heap, address + index * item.size)),
        (heap, address, items, name) => {
            if (!Array.isArray(items) || items.length > length)
                refuse(`${name} must be an array of at most ${length}`);
            items.forEach((value, i) => item.write(heap, address + i * item.size, value, name));
        },
    );
}

/** Writing leaves the fields that the value lacks as they are. */
export function struct<T>(size: number, layout: Record<keyof T, [number, Codec]>): Codec<T> {
    const fields = Object.entries<[number, Codec]>(layout).map(([key, [offset, codec]]) => ({
        key,
        offset,
        codec,
    }));
    const named = new Map(fields.map((field) => [field.key, field]));
    const read = (heap: Heap, address: number): T => {
        const value: Record<string, unknown> = {};
        for (const { key, offset, codec } of fields)
            value[key] = codec.read(heap, address + offset);
        return value as T;
    };
    return aggregate(size, read, (heap, address, value, name) => {
        if (typeof value !== "object" || value === null) refuse(`${name} must be an object`);
        for (const key of Object.keys(value)) {
            const { offset, codec } = named.get(key) ?? refuse(`${name} has no field "${key}"`);
            const field = (value as Record<string, unknown>)[key];
            if (field !== undefined) codec.write(heap, address + offset, field, key);
        }
    });
}

function isPointer(value: unknown): boolean {
    return typeof value !== "object" || value === null || ArrayBuffer.isView(value);
}

/** A pointer to a struct that a function reads. */
export function reference(codec: Codec): Pick<Codec, "pass"> {
    return {
        pass: (heap, value, name) => (isPointer(value) ? input : codec).pass(heap, value, name),
    };
}

/** A pointer to a struct that a function fills in. */
export function result(codec: Codec): Pick<Codec, "pass"> {
    const pass: Codec["pass"] = (heap, value, name) => {
        if (isPointer(value)) return output.pass(heap, value, name);
        const address = Number(codec.pass(heap, value, name));
        heap.defer(() => Object.assign(value as object, codec.read(heap, address)));
        return address;
    };
    return { pass };
}

/** The defaults, with whatever the options give, at any depth. */
export function merge<T extends object>(defaults: T, options: Options<NoInfer<T>>): T {
    const merged = { ...defaults } as Record<string, unknown>;
    for (const [key, value] of Object.entries<unknown>(options as Record<string, unknown>)) {
        const nested = !isPointer(merged[key]) && !isPointer(value) && !Array.isArray(value);
        if (nested) merged[key] = merge(merged[key] as object, value as object);
        else if (value !== undefined) merged[key] = value;
    }
    return merged as T;
}
