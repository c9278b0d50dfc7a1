import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { invite } from "./friends.js";
import { DESKTOP, PHONE, PROGRAM_ONLY, Rig, SITE_ONLY } from "./rig.js";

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
    const dialogs = ["Lessons, puzzles", "Open a game", "Save or share", "Past games", "About Sprouts"];
    await visit(rig, [], ["Menu"], ["How to play"], ...dialogs.map((name) => ["Close", "Menu", name]), [
      "Close",
      "New game",
    ]);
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
    await visit(rig, [], ["Menu", "Past games"]);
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
    await rig.menu("Lessons, puzzles");
    await visit(rig, ["Sums and nimbers"], ["Next"], ["0"]);
    await rig.menu("Lessons, puzzles");
    await visit(rig, ["First steps 1"]);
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

  test(`${sound}, where there are no rooms`, SITE_ONLY, async (t) => {
    await visit(await Rig.open(t, device, { colorScheme }), ["Menu", "Play a friend"]);
  });
}
