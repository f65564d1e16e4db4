// Where the engine's WebAssembly is by default. In the npm package, tools/package.ts replaces this
// module by one that holds the bytes.
export const wasm: URL | BufferSource = new URL("./ashfall.wasm", import.meta.url);
