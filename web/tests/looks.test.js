import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { invite, sit } from "./friends.js";
import { DESKTOP, PHONE, PROGRAM_ONLY, Rig, SITE_ONLY } from "./rig.js";
import { atBoard, enrol, knock, pair, playOut, see, teach } from "./school.js";

async function check({ page }) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => axe.run({ preload: false }));
  assert.deepEqual(
    violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`)),
    [],
  );
  const cutOff = await page
    .locator("button:visible, #detail, #coach-text")
    .evaluateAll((parts) =>
      parts
        .filter(
          (part) =>
            part.getBoundingClientRect().right > innerWidth || part.scrollHeight > part.clientHeight + 4,
        )
        .map((part) => part.outerHTML),
    );
  assert.deepEqual(cutOff, []);
}

/** Presses each list of buttons, and checks the view that it leads to. */
async function visit(rig, ...ways) {
  for (const buttons of ways) {
    for (const name of buttons) await rig.press(name);
    await check(rig);
  }
}

for (const [colorScheme, device] of Object.entries({ light: PHONE, dark: DESKTOP })) {
  const sound = `axe finds nothing in the ${colorScheme} theme, and nothing is cut off`;

  test(`${sound}, on one's own`, async (t) => {
    const rig = await Rig.open(t, device, { colorScheme });
    const tiles = ["Computer", "Learn", "Puzzles", "My games", "Settings", "About Sprouts"];
    await visit(
      rig,
      [],
      ["Home"],
      ["How to play"],
      ...tiles.map((name) => ["Close", "Home", name]),
      ["Close", "Menu"],
      ["Open a game"],
      ["Close", "Menu", "Save or share"],
      ["Close", "New game"],
    );
    await rig.press("Close");
    await rig.newGame({ seats: ["", "", "", "", "", ""], lines: "4,4", misere: true });
    await check(rig);
    await rig.join(1, 2);
    for (const number of [3, 4]) await rig.tap(await rig.dot(number));
    await check(rig);

    await rig.press("Cancel");
    await rig.paste("1+");
    await rig.press("Close the analysis");
    await rig.join(1, 1);
    await rig.press("Hint");
    await rig.page.getByRole("button", { name: "Play it" }).waitFor();
    await check(rig);
    assert.ok((await rig.press("Play it")).result);
    await visit(rig, [], ["Home", "My games"]);
    await rig.press("Close");

    await rig.paste("4+ 1(5)9");
    await rig.page.getByText("could not be opened").waitFor();
    await check(rig);
    await rig.page.keyboard.press("Escape");
    await rig.paste("4+ 1(5)1[2] 1(6)3 2(7)5 4(8)4");
    for (const tab of ["Game", "Position"]) {
      await rig.press(tab);
      await rig.awaitFindings();
      await check(rig);
    }
    await rig.home("Learn");
    await visit(rig, ["Sums and nimbers"], ["Next"], ["0"]);
    await rig.home("Puzzles");
    await rig.openPuzzleSet();
    await visit(rig, [], ["First steps 1"]);
  });

  test(`${sound}, in a room`, PROGRAM_ONLY, async (t) => {
    const ann = await Rig.open(t, device, { colorScheme });
    const link = await invite(ann);
    await check(ann);
    const bob = await Rig.open(t, device, { link, colorScheme });
    await visit(bob, [], ["Just watch"], ["Take a seat"]);
    await bob.page.locator("#open-seats button").first().click();
    await ann.until((view) => view.room.open.length === 0);
    await ann.join(1, 2);
    await visit(ann, ["Undo"]);
    await bob.page.locator("#request").waitFor();
    await visit(bob, [], ["Menu"], ["Resign"], ["Resign"]);
    await ann.stop();
    await bob.page.locator("#trouble").waitFor();
    await check(bob);
  });

  test(`${sound}, in a class`, PROGRAM_ONLY, async (t) => {
    const teacher = await teach(t, device, { colorScheme });
    await check(await knock(t, teacher, device, { colorScheme }));
    const twins = await enrol(t, teacher, "Ann and Maximiliana", device, { colorScheme });
    await check(twins);
    await visit(teacher, [], ["Ann with Maximiliana"], ["Close", "Pair everyone"], ["Close", "Send a task"]);
    await teacher.press("Close");
    await pair(teacher, { spots: 1 });
    await atBoard(twins);
    await playOut([twins]);
    await teacher.page.getByRole("switch", { name: "Standings" }).click();
    await teacher.press("Eyes up");
    await see(twins, "Eyes up!");
    for (const rig of [twins, teacher]) await check(rig);
    await teacher.page.locator("#wall button").click();
    await visit(teacher, [], ["Close", "Data"], ["Menu"], ["Delete the class"], ["Delete the class"]);
  });

  test(`${sound}, where there are no rooms`, SITE_ONLY, async (t) => {
    await visit(await Rig.open(t, device, { colorScheme }), ["Home", "A friend far away"]);
  });
}

