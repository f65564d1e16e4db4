import type { FireOptions } from "./fire.js";
import { Fire } from "./fire.js";
import { array, merge, utf8 } from "./marshal.js";
import { Materials } from "./materials.js";
import * as native from "./native.js";
import type { Runtime } from "./runtime.js";
import { instantiate } from "./runtime.js";
import { Sandbox } from "./sandbox.js";
import { Scene } from "./scene.js";
import type { WorldOptions } from "./world.js";
import { World } from "./world.js";

export interface SceneOptions {
    /** Stands for the file in errors. */
    fileName?: string;
    /** The images and material files that the scene names, by their paths in it. */
    files?: Record<string, string | Uint8Array>;
    /** What the scene's own materials are added to. */
    materials?: Materials;
}

/** An instance of the engine, with a memory of its own. */
export class Ashfall {
    /** Every function of the C library, for what the classes leave out. */
    readonly c: native.Functions;

    constructor(private readonly runtime: Runtime) {
        this.c = runtime.c;
    }

    get version(): string {
        return this.c.version();
    }

    /** 320×180 and walled, unless the options say otherwise. */
    createWorld({ materials, ...options }: WorldOptions = {}): World {
        const def = merge(this.c.defaultWorldDef(), options);
        def.materials = materials?.handleIn(this.runtime) ?? null;
        return new World(this.runtime, this.c.worldCreate(def));
    }

    /** From the bytes of an .ash file. */
    loadWorld(save: Uint8Array): World {
        return new World(this.runtime, this.c.worldLoad(save, save.length, null));
    }

    createMaterials(): Materials {
        return new Materials(this.runtime, this.c.materialsCreate(null));
    }

    /** From a scene file's YAML, or from a save. */
    loadScene(content: string | Uint8Array, options: SceneOptions = {}): Scene {
        const { c, heap } = this.runtime;
        const files = Object.entries(options.files ?? {}).map(([path, file]) => {
            const bytes = utf8(file);
            return { path, bytes, size: bytes.length };
        });
        return heap.scope(() => {
            const held = array(native.heldFile, files.length + 1).pass(heap, files, "files");
            const materials = options.materials?.handleIn(this.runtime);
            const def = { materials, files: c.heldFileReader(Number(held)) };
            const bytes = utf8(content);
            const scene = c.sceneLoadText(bytes, bytes.length, options.fileName ?? null, null, def);
            return new Scene(this.runtime, scene);
        });
    }

    builtinScenes(): native.BuiltinScene[] {
        return Array.from({ length: this.c.builtinSceneCount() }, (_, i) =>
            this.c.builtinSceneAt(i),
        );
    }

    /** A world that starts from the built-in scene with this name. */
    startScene(name: string, options: Omit<WorldOptions, "materials"> = {}): World {
        const scene = new Scene(this.runtime, this.c.sceneLoadBuiltin(name, null));
        try {
            return scene.start(options);
        } finally {
            scene.destroy();
        }
    }

    /** A cold 640×480 doom fire, unless the options say otherwise. */
    createFire(options: FireOptions = {}): Fire {
        return new Fire(this.runtime, this.c.fireCreate(merge(this.c.defaultFireDef(), options)));
    }

    /** The names of the fires' built-in palettes. */
    paletteNames(): string[] {
        const names: string[] = [];
        for (let name; (name = this.c.paletteName(names.length));) names.push(name);
        return names;
    }

    /** From a GIMP .gpl or Lospec .hex file. */
    parsePalette(content: string | Uint8Array, fileName = "palette"): native.Palette {
        const [palette, bytes] = [{}, utf8(content)];
        this.c.paletteParse(palette, bytes, bytes.length, fileName);
        return palette as native.Palette;
    }

    createSandbox(): Sandbox {
        return new Sandbox(this.runtime);
    }
}

/** Starts an engine, from the package's own WebAssembly or from an ashfall.wasm that is given. */
export async function loadAshfall(wasm?: URL | string | BufferSource): Promise<Ashfall> {
    wasm ??= (await import("./binary.js")).wasm;
    const signatures = { ...native.librarySignatures(), ...native.sandboxSignatures() };
    return new Ashfall(await instantiate(wasm, signatures));
}
