// Takes the pictures of the docs from the real page.

import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { DESKTOP, PHONE, Rig, seeded } from "../tests/rig.js";

const file = (name) => fileURLToPath(new URL(`../../docs/${name}.png`, import.meta.url));

/** Sets screenshots side by side. */
async function saveRow(rig, name, shots) {
  const page = await (
    await rig.context.browser().newContext({ viewport: { width: 1500, height: 664 } })
  ).newPage();
  const images = shots.map(
    (shot) => `<img src="data:image/png;base64,${shot.toString("base64")}" style="border-radius: 14px">`,
  );
  await page.setContent(
    `<body style="display: flex; gap: 12px; margin: 12px; background: #8a9486">${images.join("")}`,
  );
  await page.screenshot({ path: file(name) });
}

test("the board and the screens", async (t) => {
  const rig = await Rig.open(t, PHONE, { seed: 3 });
  const [random, shots] = [seeded(4), []];
  const take = async () => shots.push(await rig.settle().then(() => rig.page.screenshot()));
  await take();
  await rig.press("Play computer");
  for (let move = 0; move < 2; move++) await rig.drawAnyMove(random).then(() => rig.awaitComputer());
  await rig.tap([20, 80]);
  await take();
  await rig.drawToTheEnd(4).then(take);
  await rig.press("Review");
  await rig.awaitFindings().then(take);
  await saveRow(rig, "design/board", shots.splice(0));

  await rig.press("Close the analysis");
  await rig.home("Learn");
  await rig.press("Counting lives");
  await rig.press("6");
  await rig.press("Next");
  await rig.joinAny();
  for (const name of ["Next", "5", "Next", "8", "Finish", "Close", "Home"]) await rig.press(name);
  await take();
  for (const tile of ["Computer", "Learn", "Puzzles"]) {
    await rig.press(tile).then(take);
    for (const name of ["Close", "Home"]) await rig.press(name);
  }
  await saveRow(rig, "design/screens", shots);
});

test("the characters", async (t) => {
  const { page } = await Rig.open(t, { viewport: { width: 720, height: 480 } });
  await page.evaluate(async () => {
    const { face } = await import("./art.js");
    const sheet = document.createElement("div");
    sheet.style.cssText =
      "position: fixed; inset: 0; z-index: 2; display: flex; flex-wrap: wrap; background: var(--paper)";
    for (const mood of ["calm", "thinking", "glad", "amazed"]) {
      for (const level of ["beginner", "easy", "medium", "hard", "perfect", "random"])
        sheet.appendChild(face(level, mood)).style.cssText = "width: 120px; height: 120px; padding: 10px";
    }
    document.body.append(sheet);
  });
  await page.screenshot({ path: file("design/characters") });
});

test("the README's", async (t) => {
  const rig = await Rig.open(t, DESKTOP, { seed: 2 });
  await rig.newGame({ spots: 5, seats: ["", "beginner"] });
  await rig.drawToTheEnd(7);
  await rig.menu("Tidy");
  await rig.page.screenshot({ path: file("screenshot") });
});
