// History, settings and trouble.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { through } from "./hand.js";
import { DESKTOP, PROGRAM_ONLY, Rig, seeded } from "./rig.js";

const LIVELY = { reducedMotion: "no-preference" };

const inkOf = (rig) =>
  rig.page.locator(".lines path").evaluateAll((paths) => paths.map((path) => path.getAttribute("d")));

async function joinFirstTwo(rig) {
  return rig.stroke(through([await rig.dot(1), await rig.dot(2)]));
}

test("a reload and a restart bring back the game, its history and the settings", async (t) => {
  const rig = await Rig.open(t);
  await rig.newGame({ names: ["Ada", "Max"], first: "1" });
  const [random, pictures] = [seeded(1), [[]]];
  for (let move = 0; move < 4; move++) {
    await rig.drawAnyMove(random);
    pictures.push(await inkOf(rig));
  }
  await rig.setting("Dot numbers", true);
  const before = await rig.press("Undo");
  await rig.page.reload();
  assert.deepEqual(await rig.settle(), before);

  await rig.stop();
  await rig.start(2);
  await rig.page.reload();
  assert.deepEqual(await rig.settle(), before);
  assert.equal(await rig.text("#headline"), "Ada’s turn");
  assert.ok(await rig.page.locator(".spots text").first().isVisible());
  await rig.press("Redo");
  for (const picture of pictures.toReversed()) {
    assert.deepEqual(await inkOf(rig), picture);
    if (picture.length > 0) await rig.press("Undo");
  }
});

test("the new dot can be placed automatically, and that is remembered", async (t) => {
  const rig = await Rig.open(t);
  await rig.setting("Place the new dot for me", true);
  await rig.page.reload();
  await rig.settle();
  const { lines, proposal } = await joinFirstTwo(rig);
  assert.deepEqual([lines.length, proposal], [1, null]);
});

test("regions, bounds and the rule set's forecast are shown on request", async (t) => {
  const rig = await Rig.open(t);
  await rig.setting("Regions with a move left", true);
  await rig.setting("Moves that remain", true);
  assert.deepEqual([await rig.count(".regions path"), await rig.text("#bounds")], [1, "6–8 moves left"]);
  const [x, y] = await rig.dot(1);
  await rig.move(
    through([
      [x, y],
      [x + 70, y - 110],
      [x - 70, y - 110],
      [x, y],
    ]),
  );
  assert.deepEqual([await rig.count(".regions path"), await rig.text("#bounds")], [2, "5–7 moves left"]);

  await rig.newGame({ spots: 4, crossing: true });
  assert.match(await rig.text("#detail"), /lasts 11 moves, so whoever goes first always wins/);
  await rig.press("New game");
  await rig.page.locator("#lines").selectOption("4,4");
  await rig.settle();
  assert.match(await rig.text("#forecast"), /always another line.*32 moves/);
});

test("resigning ends a game of two, and in a rematch the other player starts", async (t) => {
  const rig = await Rig.open(t);
  await rig.newGame({ names: ["<img src=x>", "Bo"] });
  await rig.press("Menu");
  await rig.press("Resign");
  assert.deepEqual(
    [await rig.text("#headline"), await rig.text("#detail")],
    ["Bo wins!", "<img src=x> resigned."],
  );
  await rig.press("Rematch");
  assert.equal(await rig.text("#headline"), "Bo’s turn");
});

test("starting dots placed by hand can be taken back, and keep apart", async (t) => {
  const rig = await Rig.open(t);
  await rig.newGame({
    spots: 3,
    at: [
      [300, 300],
      [302, 301],
    ],
  });
  assert.match(await rig.text(".refusal"), /2 dots to go\s*Leave more room/);
  assert.equal((await rig.press("Undo")).to_place, 3);
  assert.equal((await rig.press("Cancel")).spots.length, 3);
});

test("starting dots can be placed by keyboard", async (t) => {
  const rig = await Rig.open(t);
  await rig.newGame({ spots: 2, at: [] });
  for (const key of ["ArrowLeft", "Enter", "ArrowRight", "ArrowRight", "ArrowRight", "Enter"]) {
    await rig.page.keyboard.press(key);
    await rig.settle();
  }
  assert.equal(Math.round((await rig.dot(2))[0] - (await rig.dot(1))[0]), 90);
});

test("a hundred dots start, and take a move", async (t) => {
  const rig = await Rig.open(t);
  await rig.newGame({ spots: 100 });
  await rig.drawAnyMove(seeded(1));
  assert.equal(await rig.text("#lives"), "299 lives");
});

test("an idle page asks for no frames and runs no animation", async (t) => {
  const rig = await Rig.open(t, DESKTOP, LIVELY);
  await joinFirstTwo(rig);
  await rig.press("Done");
  await rig.page.waitForFunction(() => document.getAnimations().length === 0, null, { polling: 50 });
  await rig.cdp.send("Performance.enable");
  const work = async () => {
    const { metrics } = await rig.cdp.send("Performance.getMetrics");
    const counts = metrics.filter(({ name }) => ["LayoutCount", "RecalcStyleCount"].includes(name));
    return [await rig.page.evaluate(() => heard.frames), ...counts.map(({ value }) => value)];
  };
  // Frames that the test asks for show that time has passed, and are not counted.
  const pass = async (frames) => {
    for (let frame = 0; frame < frames; frame++) await rig.page.evaluate(() => new Promise(heard.nextFrame));
  };
  await pass(2);
  const before = await work();
  await pass(60);
  assert.ok(before[0] > 0, "the move was animated");
  assert.deepEqual(await work(), before);
});

