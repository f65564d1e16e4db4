// "My worlds" in IndexedDB. apps/sandbox/sandbox.h explains the ids.
//
// A world is three records: its save under ID, and "summary/ID" and "time/ID". Version 0.1.0 stored
// bare saves, as "autosave" and "damaged-...", so those are in the list too.
import type { Sandbox } from "../api/index.js";
import { Database } from "./database.js";
import type { Revision } from "./rescue.js";
import { forgetRescued, keepRescued, listRescued } from "./rescue.js";

export interface StoredWorld {
    id: string;
    /** As from Date.now(); 0 if it is not known. */
    time: number;
}

const TIMES = IDBKeyRange.bound("time/", "time/\uffff");

/** In sessionStorage, which each tab has to itself: the ids to look for after a reload. */
const TAB_KEY = "ashfall-world";

function messageOf(error: unknown): string {
    return error instanceof Error ? error.message || error.name : String(error);
}

function bytesOf(stored: unknown): Uint8Array<ArrayBuffer> {
    return stored instanceof Uint8Array ? (stored as Uint8Array<ArrayBuffer>) : new Uint8Array();
}

function deleteRevision(store: IDBObjectStore, id: string): void {
    for (const prefix of ["", "summary/", "time/"]) store.delete(prefix + id);
}

/** The ids that this tab had last, after setting them if they are given. */
function tabIds(ids?: string[]): string[] {
    try {
        if (ids) sessionStorage.setItem(TAB_KEY, ids.join("\n"));
        return sessionStorage.getItem(TAB_KEY)?.split("\n") ?? [];
    } catch {
        return []; // The browser's settings forbid it, so a reload brings back the newest world.
    }
}

export class Store {
    readonly #database = new Database();
    readonly #session = crypto.getRandomValues(new Uint32Array(2)).join("_");
    readonly #idsBeforeReload = tabIds();
    readonly #beingWritten = new Set<Revision>();
    #lastTime = 0;

    constructor(private readonly box: Sandbox) {
        box.setSession(this.#session);
        // The lock is held until the tab closes, which tells other tabs that it is still open.
        if (isSecureContext)
            navigator.locks
                .request(this.#session, () => new Promise(() => undefined))
                .catch(() => undefined);
    }

    /** Brings back this tab's world, or else the newest. Call it before the first frame. */
    async start(): Promise<void> {
        try {
            const worlds = await this.list();
            const own = this.#idsBeforeReload.flatMap((id) => this.#revisions(worlds, id));
            const world = own[0] ?? worlds[0];
            if (world) await this.resume(world.id);
        } catch (error) {
            this.box.reportError(
                `Autosave is off, so use Save to keep your world: ${messageOf(error)}`,
            );
        }
    }

    /** Stores the autosaves that wait in the sandbox. */
    async write(): Promise<void> {
        const writes: Promise<void>[] = [];
        for (let next; (next = this.box.takeAutosave());) {
            const { id, replaces } = next;
            const time = (this.#lastTime = Math.max(Date.now(), this.#lastTime + 1));
            if (id === this.box.getText("worldId")) tabIds([id, replaces]);
            const written = this.#put({ ...next, time }).then(() => "");
            writes.push(
                written.catch(messageOf).then((problem) => this.box.autosaveDone(id, problem)),
            );
        }
        await Promise.all(writes);
    }

    /** Call it when the page is closing, after its last `write`. */
    rescue(): void {
        this.#beingWritten.forEach(keepRescued);
    }

    /** The newest first. */
    async list(): Promise<StoredWorld[]> {
        await Promise.allSettled(listRescued().map((revision) => this.#put(revision)));
        const all = await this.#revisionsInStore();
        return all.filter((world) => this.#revisions(all, world.id)[0] === world);
    }

    async summary(id: string): Promise<Uint8Array> {
        return (await this.#read(id, ["summary/"]))[0] ?? new Uint8Array();
    }

    /** The bytes of the world's newest revision, as an .ash file. */
    async save(id: string): Promise<Uint8Array<ArrayBuffer>> {
        return (await this.#read(await this.#newest(id), [""]))[0] ?? new Uint8Array();
    }

    async resume(wanted: string): Promise<void> {
        const id = await this.#newest(wanted);
        const [[save = new Uint8Array(), summary = new Uint8Array()], asCopy] = await Promise.all([
            this.#read(id, ["", "summary/"]),
            this.#belongsToOtherTab(id),
        ]);
        if (this.box.resume(save, { id, summary, asCopy })) tabIds([id]);
    }

    async delete(id: string): Promise<void> {
        this.box.forget(id);
        const revisions = this.#revisions(await this.#revisionsInStore(), id);
        await this.#database.run("readwrite", (store) => {
            for (const each of revisions) deleteRevision(store, each.id);
            return () => undefined;
        });
    }

    async #put(revision: Revision): Promise<void> {
        const { id, replaces, time, save, summary } = revision;
        this.#beingWritten.add(revision);
        const written = this.#database.run("readwrite", (store) => {
            store.put(save, id);
            store.put(summary, `summary/${id}`);
            store.put({ id, time }, `time/${id}`);
            if (replaces) deleteRevision(store, replaces);
            return () => undefined;
        });
        await written.finally(() => this.#beingWritten.delete(revision));
        forgetRescued(id);
    }

    #revisions(worlds: StoredWorld[], id: string): StoredWorld[] {
        return worlds.filter((world) => this.box.sameWorld(world.id, id));
    }

    #revisionsInStore(): Promise<StoredWorld[]> {
        return this.#database.run("readonly", (store) => {
            const [keys, dated] = [store.getAllKeys(), store.getAll(TIMES)];
            return () => {
                const times = new Map(
                    (dated.result as StoredWorld[]).map(({ id, time }) => [id, time]),
                );
                const ids = (keys.result as string[]).filter((key) => !key.includes("/"));
                return ids
                    .map((id) => ({ id, time: times.get(id) ?? 0 }))
                    .sort((a, b) => b.time - a.time);
            };
        });
    }

    /** A tab that plays a world stores a new revision every few seconds. */
    async #newest(id: string): Promise<string> {
        const [newest] = this.#revisions(await this.#revisionsInStore(), id);
        if (!newest) throw new Error("another tab has just changed or deleted that world");
        return newest.id;
    }

    #read(id: string, prefixes: string[]): Promise<Uint8Array<ArrayBuffer>[]> {
        return this.#database.run("readonly", (store) => {
            const requests = prefixes.map((prefix) => store.get(prefix + id));
            return () => requests.map((request) => bytesOf(request.result));
        });
    }

    /** Plain HTTP has no locks, so there every other tab's world counts as open. */
    async #belongsToOtherTab(id: string): Promise<boolean> {
        const [session = ""] = id.split("-");
        if (session === this.#session || !id.includes("_")) return false;
        if (!isSecureContext)
            return !this.#idsBeforeReload.some((own) => this.box.sameWorld(own, id));
        const { held = [] } = await navigator.locks.query();
        return held.some(({ name }) => name === session);
    }
}
