// One instance of the WebAssembly module, with its C functions as JavaScript ones.
import { AshfallError, refuse } from "./error.js";
import type { HeapExports } from "./heap.js";
import { Heap } from "./heap.js";
import * as m from "./marshal.js";
import * as native from "./native.js";

type Export = (...words: (number | bigint)[]) => number | bigint;

export class Runtime {
    readonly heap: Heap;
    readonly c: native.Functions;

    constructor(exports: WebAssembly.Exports, signatures: native.Signatures) {
        (exports["_initialize"] as Export)();
        this.heap = new Heap(exports as unknown as HeapExports);
        const functions = Object.entries(signatures).map(([name, signature]) => [
            name,
            this.#bind(exports[signature[0]] as Export, signature),
        ]);
        this.c = Object.fromEntries(functions) as native.Functions;
    }

    #bind(run: Export, [, result, named, takesError]: m.Signature): unknown {
        const { heap } = this;
        const parameters = Object.entries(named);
        const takesWorld = parameters[0]?.[0] === "world";
        return (...values: unknown[]) =>
            heap.scope(() => {
                if (takesWorld) this.nameMaterialsOf(values[0] as m.Handle<"world">);
                const words = parameters.map(([name, to], i) => to.pass(heap, values[i], name));
                const error = takesError ? heap.borrow(native.error.size) : 0;
                const out = result.receive ? 0 : heap.borrow(result.size);
                const word = run(...(out ? [out] : []), ...words, error);
                if (error) this.#throwReported(error);
                if (result === m.status) return this.#throwStatus(word);
                return result.receive ? result.receive(heap, word) : result.read(heap, out);
            });
    }

    /** Until the scope ends, a name can stand for a material of this world. */
    nameMaterialsOf(world: m.Handle<"world">): void {
        this.heap.findMaterial = (name) => this.findMaterial(world, name);
    }

    /** A material, or a tag as in "any metal". It throws if there is none. */
    findMaterial(world: m.Handle<"world">, name: string): number {
        const { c } = this;
        const id = name.startsWith("any ")
            ? c.materialsFindTag(c.worldGetDef(world).materials, name.slice("any ".length))
            : c.materialNamed(world, name);
        return id === native.NO_MATERIAL ? refuse(`there is no material "${name}"`) : id;
    }

    #throwReported(address: number): void {
        const { status, message, line } = native.error.read(this.heap, address);
        if (status !== "ok") throw new AshfallError(status, message, line);
    }

    #throwStatus(word: number | bigint): void {
        const status = native.status.word(Number(word)) ?? "ok";
        if (status !== "ok") throw new AshfallError(status, this.c.statusText(status));
    }

    /** Calls a function that fills an array and returns its length. Without `most`, it asks first. */
    list<T>(
        item: m.Codec<T>,
        fill: (address: number, capacity: number) => number,
        most?: number,
    ): T[] {
        return this.heap.scope(() => {
            const capacity = most ?? Math.max(fill(0, 0), 0);
            const address = this.heap.borrow(item.size * capacity);
            const count = fill(address, capacity);
            if (count < 0) refuse("an argument makes no sense");
            return m.array(item, count).read(this.heap, address);
        });
    }

    /** The same for an array that the engine keeps, whose length it writes to `count`. */
    kept<T>(item: m.Codec<T>, get: (count: Int32Array) => m.Pointer): T[] {
        const count = new Int32Array(1);
        const address = Number(get(count));
        return m.array(item, count[0] ?? 0).read(this.heap, address);
    }

    /** The same for a function that writes text as snprintf does. */
    text(print: (address: number, size: number) => number): string {
        return this.heap.scope(() => {
            const size = print(0, 0) + 1;
            const address = this.heap.borrow(size);
            print(address, size);
            return m.chars(size).read(this.heap, address);
        });
    }

    /** A copy of the bytes that a function leaves in a buffer. */
    take(fill: (buffer: m.Options<native.Buffer>) => void): Uint8Array<ArrayBuffer> {
        const buffer: m.Options<native.Buffer> = {};
        fill(buffer);
        const bytes = this.heap.bytes(Number(buffer.data), buffer.size).slice();
        this.c.bufferFree(buffer);
        return bytes;
    }
}

/** An object of the engine. Its memory is not garbage collected, so destroy it. */
export abstract class Owned<Kind extends string> {
    protected readonly runtime: Runtime;
    protected readonly c: native.Functions;
    #handle: m.Handle<Kind>;

    constructor(runtime: Runtime, handle: m.Handle<Kind>) {
        this.runtime = runtime;
        this.c = runtime.c;
        this.#handle = handle;
    }

    /** For the C functions. */
    get handle(): m.Handle<Kind> {
        return this.#handle ?? refuse("this object has been destroyed");
    }

    /** The handle, unless the object lives in another engine's memory. */
    handleIn(runtime: Runtime): m.Handle<Kind> {
        return runtime === this.runtime ? this.handle : refuse("this object is another engine's");
    }

    /** Calling it again does nothing. */
    destroy(): void {
        if (this.#handle !== null) this.release();
        this.#handle = null;
    }

    protected abstract release(): void;
}

async function readBytes(source: URL | string): Promise<BufferSource> {
    if (source instanceof URL && source.protocol === "file:") {
        const files = "node:fs/promises"; // In a variable, so that bundlers leave it alone.
        const { readFile } = (await import(/* @vite-ignore */ /* webpackIgnore: true */ files)) as {
            readFile: (path: URL) => Promise<BufferSource>;
        };
        return readFile(source);
    }
    const response = await fetch(source);
    if (!response.ok)
        throw new AshfallError("errorFile", `${String(source)}: HTTP ${response.status}`);
    return response.arrayBuffer();
}

/** The C library also links calls for files, which the engine never needs: each answers EBADF. */
export async function instantiate(
    wasm: URL | string | BufferSource,
    signatures: native.Signatures,
): Promise<Runtime> {
    const bytes = wasm instanceof URL || typeof wasm === "string" ? await readBytes(wasm) : wasm;
    const readClock = (_clock: number, _precision: bigint, address: number): number => {
        runtime.heap.view.setBigUint64(
            address >>> 0,
            BigInt(Math.round(performance.now() * 1e6)),
            true,
        );
        return 0;
    };
    const system = new Proxy(
        {},
        { get: (_, name) => (name === "clock_time_get" ? readClock : () => 8) },
    );
    const { instance } = await WebAssembly.instantiate(bytes, { wasi_snapshot_preview1: system });
    const runtime = new Runtime(instance.exports, signatures);
    return runtime;
}
