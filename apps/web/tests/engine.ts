import { readFileSync } from "node:fs";
import { loadAshfall } from "../api/index.js";

/** The engine that the page runs. Tests start from the top of the checkout. */
export const wasm = readFileSync("build/web/ashfall.wasm");
export const ashfall = await loadAshfall(wasm);
