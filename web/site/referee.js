// The worker that stands in for the server. It takes commands one at a time, stores, and starts and stops thinking.

import init, { Referee } from "./engine.js";
import { Lane } from "./lane.js";
import { Shelf } from "./shelf.js";

/** How long a reloaded page waits for its earlier self to let go of the game. */
const HANDOVER_MS = 1500;

/** @type {(message: string) => string} */
const error = (message) => JSON.stringify({ type: "error", message });

/** Whether this is the only tab. Any other starts a game of its own, or they would overwrite each other's moves. */
function isFirstTab() {
  if (!navigator.locks) return true;
  return new Promise((resolve) => {
    const hold = () => new Promise(() => resolve(true));
    navigator.locks.request("sprouts", { signal: AbortSignal.timeout(HANDOVER_MS) }, hold).catch(() => resolve(false));
  });
}

class Host {
  #referee;
  #shelf;
  #lane;
  /** @type {string[]} */
  notices = [];
  #isFailing = false;
  /** @type {{ moment: bigint, stop: AbortController } | null} */
  #thinking = null;

  /**
   * @param {Referee} referee
   * @param {Shelf | null} shelf A browser may refuse to store anything.
   * @param {Lane} lane
   */
  constructor(referee, shelf, lane) {
    this.#referee = referee;
    this.#shelf = shelf;
    this.#lane = lane;
  }

  /** @param {string} command */
  async handle(command) {
    /** @type {{ event: string, list?: [number, number], open?: string, remove?: string }} */
    const { event, list, open, remove } = JSON.parse(this.#referee.handle(command));
    const shelf = this.#shelf;
    if (shelf && remove) await shelf.remove(remove);
    if (shelf && open) await this.#tell(this.#referee.resume(JSON.stringify({ id: open, ...(await shelf.take(open)) })));
    else if (shelf && list) {
      const ids = (await shelf.ids()).filter((id) => id !== shelf.blank).slice(...list);
      await this.#tell(this.#referee.list(JSON.stringify(await Promise.all(ids.map((id) => shelf.game(id))))));
    } else await this.#tell(event);
    this.#think();
  }

  /**
   * Every move is stored before it is shown. A game that cannot be stored goes on, with a notice.
   * @param {string} event
   */
  async #tell(event) {
    const wasFailing = this.#isFailing;
    const keeping = this.#shelf?.keep(JSON.parse(this.#referee.changes())) ?? Promise.reject();
    this.#isFailing = await keeping.then(() => false, () => true);
    if (!this.#isFailing) this.#referee.note_stored();
    else if (!wasFailing) this.notices.push(error("You can play on, but this browser cannot save the game."));
    for (const told of [event, ...this.notices.splice(0)]) postMessage(told);
  }

  async #think() {
    const moment = this.#referee.moment();
    if (this.#thinking?.moment === moment) return;
    this.#thinking?.stop.abort();
    const [question, stop] = [this.#referee.question(), new AbortController()];
    this.#thinking = question === undefined ? null : { moment, stop };
    if (question === undefined) return;
    const pause = new Promise((resolve) => setTimeout(resolve, this.#referee.pause()));
    const [answer] = await Promise.all([this.#lane.think(question, stop.signal), pause]);
    enqueue(async () => {
      if (stop.signal.aborted) return;
      this.#thinking = null;
      await this.#tell(this.#referee.conclude(answer ?? "") ?? error("The computer could not think just now. The game is as it was."));
      // After a failure the next command tries again, so a lasting fault cannot spin.
      if (this.#referee.moment() !== moment) this.#think();
    });
  }
}

async function start() {
  // Not every static host gives the file the type that compiling as it streams needs.
  const bytes = fetch(new URL("engine_bg.wasm", import.meta.url)).then((response) => response.arrayBuffer());
  const [engine, isFirst] = await Promise.all([bytes.then(WebAssembly.compile), isFirstTab()]);
  const shelf = await Shelf.open().catch(() => null);
  await init({ module_or_path: engine });
  const [last] = shelf && isFirst ? await shelf.ids() : [];
  if (shelf && !isFirst) Object.assign(shelf, { blank: undefined, keepsBlanks: false });
  const game = last ? await shelf?.take(last) : undefined;
  const seed = /^\d{1,19}$/.test(self.name) ? BigInt(self.name) : crypto.getRandomValues(new BigUint64Array(1))[0];
  const referee = new Referee(game?.text, await shelf?.file("settings"), await shelf?.file("progress"), seed);
  const host = new Host(referee, shelf, new Lane(engine));
  for (const { name, event } of JSON.parse(referee.faults())) {
    host.notices.push(event);
    if (name !== "last game") await shelf?.setAside(name);
  }
  return host;
}

const started = start();
/** @type {Promise<unknown>} */
let queue = started;

/**
 * After a fault the engine cannot be trusted, so the page is told, and starts a new worker from what is stored.
 * @param {(host: Host) => Promise<void>} job
 */
function enqueue(job) {
  queue = queue.then(async () => job(await started));
  queue.catch(() => postMessage(null));
}

addEventListener("message", ({ data }) => enqueue((host) => host.handle(data)));
