// A mouse, fingers and keys that work the same in Chromium and in Firefox. The events are the
// browser's own, on a screen of 1280×800 that can also be touched.
import type { TestContext } from "node:test";
import { launchFirefox } from "../tools/firefox.js";
import type { Point } from "./player.js";
import { Player, site } from "./player.js";

export type Phase = "down" | "move" | "up";

export interface Hands {
    visit(): Promise<unknown>;
    /** Runs a function in the page. */
    run<A, R>(script: (argument: A) => R | Promise<R>, argument: A): Promise<R>;
    mouse(phase: Phase, at: Point): Promise<unknown>;
    finger(id: number, phase: Phase, at: Point): Promise<unknown>;
    wheel(at: Point, pixels: number): Promise<unknown>;
    key(name: string, down: boolean): Promise<unknown>;
}

export async function inChromium(t: TestContext): Promise<Hands> {
    const viewport = { width: 1280, height: 800 };
    const { page } = await Player.arrive(t, { viewport, hasTouch: true });
    const session = await page.context().newCDPSession(page);
    const fingers = new Map<number, { id: number; x: number; y: number }>();
    const types = { down: "touchStart", move: "touchMove", up: "touchEnd" } as const;
    return {
        visit: () => page.goto(site),
        run: (script, argument) => page.evaluate(script as () => never, argument),
        mouse: async (phase, at) => {
            await page.mouse.move(...at);
            if (phase !== "move") await page.mouse[phase]();
        },
        finger: async (id, phase, [x, y]) => {
            fingers.set(id, { id, x, y });
            const touchPoints = phase === "up" ? [{ id, x, y }] : [...fingers.values()];
            if (phase === "up") fingers.delete(id);
            await session.send("Input.dispatchTouchEvent", { type: types[phase], touchPoints });
        },
        wheel: (at, pixels) => page.mouse.move(...at).then(() => page.mouse.wheel(0, pixels)),
        key: (name, down) => page.keyboard[down ? "down" : "up"](name),
    };
}

/** WebDriver's codes for the keys that type nothing. */
const KEYS: Record<string, string | undefined> = {
    Tab: "\uE004",
    Shift: "\uE008",
    Enter: "\uE006",
    Control: "\uE009",
    Escape: "\uE00C",
    ArrowRight: "\uE014",
};

export async function inFirefox(t: TestContext): Promise<Hands> {
    const { send, close } = await launchFirefox();
    t.after(close);
    const act = (source: object, ...actions: object[]): Promise<unknown> =>
        send("PerformActions", { actions: [{ ...source, actions }] });
    const whole = ([x, y]: Point): object => ({ x: Math.round(x), y: Math.round(y) });
    const point = (pointerType: string, id: number, phase: Phase, at: Point): Promise<unknown> =>
        act(
            { type: "pointer", id: `${pointerType}${id}`, parameters: { pointerType } },
            { type: "pointerMove", ...whole(at) },
            ...(phase === "move"
                ? []
                : [{ type: phase === "up" ? "pointerUp" : "pointerDown", button: 0 }]),
        );
    const hands: Hands = {
        visit: () => send("Navigate", { url: site.replace("localhost", "127.0.0.1") }),
        run: (script, argument) =>
            send("ExecuteScript", {
                script: `return (${String(script)})(...arguments)`,
                args: [argument],
            }) as Promise<never>,
        mouse: (phase, at) => point("mouse", 0, phase, at),
        finger: (id, phase, at) => point("touch", id, phase, at),
        wheel: (at, deltaY) =>
            act(
                { type: "wheel", id: "wheel" },
                { type: "scroll", ...whole(at), deltaX: 0, deltaY },
            ),
        key: (name, down) =>
            act(
                { type: "key", id: "keys" },
                { type: down ? "keyDown" : "keyUp", value: KEYS[name] ?? name },
            ),
    };
    await send("SetWindowRect", { width: 1280, height: 885 }); // With its own bars.
    await hands.visit();
    return hands;
}
