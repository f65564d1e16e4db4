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

/** Every movement since the last event. A page from plain HTTP gets only the last of each frame. */
function movements(event: PointerEvent): PointerEvent[] {
    const all = isSecureContext && "getCoalescedEvents" in event ? event.getCoalescedEvents() : [];
    return [...all.slice(0, -1), event];
}

/** Only a press that begins on the world counts, since the end of any other may never arrive. */
function listenToMouse(box: Sandbox, surface: HTMLElement): void {
    let isPressed = false;
    const pass = (event: PointerEvent): void => {
        if (event.pointerType === "touch") return;
        if (event.type === "pointerdown") surface.setPointerCapture(event.pointerId);
        isPressed = event.type === "pointerdown" || (isPressed && event.buttons !== 0);
        for (const each of movements(event))
            box.pointer(...placeOf(each), isPressed ? each.buttons : 0, each);
    };
    surface.onpointerdown = surface.onpointermove = surface.onpointerup = pass;
    surface.onpointerleave = (event) => {
        if (event.pointerType !== "touch") box.pointerLeave();
    };
    surface.onpointercancel = () => (isPressed = false);
    surface.onmousedown = (event) => event.button !== 1; // The middle button would scroll.
}

/** A finger that lands on a floating button is for that button, unless it is one of a pinch. */
function listenToFingers(box: Sandbox, surface: HTMLElement): void {
    const stage = element("stage");
    const fingers = new Map<number, PointerEvent>();
    let isForTheWorld = false;
    const pass = (id: number, event: PointerEvent): void => {
        if (isForTheWorld) box.touch(id, ...placeOf(event), event.type !== "pointerup");
    };
    stage.onpointerdown = (event) => {
        if (event.pointerType !== "touch") return;
        if (event.isPrimary) fingers.clear();
        fingers.set(event.pointerId, event);
        isForTheWorld = fingers.size > 1 || event.target === surface;
        for (const [id, last] of fingers) pass(id, last);
    };
    stage.onpointermove = stage.onpointerup = (event) => {
        if (!fingers.has(event.pointerId)) return;
        for (const each of movements(event)) pass(event.pointerId, each);
        if (event.type === "pointerup") fingers.delete(event.pointerId);
        else fingers.set(event.pointerId, event);
    };
    stage.onpointercancel = () => {
        fingers.clear();
        box.releaseInput();
    };
    stage.oncontextmenu = () => false;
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
    return target instanceof Element && target.matches("[type=text], [type=search], textarea");
}

function isForThePage({ target, key }: KeyboardEvent): boolean {
    if (key === "Tab" || takesText(target) || document.querySelector("dialog[open]")) return true;
    return CONTROL_KEYS.test(key) && !!document.activeElement?.matches("button, input, select");
}

function listenToKeys(box: Sandbox): void {
    addEventListener("keydown", (event) => {
        // Ctrl+V may also have a file to paste.
        const pastes = event.key === "v" && (event.ctrlKey || event.metaKey);
        if (!isForThePage(event) && box.key(event.key, true, event) && !pastes)
            event.preventDefault();
    });
    addEventListener("keyup", (event) => box.key(event.key, false, event));
    addEventListener("blur", () => box.releaseInput());
}

function listenToPad(box: Sandbox): void {
    const toggle = element("show-pad");
    toggle.onclick = () => (toggle.ariaPressed = String(document.body.classList.toggle("walking")));
    element("pad").oncontextmenu = () => false;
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
            (event.target as Element).releasePointerCapture(event.pointerId);
            hold(true);
        };
        button.onpointerenter = (event) => hold(event.buttons !== 0);
        button.onpointerup = button.onpointerleave = () => hold(false);
        button.onkeydown = button.onkeyup = onKey;
    }
}

/** After a click on a control, Space and the arrows are for the game again. Tab keeps them. */
function returnFocusAfterClicks(surface: HTMLElement): void {
    const { classList } = document.body;
    addEventListener("pointerdown", () => classList.add("pointing"), true);
    const giveBack = ({ type, target }: Event): void => {
        const isChoosing = type === "click" && target instanceof HTMLSelectElement;
        if (!classList.contains("pointing") || isChoosing || takesText(document.activeElement))
            return;
        surface.focus({ preventScroll: true });
    };
    const onKey = (event: KeyboardEvent): void => {
        if (event.key === "Tab") classList.remove("pointing");
        // A list that is closed with nothing new chosen sends no event, and keeps the focus.
        if (event.key === " " && event.target instanceof HTMLSelectElement) giveBack(event);
    };
    addEventListener("keydown", onKey, true);
    for (const type of ["click", "change", "close"]) addEventListener(type, giveBack, true);
}

export function listenToInput(box: Sandbox): void {
    const surface = element("marks");
    box.set("touchScreen", matchMedia("(pointer: coarse)").matches);
    listenToMouse(box, surface);
    listenToFingers(box, surface);
    listenToWheel(box, element("stage"));
    listenToKeys(box);
    listenToPad(box);
    returnFocusAfterClicks(surface);
}
