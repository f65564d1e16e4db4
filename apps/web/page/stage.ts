// Shows the sandbox's picture and marks.
//
// The cells are enlarged by a whole number with no smoothing, and the browser stretches that by the
// little that is left. So cells are sharp and all the same size, at any zoom and pixel ratio.
import type { Mark, Sandbox } from "../api/index.js";
import { byId, contextOf, element, make, putPicture, update } from "./dom.js";

function drawMark(context: CanvasRenderingContext2D, { kind, x0, y0, x1, y1, color }: Mark): void {
    context.fillStyle = context.strokeStyle = `#${color.toString(16).padStart(8, "0")}`;
    if (kind === "box") return context.fillRect(x0, y0, x1 - x0, y1 - y0);
    context.beginPath();
    if (kind === "ring") {
        context.arc((x0 + x1) / 2, (y0 + y1) / 2, Math.abs(x1 - x0) / 2, 0, 2 * Math.PI);
    } else {
        context.moveTo(x0, y0);
        context.lineTo(x1, y1);
    }
    context.stroke();
}

export class Stage {
    readonly #cells = make("canvas");
    readonly #picture = byId("picture", HTMLCanvasElement);
    readonly #marks = byId("marks", HTMLCanvasElement);
    #shownMarks = "";
    #shownPlace = "";

    constructor(
        private readonly box: Sandbox,
        wake: () => void,
    ) {
        const resize = (): void => {
            this.#resize();
            wake();
        };
        // Moving to another screen changes the pixel ratio, and not the size.
        const watchRatio = (): void => {
            const ratio = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
            ratio.addEventListener("change", watchRatio, { once: true });
            resize();
        };
        new ResizeObserver(resize).observe(element("stage"));
        watchRatio();
    }

    show(isNewPicture: boolean): void {
        const hasMoved = this.#place();
        if (isNewPicture || hasMoved) this.#showPicture(hasMoved);
        this.#showMarks();
    }

    #resize(): void {
        const { width, height } = element("stage").getBoundingClientRect();
        this.box.resize(width, height, devicePixelRatio);
        this.#marks.width = Math.round(width * devicePixelRatio);
        this.#marks.height = Math.round(height * devicePixelRatio);
        this.#shownMarks = this.#shownPlace = "";
    }

    #place(): boolean {
        const values = ["placeX", "placeY", "placeWidth", "placeHeight"] as const;
        const place = values.map((value) => `${this.box.get(value)}px`);
        if (place.join() === this.#shownPlace) return false;
        this.#shownPlace = place.join();
        const [left, top, width, height] = place;
        Object.assign(this.#picture.style, { left, top, width, height });
        return true;
    }

    #showPicture(all: boolean): void {
        const cells = this.box.picture();
        if (!cells.width || !cells.height) return;
        const isResized = cells.width !== this.#cells.width || cells.height !== this.#cells.height;
        const part =
            all || isResized
                ? { x: 0, y: 0, width: cells.width, height: cells.height }
                : this.box.changed();
        putPicture(this.#cells, cells, part);
        const pixelsPerCell = (this.box.get("placeWidth") * devicePixelRatio) / cells.width;
        const factor = Math.max(1, Math.round(pixelsPerCell));
        update(this.#picture, "width", cells.width * factor);
        update(this.#picture, "height", cells.height * factor);
        const context = contextOf(this.#picture, false);
        const place = [part.x, part.y, part.width, part.height] as const;
        context.imageSmoothingEnabled = false;
        context.setTransform(factor, 0, 0, factor, 0, 0);
        context.drawImage(this.#cells, ...place, ...place);
    }

    #showMarks(): void {
        const marks = this.box.marks();
        const summary = JSON.stringify(marks);
        if (summary === this.#shownMarks) return;
        this.#shownMarks = summary;
        const context = contextOf(this.#marks);
        context.resetTransform();
        context.clearRect(0, 0, this.#marks.width, this.#marks.height);
        context.scale(devicePixelRatio, devicePixelRatio);
        context.lineWidth = 1.25;
        context.lineCap = "round";
        for (const mark of marks) drawMark(context, mark);
    }
}
