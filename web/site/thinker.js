// The worker that thinks, so that no search holds up the referee. It fetches the book, which the first move need not wait for.

import init, { Thinker } from "./engine.js";

/** @type {Promise<Thinker> | undefined} */
let thinker;

/** @param {WebAssembly.Module} engine */
async function start(engine) {
  const books = ["normal", "misere"].map(async (name) => {
    const response = await fetch(new URL(`${name}.txt`, import.meta.url));
    if (!response.ok) throw new Error(`the book did not come: ${response.status}`);
    return response.text();
  });
  const [normal, misere] = await Promise.all(books);
  await init({ module_or_path: engine });
  return new Thinker(normal, misere);
}

addEventListener("message", async (/** @type {MessageEvent<{ engine: WebAssembly.Module, question: string }>} */ { data }) => {
  thinker ??= start(data.engine);
  postMessage(await thinker.then((thinker) => thinker.answer(data.question)).catch(() => undefined));
});
