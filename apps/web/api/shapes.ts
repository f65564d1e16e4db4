import { refuse } from "./error.js";
import type { Options } from "./marshal.js";
import type * as native from "./native.js";

/** A set of cells. Fractions are rounded down. */
export type Shape = Options<native.Shape>;

export function rect(x: number, y: number, width: number, height: number): Shape {
    return { kind: "rect", x, y, width, height };
}

/** Radius 0 is one cell. */
export function circle(x: number, y: number, radius: number): Shape {
    return { kind: "circle", x, y, radius };
}

/** Radius 0 is one cell thick, and nothing leaks through it even on a diagonal. */
export function line(x: number, y: number, endX: number, endY: number, radius = 0): Shape {
    return { kind: "line", x, y, endX, endY, radius };
}

/** A material for each cell, row after row. NO_MATERIAL leaves a cell as it is. */
export function stamp(
    x: number,
    y: number,
    width: number,
    height: number,
    cells: Uint16Array,
): Shape {
    return { kind: "stamp", x, y, width, height, cells };
}

/** How many items an array with these sizes has. */
export function items(...sizes: (number | undefined)[]): number {
    const product = (all: number, size = 0): number =>
        size >= 0 ? all * Math.floor(size) : refuse(`a size is ${size}, but must be 0 or more`);
    return sizes.reduce<number>(product, 1);
}

/** C cannot see an array's length, so it is checked here. */
export function checkArray(name: string, array: unknown, needed: number): void {
    if (array === null) return;
    if (!ArrayBuffer.isView(array)) refuse(`${name} must be a typed array`);
    if (array.byteLength < needed)
        refuse(`${name} has ${array.byteLength} bytes, but needs ${needed}`);
}

/** The same for a struct's field, which may also be left out. */
export function checkSize(name: string, array: unknown, area: Shape, bytesEach: number): void {
    if (ArrayBuffer.isView(array))
        checkArray(name, array, items(area.width, area.height) * bytesEach);
}

export function checked(shape: Shape): Shape {
    checkSize("cells", shape.cells, shape, Uint16Array.BYTES_PER_ELEMENT);
    return shape;
}
