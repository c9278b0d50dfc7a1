// The contract of a host: what is stored and when, and what opens. It runs against the program and against the site.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { through } from "./hand.js";
import { DESKTOP, PROGRAM_ONLY, Rig } from "./rig.js";
import { overwrite, storedGames, storedText } from "./stored.js";

const FINISHED = "3+ (Ann - Bob) 1(4)1 1(5)4 2(6)3 II";

async function openPast(rig, text) {
  await rig.home("My games");
  await rig.page.locator("#past-games .game").filter({ hasText: text }).click();
  return rig.settle();
}

async function pastGames(rig) {
  await rig.home("My games");
  const lines = await rig.page.locator("#past-games small:first-of-type").allTextContents();
  await rig.press("Close");
  return lines.map((line) => line.split(" · ")[1]);
}

async function playOut(rig) {
  while (!(await rig.awaitComputer()).result) await rig.joinAny();
  return rig.view;
}

test("a result stands, by every way of leaving a review", async (t) => {
  const rig = await Rig.open(t);
  await rig.newGame({ spots: 2, seats: ["", "easy"] });
  const [{ game, result, lines }, stored] = [await playOut(rig), await storedGames(rig)];
  const ways = [
    () => rig.press("Close the analysis"),
    () => openPast(rig, "2 dots"),
    async () => (await rig.newTab()).view,
    () => rig.restart().then(() => rig.press("Close the analysis")),
    () =>
      rig
        .menu("New game")
        .then(() => rig.press("Start"))
        .then(() => rig.press("Undo")),
    () =>
      rig
        .menu("How to play")
        .then(() => rig.press("Show me"))
        .then(() => rig.press("Back to my game")),
  ];
  for (const leave of ways) {
    await rig.menu("Analyse");
    if (rig.view.lines.length > 0) await rig.press("To the start");
    await rig.join(2, 2);
    const view = await leave();
    assert.deepEqual(
      [view.game, view.result, view.lines, view.thinking],
      [game, result, lines, false],
      `${leave}`,
    );
    assert.deepEqual(await storedGames(rig), stored);
  }
});

test("a finished game opens at its result, and looking leaves its date alone", async (t) => {
  const rig = await Rig.open(t);
  await rig.paste(FINISHED);
  const stored = await storedGames(rig);
  await rig.press("One move back");
  await rig.menu("New game");
  await rig.press("Start");
  await openPast(rig, "Ann – Bob");
  assert.equal(await rig.text("#headline"), "Bob wins!");
  assert.deepEqual(await storedGames(rig), stored);
});

test("playing on in a finished game, in any way, makes a new game", async (t) => {
  const rig = await Rig.open(t);
  const { game } = await rig.paste(FINISHED);
  const stored = (await storedGames(rig))[game];
  await rig.press("One move back");
  await rig.press("One move back");
  await rig.press("Play on from here");
  await rig.join(2, 2);
  await openPast(rig, "Bob wins");
  await rig.press("Undo");
  await rig.join(2, 3);
  await openPast(rig, "Bob wins");
  await rig.press("Review");
  await rig.press("To the start");
  await rig.join(1, 2);
  await rig.press("Make main line");
  assert.deepEqual(await pastGames(rig), [
    "Unfinished after 1 move",
    "Unfinished after 4 moves",
    "Unfinished after 3 moves",
    "Bob wins by resignation after 3 moves",
  ]);
  assert.deepEqual((await storedGames(rig))[game], stored);
});

test("what is drawn in an analysis is a side line, even at the end of the game", async (t) => {
  const rig = await Rig.open(t);
  await rig.newGame({ spots: 2, seats: ["", "hard"] });
  await rig.join(1, 2);
  await rig.awaitComputer();
  const stored = await storedGames(rig);
  await rig.menu("Analyse");
  const tried = (await playOut(rig)).lines.length - 2;
  const { lines, result, can_redo } = await rig.press("Close the analysis");
  assert.deepEqual([lines.length, result, can_redo, await storedGames(rig)], [2, null, false, stored]);
  await rig.restart();
  await rig.menu("Analyse");
  assert.deepEqual([rig.view.lines.length, await rig.count("#move-list .side")], [2, tried]);
});

