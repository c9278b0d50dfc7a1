// Brussels Sprouts: its crosses under a hand, its joke, and the lesson that tells it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { sit } from "./friends.js";
import { through } from "./hand.js";
import { DESKTOP, PHONE, PROGRAM_ONLY, Rig, TABLET } from "./rig.js";

const TELLING = /always|moves? left|proved|has a win|can win|winning|losing|sure to win|5n/i;

const shot = (rig, name) =>
  process.env.SCREENSHOTS && rig.page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png` });

const armsOf = ({ spots }) => spots.map((spot) => spot.arms.length);

/** The tip of a cross's arm that lies furthest in a direction on the screen. */
async function tip(rig, cross, [dx, dy]) {
  const tips = await rig.onScreen(rig.view.spots[cross - 1].arms);
  return tips.sort((a, b) => (b[0] - a[0]) * dx + (b[1] - a[1]) * dy)[0];
}

async function tapToTheEnd(rig) {
  while (!(await rig.awaitComputer()).result) {
    await rig.showWholeSheet();
    await rig.joinAny();
  }
}

/** Taps all over the picture, as a pupil does, until there is nothing more to count. */
async function countByTapping(rig, selector) {
  const places = await rig.page.locator(`#euler ${selector}`).evaluateAll((things) =>
    things.map((thing) => {
      if (thing.matches(".line")) {
        const middle = thing.getPointAtLength(thing.getTotalLength() / 2);
        const { x, y } = new DOMPoint(middle.x, middle.y).matrixTransform(thing.getScreenCTM());
        return [x, y];
      }
      const { x, y, width, height } = (
        thing.matches(".region") ? thing.parentElement : thing
      ).getBoundingClientRect();
      if (thing.matches(".centre")) return [x + width / 2, y + height / 2];
      const isInside = ([a, b]) =>
        [-2, 2].every((step) =>
          [
            [a + step, b],
            [a, b + step],
          ].every((p) => document.elementFromPoint(...p) === thing),
        );
      for (let a = x + 9; a < x + width; a += 3)
        for (let b = y + 9; b < y + height; b += 3) if (isInside([a, b])) return [a, b];
      return null;
    }),
  );
  // The first is tapped twice, and counts once.
  for (const place of [places[0], ...places]) await rig.tap(place);
}

for (const [name, device] of Object.entries({ PHONE, DESKTOP })) {
  test(`lines are drawn from arm to arm, and get a bar (${name})`, async (t) => {
    const rig = await Rig.open(t, device);
    const { width, height } = device.viewport;
    await rig.newGame({ brussels: true, at: [0.3, 0.75].map((share) => [share * width, 0.45 * height]) });
    assert.deepEqual(armsOf(rig.view), [4, 4]);
    assert.equal(await rig.count(".arms .buds"), 2);
    await shot(rig, `start-${name}`);

    await rig.move(through([await tip(rig, 1, [1, 0]), await tip(rig, 2, [-1, 0])]));
    assert.deepEqual(armsOf(rig.view), [3, 3, 2]);
    assert.match(
      await rig.text("#speech"),
      /joined cross 1 to cross 2\. New cross 3 can reach crosses 1, 2 and 3/,
    );
    assert.equal(
      await rig.page.locator(".spots .spot").last().getAttribute("aria-label"),
      "Cross 3, 2 free arms",
    );

    // A loop between neighbouring arms stays as it is drawn, and shuts in one arm of its own bar.
    await rig.showWholeSheet();
    const [left, top] = [await tip(rig, 1, [-1, 0]), await tip(rig, 1, [0, -1])];
    await rig.move(
      through([
        left,
        [left[0] - 35, left[1] - 10],
        [left[0] - 30, top[1] - 35],
        [top[0] - 8, top[1] - 35],
        top,
      ]),
    );
    assert.deepEqual(armsOf(rig.view), [1, 3, 2, 2]);
    assert.deepEqual(rig.view.faces[1].live, [3]);

    // From above, cross 1 has nothing left.
    await rig.showWholeSheet();
    const [bar, [x, y]] = [await tip(rig, 3, [0, -1]), await rig.dot(1)];
    await rig.stroke(through([bar, [bar[0] - 15, bar[1] - 45], [x + 38, y - 38], [x + 3, y - 3]], 4));
    assert.equal(await rig.text("#detail"), "There is no free arm on this side of the cross.");
    await shot(rig, `refused-${name}`);

    await rig.drawToTheEnd(1);
    assert.equal(rig.view.lines.length, 8);
    assert.equal(await rig.count("#board .flower"), 8);
    await shot(rig, `end-${name}`);
  });
}

test("arms move with the picture, and a replay begins from whole crosses", async (t) => {
  const rig = await Rig.open(t, DESKTOP, { reducedMotion: "no-preference" });
  await rig.newGame({ spots: 1, brussels: true, seats: ["", "random"] });
  await tapToTheEnd(rig);
  const arms = () =>
    rig.page
      .locator(".arms .buds")
      .evaluateAll((buds) => buds.map((bud) => bud.getAttribute("d").split("M").length - 1));
  await rig.page.locator("#replay").click();
  await rig.page.waitForFunction(
    () => document.querySelector(".arms .buds").getAttribute("d").split("M").length === 5,
  );
  await rig.settle();
  assert.deepEqual(await arms(), armsOf(rig.view));
});

