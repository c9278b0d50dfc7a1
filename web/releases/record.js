// Plays on a release's page, and keeps what that release stores and shows. Run it in a checkout of that release.

import { cpSync, mkdirSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { invite, sit } from "../tests/friends.js";
import { through } from "../tests/hand.js";
import { DESKTOP, Rig } from "../tests/rig.js";
import {
  beKnown,
  board,
  enterRoom,
  follow,
  goBackstage,
  moveList,
  pastGames,
  RELEASE,
  settings,
  sql,
  ticks,
} from "./stores.js";

// Ids come from the seed, so the checks' own must be another.
const seed = 1967;
const shown = {};

const write = (name, value) => writeFileSync(join(RELEASE, name), `${JSON.stringify(value, null, 1)}\n`);

async function play(rig, setup, ...moves) {
  await rig.newGame(setup);
  for (const [from, to] of moves) {
    await rig.showWholeSheet();
    await rig.join(from, to);
    await rig.awaitComputer();
  }
}

/** Each plays a game, and may return what else is to be known of it. */
const GAMES = {
  async finished(rig) {
    await rig.newGame({ spots: 2, names: ["Ann", "Zoë"] });
    await rig.drawToTheEnd(1);
  },
  async "stepped back"(rig) {
    await play(rig, { spots: 1, names: ["Cy", "Di"] }, [1, 1], [1, 2]);
    const end = await board(rig);
    await rig.press("Undo");
    return { end };
  },
  async undone(rig) {
    await play(rig, { names: ["Ed", "Flo"] }, [1, 2], [2, 3], [3, 3]);
    const redone = await board(rig);
    await rig.press("Undo");
    return { redone };
  },
  async "side lines"(rig) {
    await play(rig, { names: ["Gus", "Hal"] }, [1, 2], [2, 3]);
    await rig.menu("Analyse");
    await rig.press("One move back");
    await rig.join(1, 3);
    await rig.join(2, 2);
    await rig.press("Close the analysis");
    return { moves: await moveList(rig) };
  },
  async resigned(rig) {
    await play(rig, { names: ["Ida", "Jo"] }, [1, 2]);
    await rig.menu("Tidy");
    await rig.menu("Resign");
  },
  async "second seat starts"(rig) {
    await play(rig, { names: ["", ""], first: "1" }, [1, 2]);
  },
  async computer(rig) {
    await play(rig, { spots: 4, names: ["", ""], seats: ["", "perfect"], first: "0" }, [1, 2]);
  },
  async unfinished(rig) {
    await play(rig, { spots: 4, names: ["Kit", "Lu"], seats: ["", ""] }, [1, 2], [3, 3]);
  },
  async variations(rig) {
    const seats = { seats: ["", "", ""], names: ["Mo", "Ned", "Oz"] };
    await play(
      rig,
      { spots: 2, ...seats, misere: true, crossing: true, lines: "4,4", limit: 9 },
      [1, 2],
      [1, 2],
    );
  },
};

async function learn(rig) {
  await rig.menu("Lessons, puzzles");
  await rig.press("The rules");
  await rig.move(through([await rig.dot(1), await rig.dot(2)]));
  await rig.press("Next");
  for (const [from, to, onward] of [
    [1, 1, "Next"],
    [3, 1, "Next"],
    [2, 4, "Next"],
    [5, 6, "Finish"],
  ]) {
    await rig.showWholeSheet();
    await rig.join(from, to);
    await rig.press(onward);
  }
  const { spots } = await rig.press("First steps 3");
  for (const [from, to] of spots.flatMap((spot, from) => spot.reach.map((to) => [from + 1, to + 1]))) {
    await rig.showWholeSheet();
    await rig.join(from, to);
    if ((await rig.awaitComputer()).exercise.stage === "right") break;
    await rig.press("Try again");
  }
  await rig.press("Back to my game");
}

/** Plays the games, learns, and changes settings. */
async function fill(rig, names, { theme, switches, endsBlank }) {
  const games = {};
  for (const name of names) {
    const more = await GAMES[name](rig);
    const [{ id, title }] = await pastGames(rig);
    games[name] = { id, title, board: await board(rig), ...more };
  }
  await learn(rig);
  if (endsBlank) await rig.newGame({ spots: 5, names: ["Pat", "Quin"] });
  await rig.press("Menu");
  await rig.page.locator("#theme").selectOption(theme);
  for (const input of await rig.page.locator(`#menu ${switches}`).all()) await input.click();
  await rig.press("Close");
  await rig.page.reload();
  return { start: await board(rig), settings: await settings(rig), ticks: await ticks(rig), games };
}

const EVERYTHING = { theme: "dark", switches: "[data-setting]", endsBlank: true };

async function makeRoom(t, ann, spots, moves, finish) {
  await ann.page.goto(ann.address);
  await ann.settle();
  const link = await invite(ann, { spots });
  const bob = await sit(t, DESKTOP, link, "Bob", { before: (rig) => beKnown(rig, "bob") });
  for (const [played, [from, to]] of moves.entries()) {
    const mover = [ann, bob][played % 2];
    await mover.until((view) => view.room.open.length === 0 && view.lines.length === played);
    await mover.showWholeSheet();
    await mover.join(from, to);
  }
  for (const rig of [ann, bob]) await rig.until((view) => view.lines.length === moves.length);
  await finish?.(ann);
  const name = link.split("#room=")[1];
  const stranger = await enterRoom(t, ann, name, "stranger");
  return { name, ann: await board(ann), bob: await board(bob), stranger: await board(stranger) };
}

test("the data folder", async (t) => {
  const rig = await Rig.open(t, DESKTOP, { seed });
  shown.owner = await fill(rig, Object.keys(GAMES), EVERYTHING);

  await goBackstage(rig);
  await rig.stop();
  rig.isPublic = true;
  await rig.start();
  await beKnown(rig, "ann");
  await rig.page.goto(rig.address);
  await rig.settle();
  shown.visitor = await fill(rig, ["finished", "unfinished"], {
    theme: "light",
    switches: "[data-setting=show_numbers]",
  });
  shown.rooms = {
    playing: await makeRoom(t, rig, 4, [
      [1, 2],
      [3, 3],
      [1, 2],
    ]),
    finished: await makeRoom(t, rig, 1, [
      [1, 1],
      [1, 2],
    ]),
    asking: await makeRoom(t, rig, 3, [[1, 2]], (ann) => ann.press("Undo")),
  };
  mkdirSync(RELEASE, { recursive: true });
  write("local-storage.json", await rig.page.evaluate(() => ({ ...localStorage })));
  await rig.stop();

  // The log would be many times the size of the database.
  sql(join(rig.data, "rooms.sqlite"), "PRAGMA wal_checkpoint(TRUNCATE)");
  cpSync(rig.data, join(RELEASE, "data"), { recursive: true });
  const files = readdirSync(rig.data, { recursive: true }).filter((file) => file.endsWith(".json"));
  write(
    "dates.json",
    Object.fromEntries(files.sort().map((file) => [file, statSync(join(rig.data, file)).mtime])),
  );
});

test("addresses", async (t) => {
  const rig = await Rig.open(t);
  await GAMES.unfinished(rig);
  await rig.menu("Save or share");
  const game = new URL(await rig.page.locator("#share-link").inputValue()).hash;
  shown.addresses = {};
  for (const fragment of [game, `${game}&play`, "#lesson=8", "#puzzle=3"])
    shown.addresses[fragment] = await follow(t, fragment);
});

test("the static site", async (t) => {
  const rig = await Rig.open(t, DESKTOP, { seed: seed + 1, isSite: true });
  shown.site = await fill(
    rig,
    ["finished", "stepped back", "undone", "side lines", "computer", "unfinished"],
    EVERYTHING,
  );
  await goBackstage(rig);
  const dump = async () => {
    const result = (request) =>
      new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
    const database = await result(indexedDB.open("sprouts"));
    const stores = [...database.objectStoreNames].map(async (name) => {
      const store = database.transaction(name).objectStore(name);
      const indexes = [...store.indexNames]
        .map((name) => store.index(name))
        .map(({ name, keyPath, unique, multiEntry }) => ({ name, keyPath, unique, multiEntry }));
      const [keys, values] = await Promise.all([store.getAllKeys(), store.getAll()].map(result));
      const records = keys.map((key, index) => ({ key, value: values[index] }));
      return { name, keyPath: store.keyPath, autoIncrement: store.autoIncrement, indexes, records };
    });
    return { name: database.name, version: database.version, stores: await Promise.all(stores) };
  };
  write("indexeddb.json", await rig.page.evaluate(dump));
  write("shown.json", shown);
});
