// Drives a stock Firefox through Marionette, its own form of WebDriver. Playwright needs a patched one.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import type { Socket } from "node:net";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import process from "node:process";
import { setTimeout } from "node:timers/promises";

export interface Firefox {
    /** Runs a command such as "Navigate", and returns its value. */
    send: (command: string, parameters?: object) => Promise<unknown>;
    close: () => Promise<void>;
}

type Reply = [
    kind: number,
    id: number,
    error: { message: string } | null,
    result: { value?: unknown } | null,
];

const PREFERENCES = {
    "marionette.port": 0, // A free one, which it writes into the profile.
    "network.dns.disabled": true, // So that it cannot reach any service of its own.
    "dom.w3c_touch_events.enabled": 1,
    "ui.allPointerCapabilities": 7, // A touch screen and a mouse.
    "ui.prefersReducedMotion": 1,
};

/** Each message is its length in bytes, a colon, and JSON. */
async function* messages(socket: Socket): AsyncGenerator<Reply, void> {
    let unread = Buffer.alloc(0);
    for await (const chunk of socket) {
        unread = Buffer.concat([unread, chunk as Buffer]);
        for (let start; (start = unread.indexOf(":") + 1);) {
            const end = start + Number(unread.toString("utf8", 0, start - 1));
            if (end > unread.length) break;
            yield JSON.parse(unread.toString("utf8", start, end)) as Reply;
            unread = unread.subarray(end);
        }
    }
}

async function portOf(profile: string): Promise<number> {
    const file = join(profile, "MarionetteActivePort");
    for (const deadline = Date.now() + 90_000; Date.now() < deadline; await setTimeout(50)) {
        const port = existsSync(file) && Number(readFileSync(file, "utf8"));
        if (port) return port;
    }
    throw new Error("Firefox did not start");
}

/** Starts the browser that FIREFOX names, or else firefox-esr. Await each command before the next. */
export async function launchFirefox(): Promise<Firefox> {
    const profile = mkdtempSync(join(tmpdir(), "ashfall-firefox-"));
    const lines = Object.entries(PREFERENCES).map(([key, to]) => `user_pref("${key}", ${to});\n`);
    writeFileSync(join(profile, "user.js"), lines.join(""));
    const options = ["--headless", "--marionette", "--no-remote", "--profile", profile];
    const child = spawn(process.env["FIREFOX"] ?? "firefox-esr", options, { stdio: "ignore" });
    const ended = once(child, "exit");
    process.once("exit", () => child.kill());

    const socket = connect(await portOf(profile), "127.0.0.1");
    const replies = messages(socket);
    await replies.next(); // Its greeting.
    const send = async (command: string, parameters = {}): Promise<unknown> => {
        const text = JSON.stringify([0, 1, `WebDriver:${command}`, parameters]);
        socket.write(`${Buffer.byteLength(text)}:${text}`);
        const { value: reply } = await replies.next();
        if (!reply || reply[2]) throw new Error(`${command}: ${reply?.[2]?.message ?? "no reply"}`);
        return reply[3]?.value;
    };
    await send("NewSession");
    const close = async (): Promise<void> => {
        socket.destroy();
        child.kill();
        await ended;
        rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
    };
    return { send, close };
}