/** Runs in the page: the parts of the bars that overlap each other or the board, or stick out of the window. */
function misfits() {
  const parts = [
    ...document.querySelectorAll(
      "header button, #players li, #course, #coach, main, footer button, #prompt, #request p",
    ),
  ]
    .filter((part) => part.checkVisibility())
    .map((part) => [part.id || part.ariaLabel || part.textContent, part.getBoundingClientRect()]);
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  const spilt = [
    ...document.querySelectorAll("#headline, #detail, footer button, dialog[open] .content"),
  ].filter((part) => part.scrollWidth > part.clientWidth + 1);
  return [
    ...spilt.map((part) => `${part.id || part.className} spills`),
    ...parts.flatMap(([name, box], index) => [
      ...(box.left < 0 || box.right > innerWidth + 1 || box.bottom > innerHeight + 1
        ? [`${name} is outside`]
        : []),
      ...parts
        .slice(0, index)
        .flatMap(([other, otherBox]) => (overlap(box, otherBox) ? `${name} is on ${other}` : [])),
    ]),
  ];
}

const NARROW = { ...PHONE, viewport: { width: 320, height: 568 } };
const LONG_NAMES = ["Wolfeschlegelsteinhausenbergerdorff Sr.", "Maximiliana Wilhelmina van der Westhuize"];

for (const size of ["100%", "150%"]) {
  test(`everything fits at 320 px, with long names and text at ${size}`, async (t) => {
    const rig = await Rig.open(t, NARROW);
    const enlarge = (rig) =>
      rig.page.evaluate((size) => document.documentElement.style.setProperty("font-size", size), size);
    const fits = async (rig) => {
      await rig.settle();
      assert.deepEqual(await rig.page.evaluate(misfits), [], await rig.text("#headline"));
    };
    await enlarge(rig);
    for (const buttons of [
      [],
      ["Home"],
      ["Computer"],
      ["Close", "Home", "Puzzles"],
      ["Mirror"],
      ["Home", "Learn"],
      ["Counting lives"],
    ]) {
      for (const name of buttons) await rig.press(name);
      await fits(rig);
    }
    await rig.press("Back to my game");
    await rig.newGame({ spots: 1, names: LONG_NAMES });
    await rig.joinAny();
    for (const number of [1, 2]) await rig.tap(await rig.dot(number));
    await fits(rig);
    await rig.press("Done");
    await fits(rig);
    if (PROGRAM_ONLY.skip) return;

    const link = await invite(rig);
    await enlarge(rig);
    const friend = await sit(t, NARROW, link, LONG_NAMES[0]);
    await rig.until((view) => view.room.open.length === 0);
    await rig.joinAny();
    await friend.until((view) => view.lines.length === 1);
    await friend.joinAny();
    await friend.press("Undo");
    await rig.page.locator("#agree").waitFor();
    await fits(rig);
  });
}
