// Two tabs do anything that a user can do, in any order, on the real host. A game's moves, result and date change only
// when someone plays in it, and every game with a move can still be opened. SEEDS says how many runs there are.

import assert from "node:assert/strict";
import { test } from "node:test";
import { invite, sit } from "./friends.js";
import { DESKTOP, PROGRAM_ONLY, Rig, seeded } from "./rig.js";
import { storedGames } from "./stored.js";

const SEEDS = Array.from({ length: Number(process.env.SEEDS ?? 1) }, (_, index) => index + 1);
const STEPS = 40;
const TEXTS = ["3+ (Ann - Bob) 1(4)1 1(5)4 2(6)3 II", "2+ 1(3)2", "ages 8+ welcome"];

/** Presses a button if a user could, and says whether it was there. */
async function pressIfAny(rig, selector, random = () => 0) {
  const press = ([selector, share]) => {
    const buttons = [...document.querySelectorAll(selector)].filter(
      (one) => one.checkVisibility() && !one.disabled,
    );
    buttons[Math.floor(share * buttons.length)]?.click();
    return buttons.length > 0;
  };
  const wasThere = await rig.page.evaluate(press, [selector, random()]);
  await rig.settle();
  return wasThere;
}

const fromMenu = (rig, ...selectors) => pressInTurn(rig, "header [data-opens=menu]", ...selectors);
const fromHome = (rig, ...selectors) => pressInTurn(rig, "header [data-opens=home]", ...selectors);

async function pressInTurn(rig, ...selectors) {
  for (const selector of selectors.slice(0, -1)) await pressIfAny(rig, selector);
  return pressIfAny(rig, ...[selectors.at(-1)].flat());
}

async function closeDialogs(rig) {
  await rig.page.evaluate(() => document.querySelector("dialog[open]")?.close());
  await rig.settle();
}

/** Makes a move as a screen reader does, which needs no view of the sheet. */
async function move(rig, random) {
  const pick = (items) => items[Math.floor(random() * items.length)];
  const { spots, can_draw, proposal } = await rig.settle();
  if (!can_draw) return;
  const from = pick([...spots.keys()].filter((spot) => spots[spot].reach.length > 0));
  const click = (spot) =>
    document.querySelectorAll(".spots .spot")[spot].dispatchEvent(new MouseEvent("click", { bubbles: true }));
  await rig.page.keyboard.press("Escape");
  await rig.settle();
  if (!proposal) for (const spot of [from, pick(spots[from].reach)]) await rig.page.evaluate(click, spot);
  await rig.settle();
  await pressIfAny(rig, "#confirm");
}

const isInPlay = (view) => !view.review && !view.exercise;

