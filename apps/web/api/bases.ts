// What the generated methods build on.
import type { MaterialRef, Options } from "./marshal.js";
import { enumeration, merge } from "./marshal.js";
import { refuse } from "./error.js";
import * as native from "./native.js";
import { Owned } from "./runtime.js";
import type { World } from "./world.js";

const PHASES = enumeration({
    air: native.MATCH_AIR,
    gas: native.MATCH_GAS,
    liquid: native.MATCH_LIQUID,
    powder: native.MATCH_POWDER,
    terrain: native.MATCH_TERRAIN,
    bodies: native.MATCH_BODIES,
    characters: native.MATCH_CHARACTERS,
});

/** Which cells count. A cell must pass every part. Without `phases`, it may be any matter. */
export interface Filter extends Options<
    Omit<native.Filter, "phases" | "materials" | "materialCount">
> {
    phases?: (keyof typeof PHASES.values)[];
    materials?: MaterialRef[];
}

export abstract class WorldBase extends Owned<"world"> {
    readonly #table = this.c.worldGetDef(this.handle).materials;
    /** The names of its materials, which never change. */
    protected readonly names = Array.from({ length: this.c.materialsCount(this.#table) }, (_, id) =>
        this.c.materialsName(this.#table, id),
    );
    readonly #ids = new Map(this.names.map((name, id) => [name, id]));

    protected abstract get world(): World;

    /** The number of a material, or of a tag as in "any metal". It throws if there is none. */
    material(material: MaterialRef): number {
        if (typeof material === "number") return material;
        return this.#ids.get(material) ?? this.runtime.findMaterial(this.handle, material);
    }

    protected countsByName(count: (counts: BigInt64Array) => number): Map<string, number> {
        const counts = new BigInt64Array(this.names.length);
        if (count(counts) < 0) refuse("an argument makes no sense");
        return new Map(this.names.map((name, id) => [name, Number(counts[id])]));
    }

    protected filter(filter: Filter | undefined): native.Filter | null {
        if (!filter) return null;
        const { phases, materials, ...rest } = filter;
        const bits =
            phases?.reduce((all, phase) => all | PHASES.number(phase, "a phase"), 0) ??
            native.MATCH_MATTER;
        const ids = materials && Uint16Array.from(materials, (each) => this.material(each));
        return merge(this.c.defaultFilter(bits), {
            ...rest,
            materials: ids,
            materialCount: ids?.length,
        });
    }
}

/** A handle of something in a world. Once that is gone, `info` is undefined and other calls throw. */
export abstract class Actor {
    constructor(
        protected readonly c: native.Functions,
        readonly world: World,
        /** Its handle, as events give it. */
        readonly id: number,
    ) {}

    abstract get info(): object | undefined;
}

export function withHandle<T extends { handle: number }>(info: T): T | undefined {
    return info.handle ? info : undefined;
}

export function existing<T extends Actor>(actor: T): T | undefined {
    return actor.info && actor;
}
