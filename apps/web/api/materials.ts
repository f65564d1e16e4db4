import { refuse } from "./error.js";
import type { Handle } from "./marshal.js";
import { utf8 } from "./marshal.js";
import type { MaterialInfo } from "./native.js";
import { NO_MATERIAL } from "./native.js";
import type { Picture } from "./picture.js";
import type { Runtime } from "./runtime.js";
import { Owned } from "./runtime.js";
import { checkSize } from "./shapes.js";

export interface Material extends MaterialInfo {
    /** Its number in the table. */
    id: number;
    /** How it burns, quenches, corrodes, ends and reacts: a line for each fact. */
    description: string;
}

export function listMaterials(runtime: Runtime, table: Handle<"materials">): Material[] {
    const { c } = runtime;
    return Array.from({ length: c.materialsCount(table) }, (_, id) => {
        const info = c.materialsInfo(table, id);
        const description = runtime.text((to, size) => c.materialsDescribe(table, id, to, size));
        return { ...info, colors: info.colors.slice(0, info.colorCount), id, description };
    });
}

/** A table of materials, which starts as the built-in one. */
export class Materials extends Owned<"materials"> {
    /** Adds the materials of a YAML file. On failure the table is as it was. */
    add(yaml: string | Uint8Array, fileName?: string): this {
        const bytes = utf8(yaml);
        this.c.materialsAddText(this.handle, bytes, bytes.length, fileName ?? null);
        return this;
    }

    /** Gives a solid a picture that tiles its terrain. null takes it away. */
    setTexture(name: string, picture: Picture | null): this {
        const { data = null, width = 0, height = 0 } = picture ?? {};
        checkSize("the texture", data, { width, height }, 4);
        const material = this.c.materialsFind(this.handle, name);
        if (material === NO_MATERIAL) refuse(`there is no material "${name}"`);
        this.c.materialsSetTexture(this.handle, material, width, height, data);
        return this;
    }

    list(): Material[] {
        return listMaterials(this.runtime, this.handle);
    }

    protected release(): void {
        this.c.materialsDestroy(this.handle);
    }
}
