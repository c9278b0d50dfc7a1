// The worker that runs jobs, so that no search holds up a move. It fetches the book, which the first move need not wait for.

import init, { Runner } from "./engine.js";

/** @type {Promise<Runner> | undefined} */
let runner;

/** @param {WebAssembly.Module} engine */
async function start(engine) {
  const books = ["normal", "misere"].map(async (name) => {
    const response = await fetch(new URL(`${name}.txt`, import.meta.url));
    if (!response.ok) throw new Error(`the book did not come: ${response.status}`);
    return response.text();
  });
  const [normal, misere] = await Promise.all(books);
  await init({ module_or_path: engine });
  return new Runner(normal, misere);
}

addEventListener(
  "message",
  async (/** @type {MessageEvent<{ engine: WebAssembly.Module, question: string }>} */ { data }) => {
    runner ??= start(data.engine);
    postMessage(await runner.then((runner) => runner.answer(data.question)).catch(() => undefined));
  },
);
