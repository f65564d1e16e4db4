import type { BodyCopy, Place } from "./actors.js";
import { Body, bodyTraits, Character, Joint } from "./actors.js";
import { refuse } from "./error.js";
import type { Options } from "./marshal.js";
import { enumeration, i64, merge } from "./marshal.js";
import type { Material, Materials } from "./materials.js";
import { listMaterials } from "./materials.js";
import * as native from "./native.js";
import type { Picture } from "./picture.js";
import { PixelBuffer } from "./picture.js";
import { Owned } from "./runtime.js";
import type { Shape } from "./shapes.js";
import { checked, checkSize } from "./shapes.js";

/** The fields that only a native program can use. */
export type HostFields = "threads" | "simd" | "allocator" | "jobs";

export type WorldOptions = Options<Omit<native.WorldDef, HostFields | "materials">> & {
    materials?: Materials;
};

/** A name in any letter case, or a number in the world's table. */
export type MaterialRef = string | number;

export type CommandOptions = Options<Omit<native.Command, "kind" | "material">> & {
    material?: MaterialRef;
};

/** Any change to a world. What it leaves out has its default. */
export type Command = CommandOptions & { kind: native.CommandKind };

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

/** A world at one moment, for undo and rollback. It costs only what has changed since the last. */
export class Snapshot extends Owned<"snapshot"> {
    get tick(): number {
        return this.c.snapshotTick(this.handle);
    }

    protected release(): void {
        this.c.snapshotDestroy(this.handle);
    }
}

export class World extends Owned<"world"> {
    readonly #pixels = new PixelBuffer(this.runtime.heap);
    readonly #def = this.c.worldGetDef(this.handle);
    /** The names of its materials, which never change. */
    readonly #names = Array.from({ length: this.c.materialsCount(this.#def.materials) }, (_, id) =>
        this.c.materialsName(this.#def.materials, id),
    );
    readonly #ids = new Map(this.#names.map((name, id) => [name, id]));
    readonly width = this.#def.width;
    readonly height = this.#def.height;

    /** How many ticks have run. */
    get tick(): number {
        return this.c.worldTick(this.handle);
    }

    /** Covers all that affects later ticks, and is the same as a native build's. */
    get hash(): string {
        return this.c.worldHash(this.handle).toString(16).padStart(16, "0");
    }

    get stats(): native.WorldStats {
        return this.c.worldGetStats(this.handle);
    }

    /** From -1 to 1. */
    get wind(): number {
        return this.c.worldWind(this.handle);
    }

    set wind(wind: number) {
        this.c.setWind(this.handle, wind);
    }

    step(ticks = 1): void {
        for (let tick = 0; tick < ticks; tick++) this.c.worldStep(this.handle);
    }

    /** What happened in the last tick. */
    events(): native.Event[] {
        return this.runtime.kept(native.event, (count) => this.c.worldEvents(this.handle, count));
    }

    materials(): Material[] {
        return listMaterials(this.runtime, this.c.worldGetDef(this.handle).materials);
    }

    /** A copy with other materials, which must start with this world's own. */
    recast(materials: Materials): World {
        const table = materials.handleIn(this.runtime);
        return new World(this.runtime, this.c.worldRecast(this.handle, table));
    }

    /** A material's number. It throws if there is no such name. */
    material(material: MaterialRef): number {
        if (typeof material === "number") return material;
        const id = this.#ids.get(material) ?? this.c.materialNamed(this.handle, material);
        return id === native.NO_MATERIAL ? refuse(`there is no material "${material}"`) : id;
    }

