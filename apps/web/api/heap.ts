import { AshfallError } from "./error.js";

export interface HeapExports {
    memory: WebAssembly.Memory;
    calloc(count: number, size: number): number;
    free(address: number): void;
}

/** Enough for the arguments of nearly every call, which then needs no allocation. */
const SCRATCH_SIZE = 1 << 16;

/** The engine's memory. A view of it lasts only until the memory next grows. */
export class Heap {
    readonly #exports: HeapExports;
    #all = new Uint8Array();
    #view = new DataView(this.#all.buffer);
    #cleanups: (() => void)[] = [];
    readonly #scratch: number;
    #scratchUsed = 0;
    /** During a call on a world, gives the number of one of its materials. */
    findMaterial: ((name: string) => number) | undefined;

    constructor(exports: HeapExports) {
        this.#exports = exports;
        this.#scratch = this.allocate(SCRATCH_SIZE);
    }

    /** The whole memory. When it grows, the old view's length becomes 0, which is cheap to test. */
    get all(): Uint8Array<ArrayBuffer> {
        if (this.#all.length === 0) {
            this.#all = new Uint8Array(this.#exports.memory.buffer);
            this.#view = new DataView(this.#all.buffer);
        }
        return this.#all;
    }

    get buffer(): ArrayBuffer {
        return this.all.buffer;
    }

    get view(): DataView {
        return this.#all.length ? this.#view : new DataView(this.buffer);
    }

    bytes(address: number, size?: number): Uint8Array<ArrayBuffer> {
        return new Uint8Array(this.buffer, address, size);
    }

    /** Zeroed memory, which is the caller's to free. */
    allocate(size: number): number {
        const address = size < 2 ** 32 ? this.#exports.calloc(1, Math.max(size, 1)) >>> 0 : 0;
        if (!address) throw new AshfallError("errorMemory", "out of memory");
        return address;
    }

    free(address: number): void {
        this.#exports.free(address);
    }

    /** Runs `work`, and then whatever it deferred, last first. */
    scope<T>(work: () => T): T {
        const outer = this.#cleanups.length;
        const scratchUsed = this.#scratchUsed;
        const { findMaterial } = this;
        try {
            return work();
        } finally {
            while (this.#cleanups.length > outer) this.#cleanups.pop()?.();
            this.#scratchUsed = scratchUsed;
            this.findMaterial = findMaterial;
        }
    }

    defer(cleanup: () => void): void {
        this.#cleanups.push(cleanup);
    }

    /** Zeroed memory that lasts until the scope ends. */
    borrow(size: number): number {
        if (size < SCRATCH_SIZE - this.#scratchUsed) {
            const start = this.#scratch + this.#scratchUsed;
            this.#scratchUsed += Math.ceil(size / 8) * 8;
            this.all.fill(0, start, start + size);
            return start;
        }
        const address = this.allocate(size);
        this.defer(() => this.free(address));
        return address;
    }
}
