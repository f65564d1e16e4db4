// A strip that scrolls shows an arrow at each end that has more, and a tap on that scrolls there.

export function markOverflow(strip: HTMLElement): void {
    const mark = (): void => {
        const before = strip.scrollLeft + strip.scrollTop;
        const hidden =
            strip.scrollWidth - strip.clientWidth + strip.scrollHeight - strip.clientHeight;
        strip.classList.toggle("more-before", before > 8);
        strip.classList.toggle("more-after", hidden - before > 8);
    };
    strip.onscroll = mark;
    const observer = new ResizeObserver(mark);
    for (const each of [strip, ...strip.children]) observer.observe(each);

    // The arrows are pseudo-elements, so their clicks have the strip as their target.
    strip.onclick = ({ target, offsetX, offsetY }) => {
        if (target !== strip) return;
        const page = (at: number, size: number): number => size * (at < size / 2 ? -0.7 : 0.7);
        const [left, top] = [page(offsetX, strip.clientWidth), page(offsetY, strip.clientHeight)];
        strip.scrollBy({ left, top, behavior: "smooth" });
    };
}
