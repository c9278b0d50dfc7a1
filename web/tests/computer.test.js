// Playing the computer, and having lines drawn.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, DESKTOP, PHONE, Rig, seeded } from "./rig.js";

test("one tap starts a game against the computer, and it is played to the end", async (t) => {
  const rig = await Rig.open(t, PHONE);
  await rig.press("Play computer");
  assert.equal(await rig.text("#headline"), "Your turn");
  const { lines } = await rig.drawToTheEnd(1);
  assert.equal(await rig.text("#headline"), lines.length % 2 === 1 ? "You win!" : "Pip wins!");
});

test("the computer's line is seen being drawn", async (t) => {
  const rig = await Rig.open(t, DESKTOP, { reducedMotion: "no-preference" });
  await rig.page.locator(".lines").evaluate((lines) => {
    window.shares = [];
    const note = () =>
      shares.push(Number.parseFloat(lines.lastElementChild?.getAttribute("stroke-dasharray")));
    new MutationObserver(note).observe(lines, { attributes: true, subtree: true });
  });
  await rig.newGame({ seats: ["medium", ""] });
  assert.equal((await rig.awaitComputer()).lines.length, 1);
  assert.ok(await rig.page.evaluate(() => shares.some((share) => share < 1)));
  assert.equal(await rig.page.locator(".lines path").getAttribute("stroke-dasharray"), "none");
});

for (const interruption of ["undo", "rematch"]) {
  test(`${interruption} while the computer thinks drops its reply`, async (t) => {
    const rig = await Rig.open(t);
    await rig.newGame({ spots: 12, seats: interruption === "undo" ? ["", "medium"] : ["medium", ""] });
    if (interruption === "undo") {
      await rig.tap(await rig.dot(1));
      await rig.tap(await rig.dot(2));
    }
    // Both presses leave in one breath, so the second always finds the computer thinking.
    await rig.page.evaluate(
      (ids) => ids.map((id) => document.getElementById(id).click()),
      interruption === "undo" ? ["confirm", "undo"] : ["rematch", "rematch", "rematch"],
    );
    const { lines, thinking } = await rig.settle();
    assert.deepEqual([lines.length, thinking, await rig.text("#headline")], [0, false, "Your turn"]);
    // Jobs run in order, so the old one has ended by the time that a later one has.
    await rig.join(3, 4);
    assert.deepEqual(
      (await rig.awaitComputer()).lines.map((line) => line.player),
      interruption === "undo" ? [0, 1] : [1, 0],
    );
  });
}

test("undo takes back the computer's reply with the move, and redo brings both", async (t) => {
  const rig = await Rig.open(t);
  await rig.press("Play computer");
  await rig.drawAnyMove(seeded(1));
  const { lines } = await rig.awaitComputer();
  assert.equal((await rig.press("Undo")).lines.length, 0);
  assert.deepEqual((await rig.press("Redo")).lines, lines);
});

test("perfect wins from the winning side, and says that it is proved", async (t) => {
  const rig = await Rig.open(t);
  await rig.newGame({ seats: ["perfect", ""] });
  await rig.awaitComputer();
  assert.equal(await rig.text("#detail"), "Proved: Sage has a win.");
  assert.match(await rig.text("#speech"), /Proved: Sage has a win/);
  assert.deepEqual((await rig.drawToTheEnd(1)).result.winners, [0]);
});

test("perfect calls a guess a guess", async (t) => {
  const rig = await Rig.open(t);
  await rig.newGame({ spots: 63, seats: ["perfect", ""] });
  await rig.awaitComputer();
  assert.match(await rig.text("#detail"), /^A guess/);
});

test("a hint is a ghost line that can be traced, played or dropped", async (t) => {
  const rig = await Rig.open(t, PHONE);
  const hint = async () => {
    await rig.press("Hint");
    await rig.page.waitForFunction(() => heard.view.hint?.ink);
    await rig.settle();
    assert.match(await rig.text("#detail"), /It is proved to win/);
    assert.equal(await rig.page.locator(".hint").getAttribute("d"), rig.view.hint.ink);
    return rig.view.hint;
  };
  await rig.newGame({ seats: ["", "perfect"] });
  await hint();
  assert.deepEqual([(await rig.press("Cancel")).hint, rig.view.lines], [null, []]);
  await rig.move(await rig.onScreen((await hint()).path));
  while (!(await rig.awaitComputer()).result) {
    await hint();
    await rig.press("Play it");
  }
  assert.equal(await rig.text("#headline"), "You win!");
});

