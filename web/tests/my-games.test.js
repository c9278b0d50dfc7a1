// My games, on either host.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { DESKTOP, Rig } from "./rig.js";
import { see } from "./school.js";
import { storedGames } from "./stored.js";

const FIXTURE = readFileSync(
  new URL("../../crates/game/tests/fixtures/games-v1.jsonl", import.meta.url),
  "utf8",
);

const choose = (rig, input, text) =>
  rig.page
    .locator(input)
    .setInputFiles({ name: "games.jsonl", mimeType: "text/plain", buffer: Buffer.from(text) });

test("a game has its picture, and is named, found, deleted and brought back", async (t) => {
  const rig = await Rig.open(t);
  await rig.paste("3+ (Zoë - Bob) 1(4)1 1(5)4 2(6)3 II");
  await rig.paste("2- 1(3)2");
  await rig.home("My games");
  await rig.page.locator("#past-games .thumbnail").nth(1).waitFor();
  assert.equal(await rig.count("#past-games li:last-child .thumbnail circle"), 6);
  await rig.page.getByRole("button", { name: /^Name Zoë/ }).click();
  await rig.page.keyboard.type("<b>The final\n");
  await see(rig, "<b>The final");
  const stored = await storedGames(rig);
  for (const [words, count] of Object.entries({ misere: 1, dots: 2, "no such": 0, "zoe FINAL wins": 1 })) {
    await rig.page.getByRole("searchbox").fill(words);
    assert.equal(await rig.count("#past-games li"), count, words);
  }
  await rig.page.getByRole("button", { name: /^Delete <b>The final/ }).click();
  await rig.press("Delete");
  assert.equal(Object.keys(await storedGames(rig)).length, 1);
  await rig.page.locator("#past").getByRole("button", { name: "Undo" }).click();
  await see(rig, "<b>The final");
  assert.deepEqual(await storedGames(rig), stored);
});

test("all games go from the program to this host as one file, with no doubles", async (t) => {
  const [from, to] = [await Rig.open(t, DESKTOP, { isSite: false }), await Rig.open(t, DESKTOP, { seed: 2 })];
  await from.join(1, 2);
  await choose(from, "#open-file", `My games\r\n${FIXTURE}`);
  await see(from, "2 games added.");
  const [download] = await Promise.all([from.page.waitForEvent("download"), from.press("Export all")]);
  const file = readFileSync(await download.path(), "utf8");
  await to.home("My games");
  for (const news of ["3 games added.", "0 games added. 3 were here already."]) {
    await choose(to, "#games-file", file);
    await see(to, news);
    await to.page.locator("#past-games[aria-busy=false] li").nth(2).waitFor();
    assert.deepEqual(await storedGames(to), await storedGames(from));
  }
  await choose(to, "#games-file", file.slice(0, -30));
  await see(to, /Line 4 was passed over, because .*cut short/);
  await choose(to, "#games-file", "3+ 1(4)2");
  await see(to, "This is not a file from Export all.");
});

test("a long list shows twenty at a time, and is searched to its end", async (t) => {
  const [rig, [header, line]] = [await Rig.open(t), FIXTURE.split("\n")];
  const game = (_, number) =>
    JSON.stringify({
      ...JSON.parse(line),
      id: (number + 1).toString(16).padStart(16, "0"),
      event: `Match ${number}x`,
      played: 1e12 + 1000 * number,
    });
  await choose(rig, "#open-file", [header, ...Array.from({ length: 45 }, game)].join("\n"));
  await see(rig, "45 games added.");
  await rig.page.locator("#past-games[aria-busy=false]").waitFor();
  assert.equal(await rig.count("#past-games li"), 20);
  await rig.press("Show more");
  await rig.page.locator("#past-games .thumbnail").nth(39).waitFor();
  await rig.page.getByRole("searchbox").fill("match 0x");
  assert.deepEqual(
    await rig.page.locator("#past-games strong").allTextContents(),
    [40, 30, 20, 10, 0].map((number) => `Match ${number}x`),
  );
});
