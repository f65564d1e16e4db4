// One IndexedDB object store, behind a connection that is opened again whenever it has been lost.
// Safari closes it in the background, sometimes with no `close` event.

const STORE = "saves";

/** Storage that has not opened by then counts as failed, so it does not hold up the start. */
const OPEN_TIMEOUT_MS = 3000;

function connect(): Promise<IDBDatabase> {
    return new Promise((resolve, reject) => {
        const opening = indexedDB.open("ashfall");
        opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
        opening.onsuccess = () => {
            opening.result.onversionchange = () => opening.result.close();
            resolve(opening.result);
        };
        opening.onerror = () => reject(opening.error ?? new Error("the storage failed"));
        setTimeout(() => reject(new Error("the storage does not answer")), OPEN_TIMEOUT_MS);
    });
}

/** Makes requests, and returns a function that reads their results once all have succeeded. */
type Work<T> = (store: IDBObjectStore) => () => T;

function transact<T>(connection: IDBDatabase, mode: IDBTransactionMode, work: Work<T>): Promise<T> {
    return new Promise((resolve, reject) => {
        const transaction = connection.transaction(STORE, mode);
        transaction.onabort = () => reject(transaction.error ?? new Error("it was cut short"));
        try {
            const read = work(transaction.objectStore(STORE));
            transaction.oncomplete = () => resolve(read());
        } catch (error) {
            transaction.abort();
            throw error;
        }
        transaction.commit();
    });
}

export class Database {
    #connection: IDBDatabase | undefined;
    #connecting: Promise<IDBDatabase> | undefined;

    /** All or nothing. On an open connection it starts at once, since the page may be closing. */
    async run<T>(mode: IDBTransactionMode, work: Work<T>): Promise<T> {
        const connection = this.#connection;
        try {
            if (connection) return await transact(connection, mode, work);
        } catch {
            connection?.close();
            if (this.#connection === connection) this.#connection = undefined;
        }
        return transact(await this.#reconnect(), mode, work);
    }

    async #reconnect(): Promise<IDBDatabase> {
        this.#connecting ??= connect().finally(() => (this.#connecting = undefined));
        return (this.#connection = await this.#connecting);
    }
}
