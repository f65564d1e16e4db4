// Hands the mouse, fingers and keys to the sandbox, which decides what they do.
import type { Sandbox } from "../api/index.js";
import { element, tagged } from "./dom.js";

/** What a wheel event counts in, to a notch: pixels, lines or pages. */
const NOTCH = [100, 3, 1];

/** The keys that a focused control needs for itself. */
const CONTROL_KEYS = /^( |Enter|Arrow.*|Home|End|Page.*)$/;

function placeOf(event: { clientX: number; clientY: number }): [number, number] {
    const { left, top } = element("stage").getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
}

function listenToPointers(box: Sandbox, surface: HTMLElement): void {
    const pass = (event: PointerEvent): void => {
        const isDown = event.type === "pointerdown" || event.type === "pointermove";
        if (event.pointerType === "touch") box.touch(event.pointerId, ...placeOf(event), isDown);
        else box.pointer(...placeOf(event), event.buttons, event);
    };
    surface.onpointerdown = (event) => {
        surface.setPointerCapture(event.pointerId);
        pass(event);
    };
    surface.onpointermove = (event) => {
        // A page from plain HTTP gets only the last movement of each frame.
        const all =
            isSecureContext && "getCoalescedEvents" in event ? event.getCoalescedEvents() : [];
        all.slice(0, -1).forEach(pass);
        pass(event);
    };
    surface.onpointerup = pass;
    surface.onpointercancel = () => box.releaseInput();
    surface.onpointerleave = (event) => {
        if (event.pointerType !== "touch") box.pointerLeave();
    };
    surface.onmousedown = (event) => event.button !== 1; // The middle button would scroll.
    element("stage").oncontextmenu = () => false;
}

function listenToWheel(box: Sandbox, surface: HTMLElement): void {
    const onWheel = (event: WheelEvent): void => {
        event.preventDefault();
        const notch = NOTCH[event.deltaMode] ?? 1;
        // A trackpad's pinch arrives as Ctrl with a wheel that turns a few pixels at a time.
        const isPinch = event.ctrlKey && event.deltaMode === 0 && Math.abs(event.deltaY) < 40;
        if (isPinch) box.pinch(...placeOf(event), Math.exp(-event.deltaY / 100));
        else box.wheel(event.deltaX / notch, event.deltaY / notch, event);
    };
    surface.addEventListener("wheel", onWheel, { passive: false });

    // Safari has events of its own for that. On a touch screen, the fingers already zoom.
    let scale = 1;
    const onGesture = (event: Event): void => {
        event.preventDefault();
        const gesture = event as MouseEvent & { scale: number };
        if (event.type === "gesturechange" && !navigator.maxTouchPoints)
            box.pinch(...placeOf(gesture), gesture.scale / scale);
        scale = gesture.scale;
    };
    surface.addEventListener("gesturestart", onGesture);
    surface.addEventListener("gesturechange", onGesture);
}

function takesText(target: EventTarget | null): boolean {
    return target instanceof Element && target.matches("[type=text], [type=search]");
}

function isForThePage({ target, key }: KeyboardEvent): boolean {
    if (key === "Tab" || takesText(target) || document.querySelector("dialog[open]")) return true;
    const isControl = target instanceof Element && target.matches("button, input, select");
    return isControl && CONTROL_KEYS.test(key);
}

function listenToKeys(box: Sandbox): void {
    addEventListener("keydown", (event) => {
        if (!isForThePage(event) && box.key(event.key, true, event)) event.preventDefault();
    });
    addEventListener("keyup", (event) => box.key(event.key, false, event));
    addEventListener("blur", () => box.releaseInput());
}

function listenToPad(box: Sandbox): void {
    for (const [button, key] of tagged("key")) {
        const hold = (down: boolean): void => {
            button.classList.toggle("held", down);
            box.key(key, down);
        };
        const onKey = (event: KeyboardEvent): void => {
            if (event.key === " " || event.key === "Enter") hold(event.type === "keydown");
        };
        // With no capture, a thumb can slide from one button to the next.
        button.onpointerdown = (event) => {
            button.releasePointerCapture(event.pointerId);
            hold(true);
        };
        button.onpointerenter = (event) => hold(event.buttons !== 0);
        button.onpointerup = button.onpointerleave = () => hold(false);
        button.onkeydown = button.onkeyup = onKey;
    }
}

/** After a click on a control, Space and the arrows are for the game again. Tab keeps them. */
function returnFocusAfterClicks(surface: HTMLElement): void {
    let usesPointer = false;
    addEventListener("pointerdown", () => (usesPointer = true), true);
    addEventListener("keydown", () => (usesPointer = false), true);
    const giveBack = ({ type, target }: Event): void => {
        const isChoosing = type === "click" && target instanceof HTMLSelectElement;
        if (!usesPointer || isChoosing || takesText(document.activeElement)) return;
        surface.focus({ preventScroll: true });
    };
    for (const type of ["click", "change", "close"]) addEventListener(type, giveBack, true);
}

export function listenToInput(box: Sandbox): void {
    const surface = element("marks");
    box.set("touchScreen", matchMedia("(pointer: coarse)").matches);
    listenToPointers(box, surface);
    listenToWheel(box, surface);
    listenToKeys(box);
    listenToPad(box);
    returnFocusAfterClicks(surface);
}
