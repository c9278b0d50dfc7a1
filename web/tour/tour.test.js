// The main jobs, once each, in the engines that the other tests do not run.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { BROWSERS } from "./browsers.js";
import { IS_SITE, serve } from "./host.js";
import { Visitor } from "./visitor.js";

const visitors = {};
const endings = [];

before(async () => {
  for (const [name, start] of Object.entries(BROWSERS))
    visitors[name] = new Visitor(name, await start((ending) => endings.unshift(ending)));
});

after(async () => {
  for (const ending of endings) await Promise.allSettled([ending()]);
});

/** Adds a test for each browser, which begins on a first visit. */
function stop(title, visit) {
  for (const name of Object.keys(BROWSERS)) {
    test(`${name}: ${title}`, async (t) => {
      // The host's ending comes first: it would be passed over if a browser that has died could not leave.
      const [visitor, address] = [visitors[name], await serve(t)];
      t.after(() => visitor.leave());
      await visitor.open(address);
      await visit(visitor);
      assert.deepEqual(await visitor.all("#trouble"), []);
    });
  }
}

stop("a whole game is drawn, and is then among the past games", async (visitor) => {
  await visitor.press("New game");
  await visitor.see("#spots");
  await visitor.photograph("new-game");
  await visitor.submit("#spots", "2");
  await visitor.seeCount(".spots .spot", 2);
  while ((await visitor.all("#rematch")).length === 0) await visitor.drawAnyMove();
  const moves = (await visitor.all(".lines path")).length;
  await visitor.see("#headline", `Player ${2 - (moves % 2)} wins!`);
  await visitor.photograph("result");

  await visitor.press("Rematch");
  await visitor.seeLines(0);
  await visitor.drawStraight(1, 2);
  await visitor.home("My games");
  await visitor.seeCount("#past-games .game", 2);
  await visitor.photograph("past-games");
  await visitor.tap("#past-games .game");
  await visitor.seeLines(moves);
});

stop("the computer answers a hint, which is undone and redone across a reload", async (visitor) => {
  await visitor.press("Play computer");
  await visitor.see("#headline", "Your turn");
  await visitor.press("Hint");
  await visitor.see("#take-hint");
  await visitor.photograph("hint");
  await visitor.press("Play it");
  await visitor.seeLines(2);
  await visitor.press("Undo");
  await visitor.seeLines(0);
  await visitor.press("Redo");
  await visitor.seeLines(2);
  await visitor.reload();
  await visitor.seeLines(2);
  await visitor.drawAnyMove();
  await visitor.seeLines(4);
});

stop("a record is opened and reviewed", async (visitor) => {
  await visitor.menu("Open a game");
  await visitor.type("#open-text", "3+ (Ann* - Bob) 1(4)1 1(5)4 2(6)3 II");
  await visitor.press("Open");
  await visitor.see("#summary", "Ann had a win at the start. Move 1 threw a win away.");
  await visitor.photograph("review");
  await visitor.press("To the start");
  await visitor.seeLines(0);
  await visitor.press("One move on");
  await visitor.seeLines(1);
  await visitor.press("Position");
  await visitor.see("#options .wins");
  await visitor.see("#verdict", "Bob has a win");
  await visitor.photograph("position");
});

stop("a lesson is begun, and left", async (visitor) => {
  await visitor.home("Learn");
  await visitor.see("#stops button");
  await visitor.photograph("lessons");
  await visitor.press("The rules");
  await visitor.see("#course-count", /^1 of/);
  await visitor.drawStraight(1, 2);
  await visitor.see("#headline", "Well done!");
  await visitor.photograph("lesson");
  await visitor.press("Next");
  await visitor.see("#course-count", /^2 of/);
  await visitor.press("Back to my game");
  await visitor.see("#play-computer");
});

stop("the paper turns dark, and light again", async (visitor) => {
  const colours = () => [
    getComputedStyle(document.querySelector(".sheet")).fill,
    getComputedStyle(document.body).color,
  ];
  await visitor.menu("Settings");
  for (const [theme, wanted] of Object.entries({
    dark: "rgb(32, 38, 42),rgb(241, 237, 226)",
    light: "rgb(253, 250, 242),rgb(45, 44, 40)",
  })) {
    await visitor.choose("#theme", theme);
    await visitor.until(async () => String(await visitor.run(colours)) === wanted, `${theme} paper`);
    await visitor.photograph(theme);
  }
});

test("WebKit and Firefox play in one room", { skip: IS_SITE && "it needs the server" }, async (t) => {
  const { WebKit: ann, Firefox: bob } = visitors;
  await ann.open(await serve(t));
  await ann.home("A friend far away");
  await ann.submit("#seats li:first-child input", "Ann");
  // The page loads again, as the room's.
  await ann.see("#invite[open]");
  await ann.photograph("invitation");
  await bob.open(await ann.run(() => document.querySelector("#invite-link").value));
  await bob.type("#own-name", "Bob");
  await bob.press("Play");
  await ann.see("#players li", "Bob");

  for (const [move, [mover, other]] of [
    [ann, bob],
    [bob, ann],
  ].entries()) {
    await mover.see("#headline", "Your turn");
    await mover.drawAnyMove();
    await other.seeLines(move + 1);
  }
  await bob.press("Undo");
  await ann.see("#request-text", /^Bob would like to take back/);
  await ann.photograph("request");
  await ann.press("Yes");
  for (const visitor of [ann, bob]) await visitor.seeLines(1);
});

for (const [first, second] of [
  ["WebKit", "Firefox"],
  ["Firefox", "WebKit"],
]) {
  test(`${first} teaches a pupil in ${second}`, { skip: IS_SITE && "it needs the server" }, async (t) => {
    const [teacher, pupil, address] = [visitors[first], visitors[second], await serve(t)];
    await teacher.open(address);
    await teacher.home("Teach a class");
    await teacher.submit("#new-name", "4b");
    await teacher.see("#code", /^\w{3} \w{3}$/);
    await pupil.open(`${address}?class=${await teacher.run(() => location.hash.slice(1))}`);
    await pupil.submit("#pupil-name", "Ann");
    await teacher.see("#register b", "Ann");
    await teacher.press("Pair everyone");
    await teacher.press("Start the round");
    await pupil.see("#headline", "Your turn");
    await pupil.drawAnyMove();
    await teacher.seeCount("#wall .ink", 2);
    await teacher.photograph("wall");
    await teacher.press("Eyes up");
    await pupil.see("#eyes-up[open]");
    await pupil.photograph("eyes-up");
  });
}
