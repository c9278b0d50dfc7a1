/** @typedef {{ id: string, changed: number, text: string }} StoredGame `changed` is in milliseconds since 1970. */
/** @typedef {{ game: { id: string, text: string, blank: boolean } | null, settings: string | null, progress: string | null }} Changes */

/** The version of the stores. The texts in them carry their own. */
const VERSION = 1;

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

/** Games, settings and progress in IndexedDB, as the same texts that the data folder holds. */
export class Shelf {
  #database;
  /** @type {string | undefined} A game in which nothing was done, which goes when another starts. */
  blank;
  #lastChange = 0;

  /** @param {IDBDatabase} database */
  constructor(database) {
    this.#database = database;
  }

  static async open() {
    const request = indexedDB.open("sprouts", VERSION);
    request.onupgradeneeded = () => {
      request.result.createObjectStore("games", { keyPath: "id" }).createIndex("changed", "changed");
      request.result.createObjectStore("files");
    };
    const shelf = new Shelf(await result(request));
    // A later build must be able to migrate the stores while this page is open.
    request.result.onversionchange = () => request.result.close();
    shelf.blank = await shelf.file("blank");
    return shelf;
  }

  /** @type {(name: string) => Promise<string | undefined>} */
  file(name) {
    return result(this.#database.transaction("files").objectStore("files").get(name));
  }

  /** @type {(id: string) => Promise<StoredGame | undefined>} */
  game(id) {
    return result(this.#database.transaction("games").objectStore("games").get(id));
  }

  /** The ids of the games, latest first. */
  async ids() {
    const ids = await result(this.#database.transaction("games").objectStore("games").index("changed").getAllKeys());
    return ids.map(String).reverse();
  }

  /** @param {string} id */
  remove(id) {
    return this.#change((games) => games.delete(id));
  }

  /**
   * Keeps a file that cannot be read from being overwritten.
   * @param {string} name
   */
  async setAside(name) {
    const text = await this.file(name);
    await this.#change((_, files) => [files.put(text, `${name}.unreadable`), files.delete(name)]);
  }

  /** @param {Changes} changes */
  async keep({ game, settings, progress }) {
    if (!game && !settings && !progress) return;
    await this.#change((games, files) => {
      if (settings) files.put(settings, "settings");
      if (progress) files.put(progress, "progress");
      if (!game) return;
      this.#lastChange = Math.max(Date.now(), this.#lastChange + 1);
      games.put({ id: game.id, changed: this.#lastChange, text: game.text });
      const blank = files.get("blank");
      // Only the store knows, as another tab may have played in that game since.
      blank.onsuccess = () => {
        if (blank.result && blank.result !== game.id && blank.result === this.blank) games.delete(blank.result);
        this.blank = game.blank ? game.id : undefined;
        if (game.blank || blank.result === game.id) files.put(this.blank, "blank");
      };
    });
  }

  /** @type {(change: (games: IDBObjectStore, files: IDBObjectStore) => unknown) => Promise<unknown>} */
  #change(change) {
    const transaction = this.#database.transaction(["games", "files"], "readwrite");
    change(transaction.objectStore("games"), transaction.objectStore("files"));
    return new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
  }
}
