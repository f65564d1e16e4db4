// Each icon is one stroked path on a grid of 24. Tools find theirs by name.
const paths: Record<string, string | undefined> = {
    brush: "M20 4c-3 1-8 6-10 9l2 2c3-2 7-8 8-11zM8 15c-3 0-2 4-5 5 4 1 7 0 7-3z",
    erase: "M9 20h11M9 20l-5-5L14 5l7 7-8 8M8 11l7 7",
    line: "M6.5 17.5l11-11M3 19a2 2 0 104 0 2 2 0 10-4 0M17 5a2 2 0 104 0 2 2 0 10-4 0",
    rectangle: "M4 6h16v12H4z",
    fill: "M8 3l9 9-7 7-7-7 7-7M3 12h14M20 15c-1 2-2 3-2 4a2 2 0 004 0c0-1-1-2-2-4z",
    picker: "M12 6l6 6M14 8l4-4a1.5 1.5 0 012 2l-4 4M13 7l-8 8-1 5 5-1 8-8",
    ignite: "M12 3c1 4 7 6 7 12a7 6.5 0 01-14 0c0-2 1-4 3-5 0 2 1 3 2 3 1-3 0-7 2-10z",
    tap: "M3 8h10a6 6 0 016 6h-4a2 2 0 00-2-2H3M9 8V4M6 4h6M17 18v3",
    grab: "M8 13V6a1.5 1.5 0 013 0v5V4.5a1.5 1.5 0 013 0V11 6a1.5 1.5 0 013 0v6-3a1.5 1.5 0 013 0v6c0 4-3 6-6 6s-5-1-7-4l-3-4c1-2 3-1 4 1",
    heat: "M8 14V5a2 2 0 014 0v9a4 4 0 11-4 0zM10 17V9M16 7h6M19 4v6",
    cool: "M12 3v18M4 7.5l16 9M4 16.5l16-9M9.5 4l2.5 2.5L14.5 4M9.5 20l2.5-2.5 2.5 2.5",
    blast: "M12 2l2 6 6-4-3 6 5 3-6 1 2 7-6-5-4 5v-6l-6-1 5-4-3-5 6 2z",
    fan: "M3 9h10a3 3 0 10-3-3M3 13h15a3 3 0 11-3 3M3 17h7",
    lamp: "M9.5 16.5L9 14.7a6 6 0 116 0l-.5 1.8zM10 20h4",
    stir: "M13 12a2 2 0 01-4 0 3.5 3.5 0 017 0 5.5 5.5 0 01-11 0 7.7 7.7 0 1115.2 2M17.3 11.5l2.9 3 2.6-3.3",
    select: "M4 8V4h4M16 4h4v4M20 16v4h-4M8 20H4v-4M11 4h2M11 20h2M4 11v2M20 11v2",
    joint: "M9 8a3 3 0 106 0 3 3 0 10-6 0M12 8v.01M10 10.5L4 20M14 10.5l6 9.5",
    wire: "M2 7a2 2 0 104 0 2 2 0 10-4 0M6 7h6v10h6a2 2 0 104 0 2 2 0 10-4 0",
    spell: "M4 20L15 9M16 3v2M21 8h-2M20 4l-1.5 1.5M11.5 4.5l1 1M19.5 12.5l-1-1",
    newWorld: "M4 4h16v16H4zM8 12h8M12 8v8",
    share: "M12 15V3M8 7l4-4 4 4M8 11H5v10h14V11h-3",
    edit: "M9 3h6M10 3v6L4 19l1 2h14l1-2-6-10V3M7 15h10",
    pause: "M8 5v14M16 5v14",
    play: "M7 4l13 8-13 8z",
    step: "M5 5l10 7-10 7zM19 5v14",
    undo: "M9 14L4 9l5-5M4 9h10a5.5 5.5 0 010 11h-3",
    redo: "M15 14l5-5-5-5M20 9H10a5.5 5.5 0 000 11h3",
    restart: "M4 4v5h5M4.5 9A8 8 0 114 13",
    clear: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5",
    gallery: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z",
    worlds: "M3 9h18v11H3zM6 5h12M3 18l6-5 4 4 3-2 5 4",
    menu: "M4 7h16M4 12h16M4 17h16",
    close: "M6 6l12 12M18 6L6 18",
    minus: "M6 12h12",
    plus: "M6 12h12M12 6v12",
    fullScreen: "M4 9V4h5M20 9V4h-5M4 15v5h5M20 15v5h-5",
    search: "M4 11a7 7 0 1014 0 7 7 0 10-14 0M16 16l5 5",
    help: "M3 12a9 9 0 1018 0 9 9 0 10-18 0M9.5 9.5a2.5 2.5 0 115 0c0 2-2.5 2-2.5 4M12 17v.01",
    open: "M3 19V5h6l2 3h8v3M3 19l3-8h16l-3 8z",
    save: "M12 4v11M7 10l5 5 5-5M4 20h16",
    picture: "M3 5h18v14H3zM3 16l5-5 5 5 3-3 5 5M16 9v.01",
    replay: "M3 5h18v14H3zM10 9l5 3-5 3z",
    heart: "M12 20C1 12 3 5 8 5c2 0 3 1 4 3 1-2 2-3 4-3 5 0 7 7-4 15z",
    left: "M15 5l-7 7 7 7",
    right: "M9 5l7 7-7 7",
    up: "M5 15l7-7 7 7",
    down: "M5 9l7 7 7-7",
};

const SVG = "http://www.w3.org/2000/svg";

export function icon(name: string): SVGElement {
    const [svg, path] = [
        document.createElementNS(SVG, "svg"),
        document.createElementNS(SVG, "path"),
    ];
    path.setAttribute("d", paths[name] ?? "M7 12a5 5 0 1010 0 5 5 0 10-10 0");
    svg.setAttribute("viewBox", "0 0 24 24");
    svg.setAttribute("class", `icon icon-${name}`);
    svg.ariaHidden = "true";
    svg.append(path);
    return svg;
}

export function addIcons(): void {
    for (const element of document.querySelectorAll<HTMLElement>("[data-icon]"))
        element.prepend(...(element.dataset["icon"] ?? "").split(" ").map(icon));
}
