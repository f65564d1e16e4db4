// Words for a fire to burn. What its own font lacks is drawn with the browser's.
import type { Sandbox } from "../api/index.js";
import { contextOf, make } from "./dom.js";

const SIZE = 128; // Of the font, in pixels.
const PITCH = 1.4 * SIZE;
const LONGEST_LINE = 12 * SIZE;

/** Breaks between words, which in Chinese or Thai have no spaces. */
function wrap(text: string, widthOf: (line: string) => number): string[] {
    const limit = widthOf(text) / Math.ceil(widthOf(text) / LONGEST_LINE);
    const lines: string[] = [];
    let line = "";
    for (const { segment, isWordLike } of new Intl.Segmenter([], { granularity: "word" }).segment(
        text,
    )) {
        if (isWordLike && line && widthOf(line + segment) > limit + 2 * SIZE) {
            lines.push(line.trim());
            line = "";
        }
        line += segment;
    }
    return [...lines, line];
}

export function burnWords(box: Sandbox, words: string): void {
    const text = words.trim();
    if (/^[ -~]*$/.test(text)) return box.setText("fireText", text);

    const canvas = make("canvas");
    const context = contextOf(canvas);
    const font = `bold ${String(SIZE)}px system-ui, sans-serif`;
    context.font = font;
    const widthOf = (line: string): number => context.measureText(line).width;
    const lines = wrap(text, widthOf);
    const width = (canvas.width = Math.ceil(Math.max(...lines.map(widthOf)) + SIZE));
    const height = (canvas.height = Math.ceil((lines.length + 1) * PITCH));
    // Sizing the canvas has reset its font.
    Object.assign(context, { font, textAlign: "center", textBaseline: "middle" });
    lines.forEach((line, row) => context.fillText(line, width / 2, (row + 1) * PITCH));
    const { data } = context.getImageData(0, 0, width, height);
    box.setFireMask(new Uint8Array(data.filter((_, at) => at % 4 === 3).buffer), width, height);
}
