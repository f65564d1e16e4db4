// What a world has beyond its generated methods.
import type { BodyCopy, Place } from "./actors.js";
import { Body, bodyTraits, Character, Light, Shot } from "./actors.js";
import type { Filter } from "./bases.js";
import { existing } from "./bases.js";
import { refuse } from "./error.js";
import type { MaterialRef, Options } from "./marshal.js";
import { array, merge } from "./marshal.js";
import type { Material, Materials } from "./materials.js";
import { listMaterials } from "./materials.js";
import { WorldMethods } from "./native-world.js";
import * as native from "./native.js";
import type { Picture } from "./picture.js";
import { PixelBuffer } from "./picture.js";
import { Owned } from "./runtime.js";
import type { Shape } from "./shapes.js";
import { checked, checkSize, items } from "./shapes.js";

/** The fields that only a native program can use. */
export type HostFields = "threads" | "simd" | "allocator" | "jobs";

/** A browser has no files, so an endless world keeps all its pages in memory. */
type SpillFields = "pageMemory" | "spillFolder" | "storage";

export type WorldOptions = Options<
    Omit<native.WorldDef, HostFields | SpillFields | "materials">
> & {
    materials?: Materials;
};

export type CommandOptions = Options<Omit<native.Command, "kind">>;

/** Any change to a world. What it leaves out has its default. */
export type Command = CommandOptions & { kind: native.CommandKind };

/** A name, or a handle from an event. */
type Key = string | number | bigint;

/** A world at one moment, for undo and rollback. It costs only what has changed since the last. */
export class Snapshot extends Owned<"snapshot"> {
    get tick(): number {
        return this.c.snapshotTick(this.handle);
    }

    protected release(): void {
        this.c.snapshotDestroy(this.handle);
    }
}

export class World extends WorldMethods {
    readonly #defaultCommands = new Map<native.CommandKind, Uint8Array>();
    readonly #pixels = new PixelBuffer(this.runtime.heap);
    /** `paint` must not draw over the picture that `repaint` keeps. */
    readonly #keptPixels = new PixelBuffer(this.runtime.heap);
    readonly #def = this.c.worldGetDef(this.handle);
    readonly width = this.#def.width;
    readonly height = this.#def.height;

    /** Covers all that affects later ticks, and is the same as a native build's. */
    get hash(): string {
        return this.c.worldHash(this.handle).toString(16).padStart(16, "0");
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

    /** `name` is the material's, or "" outside the world. */
    cell(x: number, y: number): native.Cell & { name: string } {
        const cell = this.c.worldCell(this.handle, x, y);
        return Object.assign(cell, { name: this.names[cell.material] ?? "" });
    }

    /** The materials of a rectangle, row after row. It is the live area unless it is given. */
    read(
        x = this.liveArea.x,
        y = this.liveArea.y,
        width = this.width,
        height = this.height,
    ): Uint16Array {
        const cells = new Uint16Array(items(width, height));
        this.c.worldRead(this.handle, x, y, width, height, cells);
        return cells;
    }

    /** The mean velocity over the part of a rectangle that is in the world. */
    meanFlow(
        x = this.liveArea.x,
        y = this.liveArea.y,
        width = this.width,
        height = this.height,
    ): native.Flow {
        return this.c.worldMeanFlow(this.handle, { x, y, width, height });
    }

    /**
     * `vx` and then `vy` at the middle of each square of `spacing` cells, row after row. The last
     * square of a row or column may reach past the rectangle.
     */
    readFlow(
        spacing = 8,
        x = this.liveArea.x,
        y = this.liveArea.y,
        width = this.width,
        height = this.height,
    ): Float32Array {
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
        return this.countsByName((counts) => this.c.worldCount(this.handle, counts));
    }

    /** The first cell that a ray hits. The default filter matches powder, terrain and bodies. */
    castRay(from: Place, to: Place, filter?: Filter): native.RayHit | undefined {
        const ray = this.c.worldCastRay(
            this.handle,
            from.x,
            from.y,
            to.x,
            to.y,
            this.filter(filter),
        );
        return ray.hit ? ray : undefined;
    }

    /** Closed loops round what passes the filter, by default terrain: clockwise, but for holes. */
    outlines(region: native.Region, filter?: Filter, tolerance = 0): native.Vertex[][] {
        const { heap } = this.runtime;
        const trace = (buffers: Options<native.Outlines>): native.Outlines => {
            this.c.worldOutlines(this.handle, region, this.filter(filter), tolerance, buffers);
            return buffers as native.Outlines;
        };
        return heap.scope(() => {
            const { loopCount, vertexCount } = trace({});
            const [loopArray, vertexArray] = [
                array(native.outline, loopCount),
                array(native.vertex, vertexCount),
            ];
            const [loops, vertices] = [heap.borrow(loopArray.size), heap.borrow(vertexArray.size)];
            trace({ loops, vertices, loopCapacity: loopCount, vertexCapacity: vertexCount });
            const all = vertexArray.read(heap, vertices);
            return loopArray
                .read(heap, loops)
                .map(({ first, count }) => all.slice(first, first + count));
        });
    }

    /** The commands that are still to come, in order, without the contents of their arrays. */
    scheduled(onlyRepeating = false): { command: native.Command; timing: native.Timing }[] {
        const cursor = new Uint32Array(1);
        const found = [];
        for (;;) {
            const [command, timing] = [{} as native.Command, {} as native.Timing];
            if (!this.c.worldScheduled(this.handle, onlyRepeating, cursor, command, timing))
                return found;
            found.push({ command, timing });
        }
    }

    /** Changes the ambient light or the sky, over `fade` ticks. */
    setLighting(changes: Options<native.Lighting>, fade = 0): void {
        this.c.setLighting(this.handle, merge(this.lighting, changes), fade);
    }

    /** By default the whole world or its live area, a pixel for each cell. */
    paint(options: Options<native.View> = {}): Picture {
        return this.#paintInto(this.#pixels, options, (view, address, stride) =>
            this.c.worldPaint(this.handle, view, address, stride),
        );
    }

