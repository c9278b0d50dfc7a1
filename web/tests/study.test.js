import assert from "node:assert/strict";
import { test } from "node:test";
import { DESKTOP, PHONE, Rig } from "./rig.js";

// Ann's empty loop throws the win away, and Bob keeps it.
const GAME = "3+ (Ann* - Bob) 1(4)1 1(5)4 2(6)3 II";

const listed = (rig) => rig.page.locator("#move-list b").allTextContents();

test("a finished game is reviewed, and its mistake is tried again", async (t) => {
  const rig = await Rig.open(t);
  await rig.paste(GAME);
  await rig.press("Close the analysis");
  await rig.press("Review");
  await rig.awaitFindings();
  assert.equal(await rig.text("#summary"), "Ann had a win at the start. Move 1 threw a win away.");
  assert.deepEqual(await rig.page.locator("#move-list .value").allTextContents(), [
    "Bob can win",
    "Bob can win",
    "Bob can win",
    "",
  ]);

  assert.equal((await rig.press("Try again at move 1")).lines.length, 0);
  await rig.join(1, 2);
  assert.equal((await rig.awaitComputer()).lines.length, 2);
  await rig.awaitFindings();
  assert.equal(await rig.text("#verdict"), "Ann has a win");
  assert.deepEqual(
    [(await listed(rig)).slice(0, 2), await rig.count("#move-list .side")],
    [["1(4)1", "1(4)2"], 2],
  );

  await rig.stop();
  await rig.start();
  await rig.page.reload();
  await rig.settle();
  await rig.menu("Analyse");
  await rig.press("Game");
  assert.equal(await rig.count("#move-list .side"), 2);
  await rig.press("Delete side line");
  await rig.press("Delete it for good?");
  assert.deepEqual(await listed(rig), ["1(4)1", "1(5)4", "2(6)3", "Ann resigned"]);
});

test("the last move of a game that was played out says who won", async (t) => {
  const rig = await Rig.open(t);
  await rig.paste("1+ (Ann - Bob) 1(2)1 1(3)2");
  await rig.awaitFindings();
  assert.deepEqual(await rig.page.locator("#move-list .value").allTextContents(), ["Bob can win", "Bob won"]);
});

test("buttons, keys and the list step through a game", async (t) => {
  const rig = await Rig.open(t);
  await rig.paste(GAME);
  const key = async (name) => {
    await rig.page.keyboard.press(name);
    return (await rig.settle()).lines.length;
  };
  assert.deepEqual(
    [
      await key("Home"),
      await key("ArrowRight"),
      await key("End"),
      await key("ArrowLeft"),
      await key("ArrowLeft"),
    ],
    [0, 1, 3, 3, 2],
  );
  assert.equal((await rig.press("One move back")).lines.length, 1);
  await rig.page.locator("#move-list li > button").nth(2).click();
  assert.equal((await rig.settle()).lines.length, 3);
  assert.match(await rig.text("#move-list [aria-current]"), /^3\.2\(6\)3/);
});

for (const [name, device] of Object.entries({ mouse: DESKTOP, finger: PHONE })) {
  test(`a ${name} is shown the lands and a winning move, and plays it`, async (t) => {
    const rig = await Rig.open(t, device);
    await rig.paste("4+ 1(5)1[2] 1(6)3 2(7)5");
    await rig.press("Position");
    await rig.awaitFindings();
    assert.deepEqual(await rig.page.locator(".land-labels text").allTextContents(), ["∗3", "∗0"]);
    await rig.press("Copy");
    assert.equal(await rig.page.evaluate(() => navigator.clipboard.readText()), "0.12+12");

    const first = rig.page.locator("#options button").first();
    assert.equal(await rig.text("#options li:first-child .value"), "wins");
    await (device.hasTouch ? first.tap() : first.hover());
    await rig.page.locator(".proposal.listed").waitFor({ state: "attached" });
    assert.equal((await rig.settle()).lines.length, 3);
    await (device.hasTouch ? first.tap() : first.click());
    assert.equal((await rig.settle()).lines.length, 4);
    await rig.awaitFindings();
    assert.equal(await rig.text("#verdict"), "Player 2 has a win");
    assert.equal(await rig.count("#options .wins"), 0);
  });
}

test("thousands of moves stay usable while they are unknown", async (t) => {
  const rig = await Rig.open(t);
  await rig.paste("70+ 1(71)2 3(72)4 5(73)71");
  await rig.press("Position");
  await rig.page.getByLabel("List moves that are alike too").check();
  await rig.page.getByText(/Only some of the .* are listed/).waitFor();
  assert.equal(await rig.text("#verdict"), "Who wins is unknown");
  assert.equal(await rig.count("#options .unknown"), 50);
  await rig.press("Show more");
  await rig.page.locator("#options button").nth(200).click();
  assert.equal((await rig.settle()).lines.length, 4);
});
