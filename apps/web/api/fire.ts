import type { Options } from "./marshal.js";
import type * as native from "./native.js";
import type { Picture } from "./picture.js";
import { PixelBuffer } from "./picture.js";
import { Owned } from "./runtime.js";
import { checkSize } from "./shapes.js";
import type { HostFields } from "./world.js";

export type FireOptions = Options<Omit<native.FireDef, HostFields>>;

/** One of the two classic fires: a grid of heat, shown through a palette. */
export class Fire extends Owned<"fire"> {
    readonly #pixels = new PixelBuffer(this.runtime.heap);
    readonly width = this.c.fireGetDef(this.handle).width;
    readonly height = this.c.fireGetDef(this.handle).height;

    /** Above 0 and up to 1. */
    get flameHeight(): number {
        return this.c.fireGetDef(this.handle).flameHeight;
    }

    set flameHeight(height: number) {
        this.c.fireSetFlameHeight(this.handle, height);
    }

    /** From -1 to 1. */
    get wind(): number {
        return this.c.fireGetDef(this.handle).wind;
    }

    set wind(wind: number) {
        this.c.fireSetWind(this.handle, wind);
    }

    step(frames = 1): void {
        for (let frame = 0; frame < frames; frame++) this.c.fireStep(this.handle);
    }

    /** Skips ahead to a fire that is fully burning. */
    settle(): void {
        this.c.fireSettle(this.handle);
    }

    setSource(on: boolean): void {
        this.c.fireSetSource(this.handle, on);
    }

    /** Makes text the source. */
    setText(text: string): void {
        this.c.fireSetText(this.handle, text);
    }

    /** Makes a shape the source: a byte of fuel for each pixel. null brings back the bottom edge. */
    setMask(mask: Uint8Array | null, width = this.width, height = this.height): void {
        checkSize("the mask", mask, { width, height }, 1);
        this.c.fireSetMask(this.handle, mask, width, height, width);
    }

    /** A palette, or the name of a built-in one. null brings back the fire's own. */
    setPalette(palette: string | native.Palette | null): void {
        const named = {};
        if (typeof palette === "string") this.c.paletteNamed(named, palette);
        this.c.fireSetPalette(this.handle, typeof palette === "string" ? named : palette);
    }

    /** A byte for each pixel. */
    heat(): Uint8Array {
        const heat = new Uint8Array(this.width * this.height);
        this.c.fireReadHeat(this.handle, heat, this.width);
        return heat;
    }

    paint(background: native.FireBackground = "opaque"): Picture {
        const { handle } = this;
        return this.#pixels.paint(this.width, this.height, (address, stride) =>
            this.c.firePaint(handle, background, address, stride),
        );
    }

    protected release(): void {
        this.#pixels.release();
        this.c.fireDestroy(this.handle);
    }
}
