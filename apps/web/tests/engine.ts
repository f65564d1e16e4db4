import { readFileSync } from "node:fs";
import { loadAshfall } from "../api/index.js";

/** The package's engine. Tests start from the top of the checkout. */
export const wasm = readFileSync("build/wasm/ashfall.wasm");
export const ashfall = await loadAshfall(wasm);
