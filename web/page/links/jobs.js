/** @typedef {{ number: number, question: string, book?: string, pause: number, engine: WebAssembly.Module }} Job */

/** A job that is stale gets this long to finish. Ending it by force also ends all that its worker knows. */
const GRACE_MS = 1500;

/** Runs the static site's jobs in a second worker, one at a time. The page starts it, as Safari 15 lets no worker do so. */
export class Jobs {
  /** @type {Worker | null} */
  #worker = null;
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();
  /** @type {Map<number, AbortController>} */
  #stops = new Map();

  /**
   * The answer, or nothing if the job failed or was stopped.
   * @param {Job} job
   */
  async run(job) {
    const stop = new AbortController();
    this.#stops.set(job.number, stop);
    const answer = this.#last.then(() => (stop.signal.aborted ? undefined : this.#ask(job, stop.signal)));
    this.#last = answer;
    await Promise.all([answer, new Promise((resolve) => setTimeout(resolve, job.pause))]);
    this.#stops.delete(job.number);
    return answer;
  }

  /** @param {number} number */
  stop(number) {
    this.#stops.get(number)?.abort();
  }

  close() {
    this.#worker?.terminate();
    this.#worker = null;
  }

  /** @type {(job: Job, stop: AbortSignal) => Promise<string | undefined>} */
  async #ask({ engine, question, book }, stop) {
    this.#worker ??= new Worker(new URL("../site/runner.js", import.meta.url), { type: "module" });
    const worker = this.#worker;
    /** @type {string | undefined} */
    const answer = await new Promise((resolve) => {
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = (event) => {
        event.preventDefault();
        resolve(undefined);
      };
      stop.onabort = () => setTimeout(resolve, GRACE_MS);
      worker.postMessage({ engine, question, book });
    });
    if (answer === undefined) this.close();
    return answer;
  }
}
