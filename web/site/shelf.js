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

const newId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(16).padStart(16, "0");

/**
 * Progress with all that another tab has ticked off meanwhile.
 * @type {(own: string, stored: string | undefined) => string}
 */
function merged(own, stored) {
  const [ours, theirs] = [own, stored ?? own].map((text) => JSON.parse(text));
  for (const kind of ["lessons", "puzzles"]) ours[kind] = [...new Set([...ours[kind], ...theirs[kind]])];
  return JSON.stringify(ours);
}

/** Games, settings and progress in IndexedDB, as the same texts that the data folder holds. */
export class Shelf {
  #database;
  /** @type {string | undefined} A game in which nothing was done, which goes when another starts. */
  blank;
  /** A second tab's blank game is not stored, or it would be the one to open next time. */
  keepsBlanks = true;
  #lastChange = 0;
  /** @type {string | undefined} The game on the board, as this tab last read or stored it. */
  #known;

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

  /**
   * A game that is to go on the board.
   * @param {string} id
   */
  async take(id) {
    const game = await this.game(id);
    if (game) this.#known = game.text;
    return game;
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
      if (progress) {
        const stored = files.get("progress");
        stored.onsuccess = () => files.put(merged(progress, stored.result), "progress");
      }
      if (!game || (game.blank && !this.keepsBlanks)) return;
      const stored = games.get(game.id);
      stored.onsuccess = () => {
        // Another tab has played on in this game, so its state is kept as a game of its own.
        if (stored.result && ![this.#known, game.text].includes(stored.result.text)) games.put({ ...stored.result, id: newId() });
        this.#lastChange = Math.max(Date.now(), this.#lastChange + 1, (stored.result?.changed ?? 0) + 1);
        this.#known = game.text;
        games.put({ id: game.id, changed: this.#lastChange, text: game.text });
      };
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
