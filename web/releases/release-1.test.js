// What release 1 stored, as a person sees it today. `shown.json` has what they saw then.

import assert from "node:assert/strict";
import { test } from "node:test";
import { isDeepStrictEqual } from "node:util";
import { DESKTOP, Rig } from "../tests/rig.js";
import {
  board,
  enterRoom,
  follow,
  moveList,
  openFolder,
  openPastGame,
  openSite,
  pastGames,
  read,
  settings,
  ticks,
} from "./stores.js";

// A lone computer now goes by the name of its character.
const shown = JSON.parse(JSON.stringify(read("shown.json")).replaceAll("Computer", "Sage"));

/** When each game was changed, by its id. */
const dates = Object.fromEntries([
  ...Object.entries(read("dates.json")).map(([file, date]) => [/(\w+)\.json$/.exec(file)[1], date]),
  ...read("indexeddb.json").stores.flatMap(({ records }) =>
    records.map(({ key, value }) => [key, value.changed]),
  ),
]);

const awaitLines = (rig, count) =>
  rig.page.waitForFunction(
    (count) => document.querySelectorAll("#board .lines path").length === count,
    count,
  );

async function restart(host, rig = host) {
  await host.stop();
  await host.start();
  await rig.page.reload();
}

for (const [place, open, old] of [
  ["the owner's folder", (t) => openFolder(t), shown.owner],
  ["a visitor's folder", (t) => openFolder(t, "ann"), shown.visitor],
  ["the static site's database", openSite, shown.site],
]) {
  test(`${place} opens whole`, async (t) => {
    const rig = await open(t);
    assert.deepEqual(await board(rig), old.start);
    assert.ok(await rig.page.locator("#trouble").isHidden(), await rig.text("#trouble"));
    // There may be more settings by now.
    const now = await settings(rig);
    assert.deepEqual(now, { ...now, ...old.settings });
    assert.deepEqual(await ticks(rig), old.ticks);

    const [listed, games] = [await pastGames(rig), Object.values(old.games).reverse()];
    // A title may name the players in the order of play, and not of their seats.
    const heading = ({ id, title }) => `${id} ${title.split(" – ").sort()}`;
    assert.deepEqual(listed.map(heading), games.map(heading));
    // The first may be the current game, which has no date.
    for (const { id, text } of listed.slice(1)) {
      const time = (date) =>
        new Date(date).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
      const date = await rig.page.evaluate(time, dates[id]);
      assert.ok(text.includes(date), `"${text}" is not of ${date}`);
    }

    for (const [name, game] of Object.entries(old.games)) {
      const opened = await openPastGame(rig, game.id);
      // A finished game may open at its end, wherever it was left.
      if (!isDeepStrictEqual(opened, game.end)) assert.deepEqual({ [name]: opened }, { [name]: game.board });
      if (game.moves) assert.deepEqual(await moveList(rig), game.moves);
      if (game.redone) {
        await rig.press("Redo");
        assert.deepEqual(await board(rig), game.redone);
      }
    }
    const ids = (games) => games.map(({ id }) => id).sort();
    assert.deepEqual(ids(await pastGames(rig)), ids(games), "a game was lost, copied, or kept though blank");
  });

  test(`the games in ${place} can be played on`, async (t) => {
    const rig = await open(t);
    const { unfinished, computer } = old.games;
    if (computer) {
      await openPastGame(rig, computer.id);
      await rig.join(1, 2);
      await awaitLines(rig, computer.board.lines.length + 2);
    }
    await openPastGame(rig, unfinished.id);
    await rig.join(1, 2);
    const played = await board(rig);
    assert.equal(played.lines.length, unfinished.board.lines.length + 1);
    await restart(rig);
    assert.deepEqual(await board(rig), played);
  });
}

test("each room has its game, and its seats are still held", async (t) => {
  const host = await openFolder(t, "stranger");
  for (const { name, ...seen } of Object.values(shown.rooms))
    for (const [who, old] of Object.entries(seen))
      assert.deepEqual(await board(await enterRoom(t, host, name, who)), old);
});

test("a room in play takes the next move, and keeps it", async (t) => {
  const [host, { name, bob: old }] = [await openFolder(t, "stranger"), shown.rooms.playing];
  const [ann, bob] = [await enterRoom(t, host, name, "ann"), await enterRoom(t, host, name, "bob")];
  await bob.join(1, 2);
  await awaitLines(ann, old.lines.length + 1);
  const played = await board(ann);
  await restart(host, ann);
  assert.deepEqual(await board(ann), played);
});

test("an open request can still be granted", async (t) => {
  const host = await openFolder(t, "stranger");
  const bob = await enterRoom(t, host, shown.rooms.asking.name, "bob");
  assert.match(await bob.text("#request"), /Ann/);
  await bob.press("Yes");
  await awaitLines(bob, 0);
});

test("a browser still lists the rooms that it was in", async (t) => {
  const restore = (items) => localStorage.length || Object.assign(localStorage, items);
  const before = ({ page }) => page.addInitScript(restore, read("local-storage.json"));
  const rig = await Rig.open(t, DESKTOP, { before, isSite: false });
  await rig.home("A friend far away");
  assert.deepEqual(
    await rig.page.locator("#room-list a").evaluateAll((links) => links.map((link) => link.hash)),
    Object.values(shown.rooms)
      .map(({ name }) => `#room=${name}`)
      .reverse(),
  );
});

test("the addresses of a lesson, a puzzle and a game lead to them", async (t) => {
  for (const [fragment, old] of Object.entries(shown.addresses))
    assert.deepEqual(await follow(t, fragment), old);
});
