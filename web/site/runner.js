// The worker that runs jobs, so that no search holds up a move. It fetches the books, which the first move need not wait for.

/** @typedef {{ engine: WebAssembly.Module, question: string, book?: string }} Job */

import init, { Runner } from "./engine.js";

/** A job waits this long for a large book. Later jobs have it once it has come. */
const PATIENCE_MS = 20_000;

/** @type {Promise<Runner> | undefined} */
let runner;
/** @type {Map<string, Promise<unknown>>} The wait for each large book that has come or is on its way. */
const waits = new Map();

/** @param {string} name */
async function fetchBook(name) {
  const response = await fetch(new URL(name, import.meta.url));
  if (!response.ok) throw new Error(`the book did not come: ${response.status}`);
  return response;
}

/** @param {WebAssembly.Module} engine */
async function start(engine) {
  const books = ["normal.txt", "misere.txt"].map(async (name) => (await fetchBook(name)).text());
  const [normal, misere] = await Promise.all(books);
  await init({ module_or_path: engine });
  return new Runner(normal, misere);
}

/** @type {(runner: Runner, name: string) => Promise<unknown>} Without the book a game goes on, and the next job tries again. */
function addBook(runner, name) {
  const added = fetchBook(`${name}.book`)
    .then(async (response) => runner.add_book(new Uint8Array(await response.arrayBuffer())))
    .catch(() => waits.delete(name));
  return Promise.race([added, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
}

/** @param {Job} job */
async function run({ engine, question, book }) {
  runner ??= start(engine);
  const ready = await runner;
  if (book && !waits.has(book)) waits.set(book, addBook(ready, book));
  await waits.get(book ?? "");
  return ready.answer(question);
}

addEventListener("message", async (/** @type {MessageEvent<Job>} */ { data }) => {
  postMessage(await run(data).catch(() => undefined));
});