test("a keyboard plays it, and an ordinary game has dots again", async (t) => {
  const rig = await Rig.open(t);
  await rig.newGame({ spots: 1, brussels: true });
  while (!rig.view.result) {
    const from = rig.view.spots.findIndex((spot) => spot.reach.length > 0);
    await rig.page.evaluate(() => document.activeElement.blur());
    for (const key of [from + 1, "Enter", rig.view.spots[from].reach[0] + 1, "Enter", "s", "Enter"]) {
      await rig.page.keyboard.press(String(key));
      await rig.settle();
    }
  }
  assert.equal(rig.view.lines.length, 3);
  await rig.press("New game");
  await shot(rig, "form");
  await rig.page.locator("#brussels").uncheck();
  await rig.press("Start");
  assert.deepEqual([rig.view.lives, await rig.text("#lives"), await rig.count(".arms g")], [3, "3 lives", 0]);
});

test("nothing tells the joke until a game has been played out", async (t) => {
  const rig = await Rig.open(t, TABLET);
  const keepsQuiet = async () => assert.doesNotMatch(await rig.text("body"), TELLING);
  await rig.setting("Moves that remain", true);
  await rig.press("New game");
  await rig.unfold("#variations");
  await rig.page.locator("#brussels").check();
  await rig.settle();
  assert.equal(await rig.text("#forecast"), "");
  await rig.press("Close");
  await rig.newGame({ spots: 2, brussels: true, seats: ["", "perfect"] });
  await keepsQuiet();
  await rig.menu("How to play");
  await keepsQuiet();
  assert.match(await rig.text("#rules"), /Put a bar across your line/);
  await shot(rig, "rules");
  await rig.press("Close");
  await rig.press("Hint");
  await rig.until((view) => view.hint?.ink);
  assert.equal(await rig.text("#detail"), "Try this line.");
  await rig.press("Play it");
  await rig.awaitComputer();
  await keepsQuiet();
  await shot(rig, "playing");
  await rig.menu("Resign");
  assert.equal(await rig.page.locator("#to-euler").isVisible(), false);
  await rig.press("Review");
  for (const tab of ["Game", "Position"]) {
    await rig.press(tab);
    await rig.awaitFindings();
    await keepsQuiet();
    await shot(rig, `analysis-${tab}`);
  }
  await rig.press("Close the analysis");
  await rig.press("Rematch");
  await tapToTheEnd(rig);

  await rig.page.reload();
  await rig.settle();
  await rig.press("Rematch");
  assert.match(await rig.text("#detail"), /every game lasts 8 moves, so whoever goes second always wins/);
  assert.equal(await rig.text("#bounds"), "8 moves left");
});

for (const [name, device] of Object.entries({ PHONE, TABLET, DESKTOP })) {
  test(`the lesson counts the pupil's own picture, and arrives at Euler's formula (${name})`, async (t) => {
    const rig = await Rig.open(t, device, { seed: 4 });
    await rig.newGame({ spots: 2, brussels: true, seats: ["", "easy"] });
    await tapToTheEnd(rig);
    await shot(rig, `ending-${name}`);
    await rig.press("The secret");
    await rig.page.locator("#euler").waitFor();
    for (const [things, count] of Object.entries({ centre: 10, line: 16, region: 8 })) {
      await rig.press("Count one");
      await shot(rig, `euler-${things}-${name}`);
      await countByTapping(rig, `.${things}`);
      assert.equal(await rig.text("#euler .current b"), String(count));
      await rig.press("Next");
    }
    assert.match(await rig.text("#euler .words"), /What is 10 − 16 \+ 8\?/);
    await rig.press("3");
    assert.match(await rig.text("#euler .words"), /^Not quite/);
    for (const [answer, words] of [
      [2, /Euler’s formula/],
      [8, /never changes/],
      [1, /8 regions/],
      [8, /No move mattered/],
      [13, /5n − 2/],
    ]) {
      await rig.press(String(answer));
      assert.match(await rig.text("#euler .words"), words);
      await shot(rig, `euler-${answer}-${name}`);
      await rig.press(answer === 13 ? "Finish" : "Next");
    }
    await rig.page.locator("#euler").waitFor({ state: "detached" });
  });
}

test("friends play it in a room, and each gets the lesson", PROGRAM_ONLY, async (t) => {
  const ann = await Rig.open(t);
  await ann.home("A friend far away");
  await ann.page.locator("#spots").fill("1");
  await ann.unfold("#variations");
  await ann.page.locator("#brussels").check();
  await ann.page.getByRole("button", { name: "Make the invitation" }).click();
  await ann.page.getByRole("dialog", { name: "Invite your friends" }).waitFor();
  await ann.settle();
  const bob = await sit(t, PHONE, await ann.page.locator("#invite-link").inputValue(), "Bob");
  await ann.page.keyboard.press("Escape");
  assert.doesNotMatch((await ann.text("body")) + (await bob.text("body")), TELLING);
  for (const rig of [ann, bob, ann]) {
    await rig.until((view) => view.can_draw);
    await rig.showWholeSheet();
    await rig.joinAny();
  }
  for (const rig of [ann, bob]) {
    await rig.until((view) => view.result);
    await rig.press("The secret");
    await rig.press("Count the rest");
    assert.equal(await rig.text("#euler .words"), "4 crosses: 1 from the start, and one from each move.");
  }
});
