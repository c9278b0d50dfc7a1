import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { DESKTOP, PHONE, Rig } from "./rig.js";

for (const [colorScheme, device] of Object.entries({ light: PHONE, dark: DESKTOP })) {
  test(`axe finds nothing in the ${colorScheme} theme, and nothing is cut off`, async (t) => {
    const rig = await Rig.open(t, device, { colorScheme });
    await rig.page.evaluate(axe.source);
    const check = async () => {
      const { violations } = await rig.page.evaluate(() => axe.run({ preload: false }));
      assert.deepEqual(
        violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`)),
        [],
      );
      const isCutOff = (part) =>
        part.getBoundingClientRect().right > innerWidth || part.scrollHeight > part.clientHeight + 4;
      for (const part of await rig.page.locator("button:visible, #detail, #coach-text").all())
        assert.equal(await part.evaluate(isCutOff), false);
    };
    await check();
    const dialogs = ["Lessons, puzzles", "Open a game", "Save or share", "Past games", "About Sprouts"].map(
      (name) => ["Close", "Menu", name],
    );
    for (const buttons of [["Menu"], ["How to play"], ...dialogs, ["Close", "New game"]]) {
      for (const name of buttons) await rig.press(name);
      await check();
    }
    await rig.press("Close");
    await rig.newGame({ seats: ["", "", "", "", "", ""], lines: "4,4", misere: true });
    await check();
    for (const number of [1, 2]) await rig.tap(await rig.dot(number));
    await rig.press("Done");
    for (const number of [3, 4]) await rig.tap(await rig.dot(number));
    await check();

    await rig.paste("4+ 1(5)1[2] 1(6)3 2(7)5 4(8)4");
    for (const tab of ["Game", "Position"]) {
      await rig.press(tab);
      await rig.awaitFindings();
      await check();
    }
    await rig.menu("Lessons, puzzles");
    for (const name of ["Sums and nimbers", "Next", "0"]) {
      await rig.press(name);
      await check();
    }
  });
}
