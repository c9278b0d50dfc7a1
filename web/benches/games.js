// Times My games with 2,000 finished games of five dots. With SPROUTS_SITE it is the static site's.

import { test } from "node:test";
import { DESKTOP, Rig } from "../tests/rig.js";

const GAMES = 2000;

test("my games", async (t) => {
  const rig = await Rig.open(t, DESKTOP);
  const { page } = rig;
  const time = async (what, act, isDone) => {
    const began = performance.now();
    await act();
    await page.waitForFunction(isDone, null, { polling: "raf", timeout: 600_000 });
    console.log(`${what}: ${Math.round(performance.now() - began)} ms`);
  };
  await rig.newGame({ spots: 5 });
  while (!rig.view.result) {
    await rig.showWholeSheet();
    await rig.joinAny();
  }
  await rig.menu("Save or share");
  const [saved] = await Promise.all([page.waitForEvent("download"), page.locator("#save-game").click()]);
  const game = JSON.parse(Buffer.concat(await (await saved.createReadStream()).toArray()));
  const line = (_, number) =>
    JSON.stringify({
      ...game,
      id: (number + 1).toString(16).padStart(16, "0"),
      event: `Match ${number}x`,
      played: 1e12 + 1000 * number,
    });
  const buffer = Buffer.from(
    ['{"format":"sprouts-games","version":1}', ...Array.from({ length: GAMES }, line)].join("\n"),
  );
  const file = { name: "games.jsonl", mimeType: "text/plain", buffer };
  await time(
    `importing ${buffer.length >> 20} MiB`,
    () => page.locator("#open-file").setInputFiles(file),
    () => /added/.test(document.querySelector("#past-note").textContent),
  );

  await page.reload();
  await rig.settle();
  const open = () => page.evaluate(() => document.querySelector("#to-past").click());
  await time("the first rows", open, () => document.querySelector("#past-games li"));
  await time(
    "then their pictures",
    () => {},
    () => document.querySelectorAll("#past-games .thumbnail").length === 20,
  );
  await time(
    "then all the rest",
    () => {},
    () => document.querySelector("#past-games").ariaBusy === "false",
  );
  for (const words of ["match 7x", "match 1999x"])
    await time(
      `a search for "${words}"`,
      () => page.locator("#past-search").fill(words),
      () => /(7|1999)x$/.test(document.querySelector("#past-games strong").textContent),
    );
  await time(
    "exporting",
    () => page.locator("#export-games").click(),
    () => /in the file/.test(document.querySelector("#past-note").textContent),
  );
});
