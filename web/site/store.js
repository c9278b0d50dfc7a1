// The player's texts in IndexedDB. It decides nothing: `library` in the game crate does.

/** @typedef {{ game: string } | { file: string }} Key */
/** @typedef {{ text: string, date: number }} Stored */

/** The version of the stores. The texts in them carry their own. */
const VERSION = 1;

/** @type {Record<string, string>} */
const ERRORS = {
  QuotaExceededError: "disk_full",
  SecurityError: "not_allowed",
  InvalidStateError: "not_allowed",
};

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @type {(transaction: IDBTransaction) => Promise<unknown>} */
const end = (transaction) =>
  new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });

/** @type {(value: string | { text: string, changed: number } | undefined) => Stored | null} */
function stored(value) {
  if (value === undefined) return null;
  return typeof value === "string" ? { text: value, date: 0 } : { text: value.text, date: value.changed };
}

export class Store {
  /** @type {IDBDatabase | null} */
  #database = null;

  /**
   * The engine's way in. Arguments and results are JSON.
   * @type {(method: "get" | "list" | "put" | "remove", args: string) => Promise<string>}
   */
  async call(method, args) {
    try {
      return JSON.stringify({ Ok: (await Reflect.apply(this[method], this, JSON.parse(args))) ?? null });
    } catch (error) {
      const detail = error instanceof Error ? error.name : String(error);
      return JSON.stringify({ Err: { code: ERRORS[detail] ?? "store_failed", detail } });
    }
  }

  /** @param {Key} key */
  async get(key) {
    const [table, name] = await this.#find(key, "readonly");
    return stored(await result(table.get(name)));
  }

  async list() {
    const [table] = await this.#find({ game: "" }, "readonly");
    const request = table.index("changed").openKeyCursor();
    const games = [];
    for (let cursor = await result(request); cursor; cursor = await result(request)) {
      games.push([cursor.primaryKey, cursor.key]);
      cursor.continue();
    }
    return games;
  }

  /** @type {(key: Key, stored: Stored, read: string | null) => Promise<boolean>} */
  async put(key, { text, date }, read) {
    const [table, name] = await this.#find(key, "readwrite");
    const found = table.get(name);
    const isAsRead = () => (stored(found.result)?.text ?? null) === read;
    found.onsuccess = () =>
      isAsRead() && ("game" in key ? table.put({ id: name, changed: date, text }) : table.put(text, name));
    await end(table.transaction);
    return isAsRead();
  }

  /** @param {Key} key */
  async remove(key) {
    const [table, name] = await this.#find(key, "readwrite");
    table.delete(name);
    await end(table.transaction);
  }

  /** @type {(key: Key, mode: IDBTransactionMode) => Promise<[IDBObjectStore, string]>} */
  async #find(key, mode) {
    const [table, name] = "game" in key ? ["games", key.game] : ["files", key.file];
    this.#database ??= await this.#open();
    return [this.#database.transaction(table, mode).objectStore(table), name];
  }

  async #open() {
    const request = indexedDB.open("sprouts", VERSION);
    request.onupgradeneeded = () => {
      request.result.createObjectStore("games", { keyPath: "id" }).createIndex("changed", "changed");
      request.result.createObjectStore("files");
    };
    const database = await result(request);
    // A later build must be able to migrate the stores, and a browser may close them while the page sleeps.
    database.onversionchange = database.onclose = () => {
      database.close();
      this.#database = null;
    };
    return database;
  }
}