    /** As `paint`, but it only redoes the `regions`, in cells, that changed since the last call. */
    repaint(options: Options<native.View> = {}): Picture & { regions: native.Region[] } {
        let regions: native.Region[] = [];
        const picture = this.#paintInto(this.#keptPixels, options, (view, pixels, stride) => {
            const count = new Int32Array(1);
            const fill = (to: number, most: number): number => {
                this.c.worldRepaint(this.handle, view, pixels, stride, to, most, count);
                return count[0] ?? 0;
            };
            regions = this.runtime.list(native.region, fill, native.MAX_CHANGES);
        });
        return { ...picture, regions };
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

    /** The largest body with a name, or the one with a handle from an event. */
    body(key: Key): Body | undefined {
        return typeof key === "string"
            ? this.bodyNamed(key)
            : existing(new Body(this.c, this, Number(key)));
    }

    character(key: Key): Character | undefined {
        return typeof key === "string"
            ? this.characterNamed(key)
            : existing(new Character(this.c, this, Number(key)));
    }

    light(key: Key): Light | undefined {
        return typeof key === "string"
            ? this.lightNamed(key)
            : existing(new Light(this.c, this, Number(key)));
    }

    shot(handle: number | bigint): Shot | undefined {
        return existing(new Shot(this.c, this, Number(handle)));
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

    /** The commands so far, as a scene file that replays them. */
    recording(): string {
        const bytes = this.runtime.take((to) => this.c.worldWriteRecording(this.handle, to));
        return new TextDecoder().decode(bytes);
    }

    protected get world(): this {
        return this;
    }

    protected release(): void {
        this.#pixels.release();
        this.#keptPixels.release();
        this.c.worldDestroy(this.handle);
    }

    #paintInto(
        buffer: PixelBuffer,
        options: Options<native.View>,
        paint: (view: native.View, address: number, stride: number) => void,
    ): Picture {
        const view = merge(this.c.defaultView(this.handle), options);
        const pixels = (cells: number): number => Math.floor(cells) * Math.floor(view.scale);
        return buffer.paint(pixels(view.width), pixels(view.height), (address, stride) =>
            paint(view, address, stride),
        );
    }

    /** A command in memory until the scope ends: its kind's defaults, with the options over them. */
    #commandOnHeap(command: Command): number {
        const shape = checked(command.shape ?? {});
        checkSize("colors", command.body?.colors, shape, native.color.size);
        checkSize("stored", command.stored, shape, native.storedCell.size);
        const material = this.material(command.material ?? native.AIR);
        const [{ heap }, { kind }] = [this.runtime, command];
        this.runtime.nameMaterialsOf(this.handle);
        let defaults = this.#defaultCommands.get(kind);
        if (!defaults) {
            const first = native.command.pass(heap, this.c.defaultCommand(kind, {}), "command");
            defaults = heap.bytes(Number(first), native.command.size).slice();
            this.#defaultCommands.set(kind, defaults);
        }
        const address = heap.borrow(defaults.length);
        heap.all.set(defaults, address);
        native.command.write(heap, address, { ...command, material }, "command");
        return address;
    }
}