test("a computer takes over a resigned seat, which cannot win", async (t) => {
  const rig = await Rig.open(t);
  await rig.newGame({ spots: 1, seats: ["", "", ""] });
  await rig.drawAnyMove(seeded(1));
  await rig.press("Menu");
  await rig.press("Resign");
  const { lines, result } = await rig.awaitComputer();
  assert.deepEqual([lines.at(-1).player, result.winners], [1, [0]]);
});

test("two chosen dots out of four are shut in by tapping them", async (t) => {
  const rig = await Rig.open(t);
  await rig.newGame({
    at: [
      [600, 400],
      [350, 220],
      [850, 220],
      [850, 580],
      [350, 580],
    ],
  });
  for (const number of [1, 1, 2, 4]) await rig.tap(await rig.dot(number));
  assert.equal(await rig.count(".spot.inside"), 2);
  const { spots } = await rig.press("Done");
  assert.deepEqual(
    [spots[1].reach, spots[2].reach],
    [
      [0, 1, 3, 5],
      [0, 2, 4, 5],
    ],
  );
});

test("the other side of a dot can be chosen", async (t) => {
  const rig = await Rig.open(t);
  await rig.newGame({
    at: [
      [300, 400],
      [900, 400],
      [600, 200],
    ],
  });
  for (const [from, to] of [
    [1, 2],
    [3, 4],
  ]) {
    await rig.tap(await rig.dot(from));
    await rig.tap(await rig.dot(to));
    if (from === 1) await rig.press("Done");
  }
  const arrival = async () => (await rig.onScreen([rig.view.proposal.path.at(-2)]))[0][1];
  assert.ok((await arrival()) < 400);
  await rig.press("Other side");
  assert.ok((await arrival()) > 400);
});

test("a whole game is played by keyboard, and each move and the result are spoken", async (t) => {
  const rig = await Rig.open(t);
  const { keyboard } = rig.page;
  const type = async (...keys) => {
    for (const key of keys) {
      await keyboard.press(key);
      await rig.settle();
    }
  };
  await type("ArrowRight", "Enter", "Enter", "2", " ");
  assert.match(await rig.text("#speech"), /A loop on dot 1, around dot 2, leaving dot 3 outside/);
  await type("]", "Enter");
  assert.match(await rig.text("#speech"), /Player 1 drew a loop on dot 1.*Player 2’s turn/);
  while (!rig.view.result) {
    const from = rig.view.spots.findLastIndex((spot) => spot.reach.length > 0);
    const [to] = rig.view.spots[from].reach;
    await type(...String(from + 1), "Enter", ...String(to + 1), "Enter", "s", "Enter");
    assert.match(await rig.text("#speech"), new RegExp(`dot ${to + 1}\\. New dot ${rig.view.spots.length}`));
  }
  assert.match(await rig.text("#speech"), /Player \d wins! Player \d drew the last line/);
});

test("on a phone the view closes in on a tight place", async (t) => {
  const rig = await Rig.open(t, PHONE);
  await rig.newGame({ spots: 30 });
  const width = async () => (await rig.page.locator(".sheet").boundingBox()).width;
  const [whole, random] = [await width(), seeded(2)];
  for (let move = 0; move < 3; move++) await rig.drawAnyMove(random);
  assert.ok((await width()) > 1.2 * whole);
  assertNear(await rig.dot(33), [180, 290], 240);
});

test("Tidy smooths the picture, and undo restores it", async (t) => {
  const rig = await Rig.open(t);
  const [[x, y], end] = [await rig.dot(1), await rig.dot(2)];
  const { lines } = await rig.move([[x, y], [(x + end[0]) / 2, Math.min(y, end[1]) - 150], end]);
  await rig.press("Menu");
  assert.notDeepEqual((await rig.press("Tidy")).lines, lines);
  assert.deepEqual((await rig.press("Undo")).lines, lines);
});
