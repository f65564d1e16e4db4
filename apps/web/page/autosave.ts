// Keeps the last world in IndexedDB, whose writes are whole or not at all.
//
// Nothing is written until the old autosave has been read, and then either brought back or moved
// to a key of its own. So one that cannot be read is never overwritten.
import type { Sandbox } from "../api/index.js";
import { element } from "./dom.js";
import { download } from "./files.js";

const STORE = "saves";
const LATEST = "autosave";
const DAMAGED = IDBKeyRange.bound("damaged", "damaged\uffff");

/** Storage that has not answered by then does not hold up the start. */
const PATIENCE_MS = 3000;

function answer<T>(request: IDBRequest<T>): Promise<T> {
    return new Promise((resolve, reject) => {
        request.onsuccess = () => resolve(request.result);
        request.onerror = () => reject(request.error ?? new Error("the storage failed"));
    });
}

function messageOf(error: unknown): string {
    return error instanceof Error ? error.message || error.name : String(error);
}

export class Autosave {
    #database: IDBDatabase | undefined;
    #stored: unknown;
    #problem = "";

    /** Reads what was kept. It never fails. */
    static async open(): Promise<Autosave> {
        const autosave = new Autosave();
        const late = new Promise<never>((_, reject) => {
            setTimeout(() => reject(new Error("the storage does not answer")), PATIENCE_MS);
        });
        try {
            [autosave.#database, autosave.#stored] = await Promise.race([Autosave.#read(), late]);
        } catch (error) {
            autosave.#problem = messageOf(error);
        }
        return autosave;
    }

    static async #read(): Promise<[IDBDatabase, unknown]> {
        const opening = indexedDB.open("ashfall");
        opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
        const database = await answer(opening);
        return [database, await answer(database.transaction(STORE).objectStore(STORE).get(LATEST))];
    }

    /** Call it before the first frame. */
    async resume(box: Sandbox): Promise<void> {
        const stored = this.#stored;
        this.#stored = undefined;
        try {
            if (!this.#database) throw new Error(this.#problem);
            if (
                stored !== undefined &&
                !box.resume(stored instanceof Uint8Array ? stored : new Uint8Array())
            ) {
                await this.#write((store) => {
                    store.add(
                        stored,
                        `damaged-${new Date().toISOString().replaceAll(":", "-")}.ash`,
                    );
                    store.delete(LATEST);
                });
                box.setAside("a download in the menu");
            }
            await this.#offerDamaged(this.#database);
        } catch (error) {
            this.#database = undefined;
            box.reportError(`Autosave is off, so use Save to keep your world: ${messageOf(error)}`);
        }
    }

    /** The write starts at once, since the page may be closing. */
    async keep(box: Sandbox): Promise<void> {
        const bytes = box.export("autosave");
        try {
            if (bytes) await this.#write((store) => store.put(bytes, LATEST));
        } catch (error) {
            box.reportError(
                `The autosave failed, so use Save to keep your world: ${messageOf(error)}`,
            );
        }
    }

    #write(change: (store: IDBObjectStore) => void): Promise<void> {
        return new Promise((resolve, reject) => {
            const transaction = this.#database?.transaction(STORE, "readwrite");
            if (!transaction) return resolve();
            transaction.oncomplete = () => resolve();
            transaction.onabort = () => reject(transaction.error ?? new Error("it was cut short"));
            change(transaction.objectStore(STORE));
            transaction.commit();
        });
    }

    async #offerDamaged(database: IDBDatabase): Promise<void> {
        const store = (): IDBObjectStore => database.transaction(STORE).objectStore(STORE);
        const names = (await answer(store().getAllKeys(DAMAGED))) as string[];
        element("rescue").hidden = names.length === 0;
        element("rescue").onclick = async () => {
            for (const name of names) download(name, (await answer(store().get(name))) as BlobPart);
        };
    }
}
