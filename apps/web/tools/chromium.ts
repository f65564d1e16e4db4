import { execFileSync } from "node:child_process";
import process from "node:process";
import type { Browser } from "playwright-core";
import { chromium } from "playwright-core";

/** Starts the browser that CHROMIUM names, or else the chromium on the path. */
export function launch(): Promise<Browser> {
    const find = (): string => execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
    return chromium.launch({
        executablePath: process.env["CHROMIUM"] ?? find(),
        args: ["--disable-gpu", "--disable-quic"],
    });
}