test("a link and a record have the same winner after a rematch, and name a computer", async (t) => {
  const [rig, elsewhere] = [await Rig.open(t), await Rig.open(t)];
  for (const [seats, headline, shared] of [
    [["", ""], "Player 1 wins!", "Player 1 wins!"],
    [["easy", ""], "Poppy wins!", "Computer wins!"],
  ]) {
    await rig.newGame({ spots: 1, seats, first: "0" });
    await playOut(rig);
    await rig.press("Rematch");
    await playOut(rig);
    assert.equal(await rig.text("#headline"), headline);
    await rig.menu("Save or share");
    for (const field of ["#share-link", "#share-record"]) {
      await elsewhere.paste(await rig.page.locator(field).inputValue());
      assert.equal(await elsewhere.text("#headline"), shared);
    }
    await rig.press("Close");
  }
});

test("each tab keeps its own place, through a reload and a restart", async (t) => {
  const rig = await Rig.open(t);
  const { game } = await rig.join(1, 2);
  const [lesson, other] = [await rig.newTab("#lesson=3"), await rig.newTab()];
  await lesson.until((view) => view.exercise);
  await lesson.press("6");
  await lesson.press("Next");
  assert.equal(other.view.game, game);
  const blank = await other.newGame({ spots: 5, names: ["Ada"] });
  await rig.restart();
  for (const tab of [lesson, other]) await tab.page.reload();
  assert.deepEqual([rig.view.game, rig.view.exercise], [game, null]);
  assert.deepEqual((await lesson.settle()).exercise.count, [2, 4]);
  assert.deepEqual((await other.settle()).spots, blank.spots);
  // A blank game is no past game, but a new tab begins with it.
  assert.deepEqual(Object.keys(await storedGames(rig)), [game]);
  assert.deepEqual((await rig.newTab()).view.players, blank.players);
});

test("a tab follows what another has played, but a move that it has begun goes into a copy", async (t) => {
  const rig = await Rig.open(t);
  await rig.join(1, 2);
  const other = await rig.newTab();
  await other.join(3, 3);
  await rig.page.evaluate(() => dispatchEvent(new Event("focus")));
  assert.equal((await rig.settle()).lines.length, 2);

  await rig.tap(await rig.dot(1));
  await rig.tap(await rig.dot(2));
  await other.menu("Resign");
  await rig.press("Done");
  await rig.page.getByText("you are now playing a copy").waitFor();
  assert.deepEqual(await pastGames(rig), [
    "Unfinished after 3 moves",
    "Player 2 wins by resignation after 2 moves",
  ]);
});

test("a game that another tab has deleted is said to be gone, and comes back only if it is played in", async (t) => {
  const rig = await Rig.open(t);
  await rig.join(1, 2);
  const [lister, deleter] = [await rig.newTab(), await rig.newTab()];
  for (const tab of [lister, deleter]) {
    await tab.newGame();
    await tab.home("My games");
  }
  await deleter.page.getByRole("button", { name: /^Delete / }).click();
  await deleter.press("Delete");
  await lister.page.locator("#past-games .game").click();
  await lister.page.getByText("That game is no longer here.").waitFor();
  await rig.menu("Analyse");
  await rig.press("Close the analysis");
  assert.deepEqual(await storedGames(rig), {});
  await rig.join(3, 3);
  assert.deepEqual(await pastGames(rig), ["Unfinished after 2 moves"]);
});