test("with reduced motion a move is not animated", async (t) => {
  const rig = await Rig.open(t);
  await joinFirstTwo(rig);
  await rig.press("Done");
  assert.deepEqual(await rig.page.evaluate(() => [heard.frames, document.getAnimations().length]), [0, 0]);
});

test("hammering undo, redo and new game during animations stays consistent", async (t) => {
  const rig = await Rig.open(t, DESKTOP, LIVELY);
  const random = seeded(3);
  for (let round = 0; round < 5; round++) {
    await rig.drawAnyMove(random);
    const presses = Array.from(
      { length: 25 },
      () => ["tidy", "tidy", "undo", "redo", "redo"][Math.floor(random() * 5)],
    );
    await rig.page.evaluate(
      async (presses) => {
        for (const id of presses) {
          document.getElementById(id).click();
          await new Promise(heard.nextFrame);
        }
      },
      round === 3 ? [...presses, "tidy", "rematch", "undo"] : presses,
    );
    const { lines, spots, lives } = await rig.settle();
    assert.deepEqual(
      await inkOf(rig),
      lines.map((line) => line.ink),
    );
    assert.deepEqual([await rig.count(".spots .spot:visible"), lives], [spots.length, 9 - lines.length]);
  }
});

test("a part of the page that cannot be fetched is no fault until it is wanted", async (t) => {
  const rig = await Rig.open(t, undefined, {
    before: ({ page }) => page.route("**/games/list.js", (route) => route.abort()),
  });
  assert.equal((await joinFirstTwo(rig)).proposal.way[0], 1);
  assert.ok(await rig.page.locator("#trouble").isHidden());
  await rig.page.locator("#to-past").dispatchEvent("click");
  await rig.page.locator("#trouble", { hasText: "Reload" }).waitFor();
});

test("a stopped program shows an error and a way on, never a result", PROGRAM_ONLY, async (t) => {
  const rig = await Rig.open(t);
  await joinFirstTwo(rig);
  await rig.press("Done");
  await rig.stop();
  await rig.page.getByRole("button", { name: "Try again" }).waitFor();
  await rig.hand.stroke(through([await rig.dot(2), await rig.dot(3)]));
  assert.equal(await rig.text("#headline"), "Player 2’s turn");

  await rig.start();
  await rig.page.locator("#trouble").waitFor({ state: "hidden" });
  await rig.settle();
  await rig.page.keyboard.press("Escape");
  await rig.settle();
  await rig.drawAnyMove(seeded(1));
  assert.equal(rig.view.lines.length, 2);
});

test("an error from the engine shows with a way on, never a result", PROGRAM_ONLY, async (t) => {
  let isBroken = true;
  const garble = (page) => {
    const server = page.connectToServer();
    page.onMessage((command) =>
      server.send(isBroken && command.includes('"stroke"') ? command.slice(0, 40) : command),
    );
  };
  const rig = await Rig.open(t, DESKTOP, { before: (rig) => rig.page.routeWebSocket(/socket/, garble) });
  await joinFirstTwo(rig);
  assert.match(await rig.text("#trouble"), /could not be read/);
  assert.equal(await rig.text("#headline"), "Player 1’s turn");
  isBroken = false;
  await rig.press("Carry on");
  assert.ok((await joinFirstTwo(rig)).proposal);
});

test("a damaged game file is named and kept, and a new game starts", PROGRAM_ONLY, async (t) => {
  const rig = await Rig.open(t);
  await joinFirstTwo(rig);
  await rig.press("Done");
  await rig.stop();
  const file = join(rig.data, "games", readdirSync(join(rig.data, "games"))[0]);
  const cut = readFileSync(file, "utf8").slice(0, 300);
  writeFileSync(file, cut);
  await rig.start(2);
  await rig.page.getByText(/last game could not be opened.*column 300/).waitFor();
  assert.equal((await rig.settle()).lines.length, 0);
  assert.equal(readFileSync(file, "utf8"), cut);
});

test("a move that makes the session fail is told once, and is not sent again", PROGRAM_ONLY, async (t) => {
  let strokes = 0;
  const crash = (page) => {
    const server = page.connectToServer();
    page.onMessage((command) => {
      if (!command.includes('"stroke"')) return server.send(command);
      strokes++;
      page.send(JSON.stringify({ type: "error", message: { code: "crashed" } }));
      page.close();
    });
  };
  const rig = await Rig.open(t, DESKTOP, { before: (rig) => rig.page.routeWebSocket(/socket/, crash) });
  await rig.page.evaluate(() => Object.assign(heard, { view: null }));
  await joinFirstTwo(rig);
  assert.match(await rig.text("#trouble"), /Something went wrong inside Sprouts/);
  await rig.press("Carry on");
  assert.deepEqual([(await rig.join(1, 2)).lines.length, strokes], [1, 1]);
});