for (const seed of SEEDS) {
  test(`two tabs lose nothing, seed ${seed}`, async (t) => {
    const [random, first] = [seeded(seed), await Rig.open(t, DESKTOP, { seed })];
    const pick = (items) => items[Math.floor(random() * items.length)];
    await first.paste(TEXTS[0]);
    const tabs = [first, await first.newTab()];
    const deeds = {
      move: (rig) => move(rig, random),
      resign: (rig) => fromMenu(rig, "#resign"),
      playOn: (rig) => pressIfAny(rig, "#play-on"),
      board: (rig) =>
        pressIfAny(rig, "#undo, #redo, #cancel, #rematch, #review, #leave, #look-back, #replay", random),
      analyse: (rig) => fromMenu(rig, "#analyse"),
      review: (rig) =>
        pressIfAny(rig, "#steps button, #close-study, #keep-line, #spar, #move-list li > button", random),
      learn: (rig) => fromHome(rig, "#home [data-opens=learn]", ["#stops button", random]),
      past: (rig) => fromHome(rig, "#home [data-opens=past]", ["#past-games .game", random]),
      open: (rig) => rig.paste(pick(TEXTS)),
      async newGame(rig) {
        await fromMenu(rig, "#menu [data-opens=new-game]");
        await rig.page.locator("#spots").fill("2");
        await rig.unfold("#who");
        await rig.page
          .locator("#seats select")
          .nth(1)
          .selectOption(pick(["", "easy"]));
        await rig.press("Start");
      },
      reload: (rig) => rig.page.reload().then(() => rig.settle()),
      async restart() {
        await first.restart(seed);
        await tabs[1].page.reload();
        await tabs[1].settle();
      },
    };
    const names = [...Object.keys(deeds), ...Array(7).fill("move"), "review", "review", "board"];
    const [finished, log] = [new Set(), []];
    let [before, rig] = [await storedGames(first), first];
    for (let step = 0; step < STEPS; step++) {
      if (random() < 0.2) rig = pick(tabs);
      const [name, view] = [pick(names), await rig.settle()];
      if (view.result && isInPlay(view)) finished.add(view.game);
      log.push(name);
      await deeds[name](rig);
      await closeDialogs(rig);
      for (const tab of tabs) await tab.awaitComputer();

      const after = await storedGames(first);
      const isPlay = name === "playOn" || (["move", "resign"].includes(name) && isInPlay(view));
      for (const [id, old] of Object.entries(before)) {
        const place = `${id} after ${log}`;
        // A computer plays when a game in which it is to move comes on the board.
        const isReply = tabs.some(
          ({ view }) => view.game === id && isInPlay(view) && view.players[1].computer,
        );
        if (finished.has(id) || !((isPlay && id === view.game) || isReply))
          assert.deepEqual(after[id], old, place);
        else
          assert.equal(
            after[id].date > old.date,
            JSON.stringify(after[id].play) !== JSON.stringify(old.play),
            place,
          );
      }
      before = after;
    }

    const last = await first.newTab();
    for (const [id, { play }] of Object.entries(before)) {
      await last.home("My games");
      while (await pressIfAny(last, "#more-past"));
      await pressIfAny(last, `[data-id="${id}"] .game`);
      while (await pressIfAny(last, "#redo"));
      const moves = play.filter((action) => action.move).length;
      assert.deepEqual([last.view.game, last.view.lines.length >= moves], [id, true]);
      assert.ok(last.view.result || !finished.has(id));
    }
    assert.ok(Object.keys(before).length > 2);
  });

  test(`a room loses nothing, seed ${seed}`, PROGRAM_ONLY, async (t) => {
    const [random, ann] = [seeded(seed), await Rig.open(t)];
    const pick = (items) => items[Math.floor(random() * items.length)];
    const link = await invite(ann, { spots: 1 });
    const rigs = [ann, await sit(t, DESKTOP, link, "Bob"), await Rig.open(t, DESKTOP, { link })];
    const deeds = {
      move: (rig) => move(rig, random),
      ask: (rig) => pressIfAny(rig, "#undo, #rematch", random),
      answer: (rig) => pressIfAny(rig, "#agree"),
      resign: (rig) => fromMenu(rig, "#to-resign", "#resign-in-room"),
      async handOver(rig) {
        if (!(await fromMenu(rig, "#menu [data-opens=invite]", "#stand"))) return;
        const next = pick(rigs.filter((other) => other === rig || other.seat === null));
        await next.until((view) => view.room.open.length > 0);
        await pressIfAny(next, "#to-sit");
        await next.page.locator("#own-name").fill(pick(["Cy", "Wes"]));
        await pressIfAny(next, "#open-seats button");
      },
      async review(rig) {
        if (!rig.view.result) return;
        await rig.page.locator("#review").click();
        await rig.page.locator("#study[aria-busy=false]").waitFor();
        await pressIfAny(rig, "#step-Home");
        await move(rig, random);
        await rig.page.goBack();
        await rig.page.locator("body.in-room").waitFor();
      },
      async restart() {
        await ann.restart(seed);
        for (const rig of rigs.slice(1)) await rig.page.reload();
      },
    };
    const credits = ({ lines, players }) => lines.map((line) => players[line.player].name);
    const [names, results] = [
      [...Object.keys(deeds), "move", "move", "move", "ask", "ask", "answer", "answer"],
      new Map(),
    ];
    let before = await ann.settle();
    for (let step = 0; step < STEPS; step++) {
      for (const rig of rigs) {
        await rig.page.evaluate(() => dispatchEvent(new Event("online")));
        await closeDialogs(rig);
        rig.seat = (await rig.count("#players .own")) > 0 || null;
      }
      const after = ann.view;
      if (after.game !== before.game) assert.ok(before.result);
      else {
        const shared = Math.min(after.lines.length, before.lines.length);
        assert.deepEqual(credits(after).slice(0, shared), credits(before).slice(0, shared));
        if (before.result) assert.deepEqual([after.result, after.lines], [before.result, before.lines]);
      }
      if (after.result && ann.seat) results.set(after.game, after.lines.length);
      before = after;
      const name = pick(names);
      const rig = pick(rigs.filter((rig) => rig.seat || name === "review"));
      await deeds[name](rig);
      for (const rig of rigs) await rig.settle();
    }
    const stored = await storedGames(ann);
    for (const [id, moves] of results)
      assert.equal(stored[id].play.filter((action) => action.move).length, moves);
    assert.ok(results.size > 0);
  });
}
