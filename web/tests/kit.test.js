// The lesson kit: its words against its claims, and its page on screen and on paper. A Rust test checks the claims.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { DESKTOP, PHONE, Rig, SITE_ONLY, TABLET } from "./rig.js";

const read = (path) => JSON.parse(readFileSync(new URL(`../page/${path}.json`, import.meta.url), "utf8"));
const [catalogue, { plans, pictures }] = [read("words/en"), read("kit/plans")];

/** The formulas that the words may hold, each with a law that an item must name to use it. */
const FORMULAS = {
  "n + m ≥ 3(3n − m)": "shortest",
  "3n − m": "shortest",
  "(n + m) − 2m + 4n = 2": "euler",
  "V − E + F = 2": "euler",
  "5n − 2": "fixed_length",
  "3n − 1": "longest",
  "3n lives": "longest",
  "3n less": "parity",
  "2n": "shortest",
  "4n": "arms",
};

/** Each key of a plan, with the item whose claims its words may use. */
function keysOf({ name, aims, steps, questions, tasks }) {
  const numbered = (kind, items, endings) =>
    items.flatMap((item, index) =>
      endings(item).map((ending) => [`kit.${name}.${kind}.${index + 1}${ending}`, item]),
    );
  return [
    ...numbered("aim", Array(aims).fill({}), () => [""]),
    ...numbered("step", steps, (step) => (step.has_devices ? ["", ".devices"] : [""])),
    ...numbered("question", questions, () => ["", ".answer"]),
    ...numbered("task", tasks, () => ["", ".answer"]),
  ];
}

test("each plan takes 45 minutes, and has just the words and pictures that it needs", () => {
  assert.equal(plans.length, 3);
  for (const plan of plans) {
    assert.equal(
      plan.steps.reduce((sum, step) => sum + step.minutes, 0),
      45,
    );
    const worded = Object.keys(catalogue).filter((key) => key.startsWith(`kit.${plan.name}.`));
    const needed = [...keysOf(plan).map(([key]) => key), `kit.${plan.name}.title`, `kit.${plan.name}.ages`];
    assert.deepEqual(worded.sort(), needed.sort());
  }
  const shown = plans.flatMap(({ tasks }) =>
    tasks.flatMap((task) => [task.pictures ?? [], task.solution ?? []].flat()),
  );
  assert.deepEqual(new Set(shown), new Set(Object.keys(pictures)));
});

test("every answer rests on a claim or a law, and no figure is typed into the words", () => {
  for (const [key, { claims = {}, laws = [] }] of plans.flatMap(keysOf)) {
    if (key.endsWith(".answer")) assert.ok(Object.keys(claims).length + laws.length > 0, key);
    let rest = catalogue[key].replace(/\{\{(\w+).*?\}\}/g, (place, name) => (name in claims ? "" : place));
    for (const [formula, law] of Object.entries(FORMULAS))
      if (laws.includes(law)) rest = rest.replaceAll(formula, "");
    assert.doesNotMatch(rest, /[\d{]/, key);
  }
});

async function openKit(rig) {
  await rig.home("Learn");
  await rig.page.getByRole("link", { name: /For teachers/ }).click();
  await rig.page.locator(".sheet.answers").waitFor();
}

async function choose({ page }, name) {
  await page.locator(`nav a[href="#${name}"]`).click();
  await page.locator(`.tasks.${name}`).waitFor();
}

for (const [size, device] of Object.entries({ PHONE, TABLET, DESKTOP })) {
  test(`Learn leads to the kit, which fits the screen (${size})`, async (t) => {
    const rig = await Rig.open(t, device);
    await openKit(rig);
    for (const { name, tasks } of plans) {
      await choose(rig, name);
      assert.doesNotMatch(await rig.text("body"), /kit\.\w|\{\{/);
      assert.deepEqual(
        [await rig.count(".worksheet .answer"), await rig.count(".answers .answer")],
        [0, tasks.length],
      );
      assert.equal(await rig.count(".worksheet svg"), tasks.flatMap((task) => task.pictures ?? []).length);
      assert.ok(await rig.page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
      if (process.env.SCREENSHOTS)
        await rig.page.screenshot({
          path: `${process.env.SCREENSHOTS}/kit-${name}-${size}.png`,
          fullPage: true,
        });
    }
    await rig.page.getByRole("link", { name: "Play Sprouts" }).click();
    assert.equal((await rig.settle()).spots.length, 3);
  });
}

test("each sheet prints on one page of A4 or Letter, and the worksheet can go alone", async (t) => {
  const rig = await Rig.open(t, DESKTOP, { colorScheme: "dark" });
  await openKit(rig);
  const pages = async (format, name) => {
    const path = process.env.SCREENSHOTS && `${process.env.SCREENSHOTS}/kit-${name}-${format}.pdf`;
    return (await rig.page.pdf({ format, path })).toString("latin1").match(/\/Type \/Page\b/g).length;
  };
  await rig.page.evaluate(() => Object.assign(window, { print() {} }) && null);
  for (const { name } of plans) {
    await choose(rig, name);
    await rig.page.locator("#print-worksheet").click();
    assert.equal(await pages("Letter", `${name}-worksheet`), 1);
    await rig.page.locator("#print-all").click();
    assert.deepEqual([await pages("A4", name), await pages("Letter", name)], [3, 3]);
  }
});

test("it opens with the network off, though it has never been visited", SITE_ONLY, async (t) => {
  const rig = await Rig.open(t, TABLET, { serviceWorkers: "allow" });
  await rig.page.waitForFunction(() => navigator.serviceWorker.controller?.state === "activated");
  await rig.stop();
  await rig.context.setOffline(true);
  await openKit(rig);
  await choose(rig, "euler");
  assert.match(await rig.text(".answers"), /10 − 16 \+ 8 = 2/);
});
