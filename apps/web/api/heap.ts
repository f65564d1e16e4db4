import { AshfallError } from "./error.js";

export interface HeapExports {
    memory: WebAssembly.Memory;
    calloc(count: number, size: number): number;
    free(address: number): void;
}

/** The engine's memory. A view of it lasts only until the memory next grows. */
export class Heap {
    readonly #exports: HeapExports;
    #view: DataView;
    #cleanups: (() => void)[] = [];

    constructor(exports: HeapExports) {
        this.#exports = exports;
        this.#view = new DataView(exports.memory.buffer);
    }

    get buffer(): ArrayBuffer {
        return this.#exports.memory.buffer;
    }

    get view(): DataView {
        if (this.#view.buffer !== this.buffer) this.#view = new DataView(this.buffer);
        return this.#view;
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
        try {
            return work();
        } finally {
            while (this.#cleanups.length > outer) this.#cleanups.pop()?.();
        }
    }

    defer(cleanup: () => void): void {
        this.#cleanups.push(cleanup);
    }

    /** Zeroed memory that lasts until the scope ends. */
    borrow(size: number): number {
        const address = this.allocate(size);
        this.defer(() => this.free(address));
        return address;
    }
}
