import type { Heap } from "./heap.js";

/**
 * RGBA pixels, as `new ImageData(data, width, height)` takes them. `data` is a view of the engine's
 * memory and not a copy: use it before the next call to the engine, or keep `data.slice()`.
 */
export interface Picture {
    data: Uint8ClampedArray<ArrayBuffer>;
    width: number;
    height: number;
}

export function pictureAt(heap: Heap, address: number, width: number, height: number): Picture {
    return { data: new Uint8ClampedArray(heap.buffer, address, width * height * 4), width, height };
}

/** A reusable pixel buffer in the engine's memory, which grows as needed. */
export class PixelBuffer {
    #address = 0;
    #capacity = 0;

    constructor(private readonly heap: Heap) {}

    paint(width: number, height: number, paint: (pixels: number, stride: number) => void): Picture {
        const size = Math.max(1, width * height * 4);
        if (size > this.#capacity) {
            this.release();
            this.#address = this.heap.allocate(size);
            this.#capacity = size;
        }
        paint(this.#address, width * 4);
        return pictureAt(this.heap, this.#address, width, height);
    }

    release(): void {
        this.heap.free(this.#address);
        this.#address = this.#capacity = 0;
    }
}
