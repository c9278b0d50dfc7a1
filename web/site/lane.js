/** A thought that is no longer wanted gets this long to finish. Ending it by force also ends all that its worker knows. */
const GRACE_MS = 1500;

/** The way to the thinking worker, which takes one question at a time. */
export class Lane {
  #engine;
  /** @type {Worker | null} */
  #worker = null;
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();

  /** @param {WebAssembly.Module} engine */
  constructor(engine) {
    this.#engine = engine;
  }

  /**
   * The answer, or nothing if the thinking failed or was stopped.
   * @type {(question: string, stop: AbortSignal) => Promise<string | undefined>}
   */
  think(question, stop) {
    const answer = this.#last.then(() => (stop.aborted ? undefined : this.#ask(question, stop)));
    this.#last = answer;
    return answer;
  }

  /** @type {(question: string, stop: AbortSignal) => Promise<string | undefined>} */
  async #ask(question, stop) {
    this.#worker ??= new Worker(new URL("thinker.js", import.meta.url), { type: "module" });
    const worker = this.#worker;
    /** @type {string | undefined} */
    const answer = await new Promise((resolve) => {
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = (event) => {
        event.preventDefault();
        resolve(undefined);
      };
      stop.onabort = () => setTimeout(resolve, GRACE_MS);
      worker.postMessage({ engine: this.#engine, question });
    });
    if (answer === undefined) {
      worker.terminate();
      this.#worker = null;
    }
    return answer;
  }
}