test("what cannot be read is named and kept", async (t) => {
  const rig = await Rig.open(t);
  const { game } = await rig.join(1, 2);
  await overwrite(rig, "settings", '{"format": "sprouts-settings", "version": 9}');
  await rig.restart();
  await rig.page.getByText(/settings could not be opened.*newer Sprouts/).waitFor();
  assert.match(await storedText(rig, "settings.unreadable"), /"version": 9/);

  const cut = (await storedText(rig, `games/${game}`)).slice(0, 300);
  await overwrite(rig, `games/${game}`, cut);
  await rig.page.reload();
  await rig.page.getByText(/last game could not be opened.*column 300/).waitFor();
  await rig.settle();
  await rig.join(1, 2);
  await rig.home("My games");
  assert.match(await rig.text("#past-games"), /Unfinished after 1 move.*A game that cannot be opened/);
  assert.equal(await storedText(rig, `games/${game}`), cut);
});

test("what is no game, or has a misspelt move, changes nothing", async (t) => {
  const rig = await Rig.open(t);
  const before = await rig.join(1, 2);
  await rig.menu("Save or share");
  const [png] = await Promise.all([rig.page.waitForEvent("download"), rig.press("PNG picture")]);
  await rig.press("Close");
  const file = { name: "game.png", mimeType: "image/png", buffer: readFileSync(await png.path()) };
  await rig.page.locator("#open-file").setInputFiles(file);
  await rig.page.getByText("This is not a game").waitFor();
  for (const [text, refusal, marked] of [
    ["ages 8+ welcome", /^This is not a game/, ""],
    ["4+ 1(5)2 3(6)4 l(7)3", /line 1, column 16: .*l\(7\)3/, "l(7)3"],
    ["3+ 1(4)1 1(5)4 2[6]3 II", /line 1, column 16: .*2\[6\]3/, "2[6]3"],
    ["3+ 1-4-1 1-5-4", /line 1, column 4: .*1-4-1/, "1-4-1"],
  ]) {
    assert.deepEqual(await rig.press("Close"), before);
    await rig.paste(text);
    assert.match(await rig.text("#open-note"), refusal);
    assert.equal(await rig.page.evaluate(() => String(getSelection())), marked);
  }
  await rig.press("Close");
  for (const text of ["12", "8+"])
    assert.equal((await rig.paste(text)).spots.length, Number.parseInt(text, 10));
});

test("a waiting line lasts through a reload", async (t) => {
  const rig = await Rig.open(t);
  const { proposal } = await rig.stroke(through([await rig.dot(1), await rig.dot(2)]));
  await rig.page.reload();
  assert.deepEqual((await rig.until((view) => view.proposal)).proposal, proposal);
  await rig.press("Done");
  await rig.page.reload();
  assert.deepEqual([(await rig.settle()).lines.length, rig.view.proposal], [1, null]);
});

test("version 1 of what a tab keeps is still read", async (t) => {
  const kept = readFileSync(new URL("fixtures/session-storage-v1.json", import.meta.url), "utf8");
  const before = ({ page }) => page.addInitScript((kept) => (sessionStorage.sprouts ??= kept), kept);
  const rig = await Rig.open(t, DESKTOP, { before });
  await rig.until((view) => view.proposal);
  await rig.press("Done");
  assert.deepEqual([rig.view.lines.length, await rig.text("#headline")], [1, "Bo’s turn"]);
});

test("a line that is finished while the program is stopped is played", PROGRAM_ONLY, async (t) => {
  const rig = await Rig.open(t);
  for (const [played, inLesson] of [[1], [1, true]]) {
    if (inLesson) await rig.menu("How to play").then(() => rig.press("Show me"));
    await rig.stroke(through([await rig.dot(1), await rig.dot(2)]));
    await rig.stop();
    await rig.page.locator("#trouble").waitFor();
    // A line that is still on show can still be finished.
    await rig.press("Cancel");
    await rig.press("Done");
    await rig.start(2);
    await rig.until((view) => view.lines.length === played);
  }
  assert.deepEqual(
    [await rig.text("#headline"), await pastGames(rig)],
    ["Well done!", ["Unfinished after 1 move"]],
  );
});