    apply(command: Command): void {
        this.runtime.heap.scope(() => this.c.worldApply(this.handle, this.#commandOnHeap(command)));
    }

    schedule(command: Command, timing: Options<native.Timing>): void {
        this.runtime.heap.scope(() =>
            this.c.worldSchedule(this.handle, this.#commandOnHeap(command), timing),
        );
    }

    /** Draw "air" to erase. A stamp needs no material. */
    draw(shape: Shape, material: MaterialRef = native.AIR, options: CommandOptions = {}): void {
        this.apply({ ...options, kind: "draw", shape, material });
    }

    ignite(shape: Shape): void {
        this.apply({ kind: "ignite", shape });
    }

    /** Sends the powder and liquid in a shape flying. */
    throw(shape: Shape, vx: number, vy: number): void {
        this.apply({ kind: "throw", shape, vx, vy });
    }

    /** A gust, which carries gas and light powder. */
    blow(shape: Shape, vx: number, vy: number): void {
        this.apply({ kind: "blow", shape, vx, vy });
    }

    /** Sets the liquid and air in a shape flowing, in cells a tick. */
    stir(shape: Shape, vx: number, vy: number): void {
        this.apply({ kind: "stir", shape, vx, vy });
    }

    /** Adds degrees to the matter in a shape, or takes them. */
    heat(shape: Shape, degrees: number): void {
        this.apply({ kind: "heat", shape, temperature: degrees });
    }

    setTemperature(shape: Shape, celsius: number): void {
        this.apply({ kind: "setTemperature", shape, temperature: celsius });
    }

    blast(x: number, y: number, radius: number): void {
        this.c.blast(this.handle, x, y, radius);
    }

    /** `name` is the material's, or "" outside the world. */
    cell(x: number, y: number): native.Cell & { name: string } {
        const cell = this.c.worldCell(this.handle, x, y);
        return Object.assign(cell, { name: this.#names[cell.material] ?? "" });
    }

    /** The materials of a rectangle, row after row. */
    read(x = 0, y = 0, width = this.width, height = this.height): Uint16Array {
        const cells = new Uint16Array(Math.floor(width) * Math.floor(height));
        this.c.worldRead(this.handle, x, y, width, height, cells);
        return cells;
    }

    /** The velocity of the liquid or air at a point, in cells a tick. Falling is not part of it. */
    flow(x: number, y: number): native.Flow {
        return this.c.worldFlow(this.handle, x, y);
    }

    /** The mean velocity over the part of a rectangle that is in the world. */
    meanFlow(x = 0, y = 0, width = this.width, height = this.height): native.Flow {
        return this.c.worldMeanFlow(this.handle, { x, y, width, height });
    }

    /**
     * `vx` and then `vy` at the middle of each square of `spacing` cells, row after row. The last
     * square of a row or column may reach past the rectangle.
     */
    readFlow(spacing = 8, x = 0, y = 0, width = this.width, height = this.height): Float32Array {
        if (!(spacing >= 1 && width >= 0 && height >= 0))
            refuse("the spacing must be 1 or more, and the size 0 or more");
        const squares = (cells: number): number =>
            Math.ceil(Math.floor(cells) / Math.floor(spacing));
        const flows = new Float32Array(2 * squares(width) * squares(height));
        this.c.worldReadFlow(this.handle, { x, y, width, height }, spacing, flows);
        return flows;
    }

    /** The cells of each material, by name: in the grid, in flight and in bodies. */
    count(): Map<string, number> {
        return this.#countsByName((counts) => this.c.worldCount(this.handle, counts));
    }

    /** The same within a shape. The default filter passes all but air. */
    countIn(shape: Shape, filter?: Filter): Map<string, number> {
        return this.#countsByName((counts) =>
            this.c.worldCountIn(this.handle, checked(shape), this.#filter(filter), counts),
        );
    }

    /** Removes cells, by default those that are firm and breakable, and returns what they were. */
    dig(shape: Shape, filter?: Filter): Map<string, number> {
        return this.#countsByName((counts) =>
            this.c.dig(this.handle, checked(shape), this.#filter(filter), counts),
        );
    }

    /** The first cell that a ray hits. The default filter matches powder, terrain and bodies. */
    castRay(from: Place, to: Place, filter?: Filter): native.RayHit | undefined {
        const ray = this.c.worldCastRay(
            this.handle,
            from.x,
            from.y,
            to.x,
            to.y,
            this.#filter(filter),
        );
        return ray.hit ? ray : undefined;
    }

    /** What burned, dissolved and splashed in the last tick, for sound and effects. */
    happenings(): native.Happening[] {
        return this.runtime.list(native.happening, (to, capacity) =>
            this.c.worldHappenings(this.handle, to, capacity),
        );
    }

    /** By default the whole world, a pixel for each cell. */
    paint(options: Options<native.View> = {}): Picture {
        const view = merge(this.c.defaultView(this.handle), options);
        const pixels = (cells: number): number => Math.floor(cells) * Math.floor(view.scale);
        return this.#pixels.paint(pixels(view.width), pixels(view.height), (address, stride) =>
            this.c.worldPaint(this.handle, view, address, stride),
        );
    }

    createBody(
        shape: Shape,
        material: MaterialRef = native.AIR,
        options: Options<Omit<native.BodyDef, "shape" | "material">> = {},
    ): Body {
        checkSize("colors", options.colors, shape, native.color.size);
        checkSize("stored", options.stored, shape, native.storedCell.size);
        const defaults = this.c.defaultBodyDef({}, this.material(material));
        const traits = bodyTraits(options.traits);
        const def = merge(defaults, { ...options, traits, shape: checked(shape) });
        return new Body(this.c, this, this.c.bodyCreate(this.handle, def));
    }

    /** Makes a body again from what `Body.copy` gave, by default with its center where it was. */
    pasteBody({ shape, material, at, ...options }: BodyCopy, place: Place = at): Body {
        const moved = {
            ...shape,
            x: shape.x + Math.round(place.x - at.x),
            y: shape.y + Math.round(place.y - at.y),
        };
        const body = this.createBody(moved, material, options);
        body.place(place.x, place.y);
        return body;
    }

    bodies(): Body[] {
        return this.#handles("worldBodies").map((id) => new Body(this.c, this, id));
    }

    /** The largest body with a name, or the one with a handle from an event. */
    body(key: string | number | bigint): Body | undefined {
        const id = typeof key === "string" ? this.c.bodyNamed(this.handle, key) : Number(key);
        const body = new Body(this.c, this, id);
        return body.info && body;
    }

    bodyAt(x: number, y: number): Body | undefined {
        return this.body(this.c.bodyAt(this.handle, x, y));
    }

    joints(): Joint[] {
        return this.#handles("worldJoints").map((id) => new Joint(this.c, this, id));
    }

    /** `x` and `y` are where its feet are. */
    createCharacter(x: number, y: number, options: Options<native.CharacterDef> = {}): Character {
        const def = merge(this.c.defaultCharacterDef(x, y), options);
        return new Character(this.c, this, this.c.characterCreate(this.handle, def));
    }

    characters(): Character[] {
        return this.#handles("worldCharacters").map((id) => new Character(this.c, this, id));
    }

    /** By its name, or by its handle from an event. */
    character(key: string | number | bigint): Character | undefined {
        const id = typeof key === "string" ? this.c.characterNamed(this.handle, key) : Number(key);
        const character = new Character(this.c, this, id);
        return character.info && character;
    }

    snapshot(): Snapshot {
        return new Snapshot(this.runtime, this.c.worldSnapshot(this.handle));
    }

    restore(snapshot: Snapshot): void {
        this.c.worldRestore(this.handle, snapshot.handleIn(this.runtime));
    }

    /** The bytes of an .ash file. */
    save(): Uint8Array<ArrayBuffer> {
        return this.runtime.take((buffer) => this.c.worldSave(this.handle, buffer));
    }

    startRecording(): void {
        this.c.worldStartRecording(this.handle);
    }

    stopRecording(): void {
        this.c.worldStopRecording(this.handle);
    }

    /** The commands so far, as a scene file that replays them. */
    recording(): string {
        const bytes = this.runtime.take((to) => this.c.worldWriteRecording(this.handle, to));
        return new TextDecoder().decode(bytes);
    }

    protected release(): void {
        this.#pixels.release();
        this.c.worldDestroy(this.handle);
    }

    #countsByName(count: (counts: BigInt64Array) => number): Map<string, number> {
        const counts = new BigInt64Array(this.#names.length);
        if (count(counts) < 0) refuse("the shape or the filter makes no sense");
        const byName = new Map<string, number>();
        this.#names.forEach((name, id) => byName.set(name, Number(counts[id])));
        return byName;
    }

    #filter(filter: Filter | undefined): native.Filter | null {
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

    #handles(list: "worldBodies" | "worldJoints" | "worldCharacters"): number[] {
        return this.runtime.list(i64, (to, capacity) => this.c[list](this.handle, to, capacity));
    }

    #commandOnHeap(command: Command): number {
        const shape = checked(command.shape ?? {});
        checkSize("colors", command.body?.colors, shape, native.color.size);
        checkSize("stored", command.stored, shape, native.storedCell.size);
        const material = this.material(command.material ?? native.AIR);
        return this.runtime.command(command.kind, { ...command, material });
    }
}
