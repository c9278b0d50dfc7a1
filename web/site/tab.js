// The worker that stands in for the server. Commands and events are strings, and what concerns jobs is an object.

/** @import { Job } from "./engine.js" */

import init, { Tab } from "./engine.js";
import { Store } from "./store.js";

/** @type {Map<number, Job>} The jobs that the page has been given to run. */
const jobs = new Map();
let count = 0;

async function start() {
  // Not every static host gives the file the type that compiling as it streams needs.
  const response = await fetch(new URL("engine_bg.wasm", import.meta.url));
  const engine = await WebAssembly.compile(await response.arrayBuffer());
  await init({ module_or_path: engine });
  const seed = /^\d{1,19}$/.test(self.name)
    ? BigInt(self.name)
    : crypto.getRandomValues(new BigUint64Array(1))[0];
  return { engine, tab: new Tab(new Store(), seed) };
}

const started = start();

/** @param {string | { number: number, answer?: string }} message */
async function take(message) {
  const { engine, tab } = await started;
  const events = typeof message === "string" ? tab.handle(message) : finish(tab, message);
  for (const event of await events) postMessage(event);
  for (const [number, job] of jobs) if (job.is_stale()) postMessage({ stop: number });
  const job = tab.take_job();
  if (!job) return;
  jobs.set(++count, job);
  postMessage({ number: count, question: job.question(), book: job.book(), pause: job.pause(), engine });
}

/** @type {(tab: Tab, result: { number: number, answer?: string }) => Promise<string[]>} */
async function finish(tab, { number, answer }) {
  const job = jobs.get(number);
  jobs.delete(number);
  return job ? tab.accept(job, answer) : [];
}

/** @type {Promise<unknown>} */
let queue = started;

// After a fault the engine cannot be trusted, so the page is told, and starts a new worker from what is stored.
const fail = () => postMessage(null);
addEventListener("message", ({ data }) => {
  queue = queue.then(() => take(data));
  queue.catch(fail);
});
addEventListener("unhandledrejection", fail);
