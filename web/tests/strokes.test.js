// What hands really do.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Hand, through } from "./hand.js";
import { assertNear, awaitLayout, DESKTOP, Rig } from "./rig.js";

const TOUCH = { ...DESKTOP, hasTouch: true };
const [LEFT, RIGHT, TOP, BOTTOM, MIDDLE] = [
  [250, 400],
  [950, 400],
  [600, 180],
  [600, 620],
  [600, 400],
];

/** Dots 1 and 2 joined by a level line with dot 5 on it; dot 3 above it and dot 4 below. */
async function oneLine(t, device = DESKTOP) {
  const rig = await Rig.open(t, device);
  await rig.newGame({ at: [LEFT, RIGHT, TOP, BOTTOM] });
  await rig.stroke(through([LEFT, RIGHT]));
  await rig.stroke([[500, 400], MIDDLE]);
  await rig.press("Done");
  assertNear(await rig.dot(5), MIDDLE, 2);
  return rig;
}

async function assertRefused(rig, points, sentence, place) {
  const before = rig.view;
  assert.deepEqual(await rig.stroke(points), before, "a refusal costs nothing");
  assert.match(await rig.text(".refusal #detail"), sentence);
  assertNear(await rig.centreOf(".mark"), place, 4);
}

test("tapping a dot ten times changes nothing", async (t) => {
  const rig = await oneLine(t, TOUCH);
  const before = rig.view;
  for (const point of [TOP, MIDDLE]) {
    for (let tap = 0; tap < 10; tap++) await rig.hand.stroke([point]);
    const { lines, lives, mover } = await rig.settle();
    assert.deepEqual([lines, lives, mover], [before.lines, before.lives, before.mover]);
    await rig.page.keyboard.press("Escape");
    await rig.settle();
  }
});

test("touching a dot lights up the dots that it can reach, and ink follows at once", async (t) => {
  const rig = await oneLine(t);
  await rig.move(through([LEFT, [250, 100], [950, 100], RIGHT]));
  await rig.hand.down(await rig.dot(3));
  const lit = await rig.page
    .locator(".spot.lit")
    .evaluateAll((spots) => spots.map((spot) => spot.textContent));
  assert.deepEqual(lit, ["1", "2", "3", "5", "6"]);
  await rig.hand.move([[700, 300]]);
  assert.ok(await rig.wetInkAt([700, 300]));
  assert.equal(await rig.wetInkAt([700, 290]), null);
  await rig.hand.up();
  await rig.settle();
  assert.equal(await rig.wetInkAt([700, 300]), null);
});

test("a crossing shows at its place before the stroke ends", async (t) => {
  const rig = await oneLine(t);
  await rig.hand.down(TOP);
  await rig.hand.move(through([TOP, [400, 250], [400, 390]]));
  assert.equal(await rig.centreOf(".mark"), null);
  const before = await rig.wetInkAt([400, 300]);
  await rig.hand.move([[400, 420]]);
  assertNear(await rig.centreOf(".mark"), [400, 400], 2);
  const wrong = await rig.page.locator(".mark path").evaluate((mark) => getComputedStyle(mark).stroke);
  assert.deepEqual([before === wrong, await rig.wetInkAt([400, 300])], [false, wrong]);
});

test("a loop may cross its own start inside the dot", async (t) => {
  const rig = await oneLine(t);
  const { spots } = await rig.move(
    through([
      [594, 186],
      [680, 100],
      [520, 100],
      [606, 186],
    ]),
  );
  assert.equal(spots[2].lives, 1);
});

test("letting go just past a mid-line dot counts on the side that the stroke came from", async (t) => {
  const rig = await oneLine(t);
  await rig.move(through([LEFT, [250, 100], [950, 100], RIGHT]));
  const { spots } = await rig.move(through([TOP, [601, 408]], 4));
  assert.deepEqual(spots[6].reach, [0, 1, 2, 5], "the new dot is above the line, away from dot 4");
});

test("crossing a dot's line just outside the dot is refused", async (t) => {
  const rig = await oneLine(t);
  await assertRefused(rig, through([MIDDLE, [645, 392], [645, 450], BOTTOM], 4), /can’t cross/, [645, 400]);
});

test("leaving a dot almost along its line keeps the regions right", async (t) => {
  const rig = await oneLine(t);
  await rig.move(through([LEFT, [250, 100], [950, 100], RIGHT]));
  const { spots } = await rig.move(through([MIDDLE, [800, 403], BOTTOM]));
  assert.deepEqual(spots[6].reach, [0, 1, 3, 5], "the new dot is below the line, away from dot 3");
});

test("a flick across a line is refused, creeping past it is not, and a refused stroke is no obstacle", async (t) => {
  const rig = await oneLine(t);
  await assertRefused(rig, [TOP, [400, 300], [400, 500], BOTTOM], /can’t cross/, [400, 400]);
  const { lines } = await rig.move(through([TOP, [520, 397], [330, 397], [290, 300], LEFT]));
  assert.equal(lines.length, 2);
});

test("drawing through a dot points at that dot", async (t) => {
  const rig = await Rig.open(t);
  await rig.newGame({ at: [LEFT, MIDDLE, RIGHT] });
  await assertRefused(rig, through([LEFT, RIGHT]), /through a dot/, MIDDLE);
});

test("dots without the lives say why", async (t) => {
  const rig = await oneLine(t);
  await assertRefused(rig, through([MIDDLE, [660, 300], [540, 300], MIDDLE]), /loop needs two lives/, MIDDLE);
  await rig.move(through([TOP, MIDDLE]));
  await assertRefused(rig, through([MIDDLE, BOTTOM]), /is full/, MIDDLE);
  await assertRefused(rig, through([BOTTOM, MIDDLE]), /is full/, MIDDLE);

  await assertRefused(rig, through([[800, 600], BOTTOM]), /Start your line on a dot/, [800, 600]);
});

test("a line that is lifted short of a dot can go on from its tip, until something else is begun", async (t) => {
  const rig = await oneLine(t);
  const [before, tip] = [rig.view, [800, 520]];
  assert.deepEqual(await rig.stroke(through([BOTTOM, tip])), before);
  assert.match(await rig.text(".refusal #detail"), /End your line on a dot. Carry on/);
  await rig.tap([1000, 600]);
  await assertRefused(rig, through([tip, TOP]), /Start your line on a dot/, tip);
  await rig.stroke(through([BOTTOM, tip]));
  const { lines } = await rig.move(through([[810, 515], RIGHT]));
  assert.equal(lines.length, 2);
});

test("strokes of one, two, three and ten thousand samples", async (t) => {
  const rig = await oneLine(t);
  assert.equal((await rig.stroke([TOP])).proposal, null);
  await rig.move([TOP, LEFT]);
  await rig.move([BOTTOM, [800, 600], RIGHT]);
  const shaky = through([TOP, [900, 150], RIGHT], 0.055).map(([x, y], k) => [
    x + Math.sin(k) * 1.2,
    y + Math.cos(1.7 * k) * 1.2,
  ]);
  assert.ok(shaky.length > 10_000);
  assert.equal((await rig.move(shaky)).lines.length, 4);
});

test("dragging off the board and back, or letting go outside, leaves nothing stuck", async (t) => {
  const rig = await oneLine(t);
  assert.equal((await rig.stroke(through([TOP, [600, -40]]))).proposal, null);
  assert.equal(await rig.count(".spot.held"), 0);
  await rig.page.mouse.move(700, 300);
  assert.equal((await rig.move(through([TOP, [700, 10], [900, 10], RIGHT]))).lines.length, 2);
});

test("a palm or a second finger on the board does not spoil the move", async (t) => {
  const rig = await oneLine(t, TOUCH);
  await rig.setting("Make room after each move", false);
  const scenes = [
    { from: TOP, to: LEFT, radius: 60, restsAfter: -1 },
    { from: TOP, to: RIGHT, radius: 5, restsAfter: -1 },
    { from: BOTTOM, to: LEFT, radius: 5, restsAfter: 0 },
    { from: BOTTOM, to: RIGHT, radius: 5, restsAfter: 20 },
  ];
  for (const { from, to, radius, restsAfter } of scenes) {
    const path = through([from, to]);
    if (restsAfter < 0) await rig.hand.down([1100, 650], 1, radius);
    await rig.hand.down(from);
    await rig.hand.move(path.slice(1, Math.max(restsAfter, 0)));
    if (restsAfter >= 0) await rig.hand.down([1100, 650], 1, radius);
    await rig.hand.move([[1103, 652]], 1);
    await rig.hand.move(path.slice(Math.max(restsAfter, 1)));
    await rig.hand.up();
    await rig.hand.up(1);
    assert.ok((await rig.settle()).proposal, `${from} to ${to}: ${await rig.text("#detail")}`);
    await rig.press("Done");
  }
  assert.equal(rig.view.lines.length, 5);
});

test("resizing to nothing, or turning the device, in mid-stroke loses nothing", async (t) => {
  const rig = await oneLine(t);
  const resize = async (width, height) => {
    await rig.page.setViewportSize({ width, height });
    await rig.page.evaluate(awaitLayout);
  };
  const path = through([TOP, LEFT]);
  await rig.hand.down(TOP);
  await rig.hand.move(path.slice(0, 20));
  await resize(1, 1);
  await resize(1200, 800);
  await rig.hand.move(path.slice(20, 30));
  await resize(700, 1200);
  assert.ok(await rig.wetInkAt(path[25]));
  await rig.hand.move(path.slice(30));
  await rig.hand.up();
  await rig.settle();
  assert.equal((await rig.press("Done")).lines.length, 2);
  const [one, two] = [await rig.dot(1), await rig.dot(2)];
  assert.ok(
    Math.abs(one[0] - two[0]) < 30 && Math.abs(one[1] - two[1]) > 400,
    "the sheet has turned with the device",
  );
});

test("starting the next line finishes the last, and a second tap on Done does no harm", async (t) => {
  const rig = await oneLine(t, TOUCH);
  await rig.stroke(through([TOP, [250, 180], LEFT]));
  await rig.hand.down(BOTTOM);
  await rig.hand.move(through([BOTTOM, [700, 620]]));
  assert.equal((await rig.settle()).lines.length, 2);
  await rig.hand.move(through([[700, 620], [950, 620], RIGHT]));
  await rig.hand.up();
  await rig.settle();
  const { x, y } = await rig.page.locator("#confirm").boundingBox();
  rig.hand.timestamp = Date.now() / 1000;
  await rig.hand.down([400, 600], 1);
  assert.equal((await rig.tap([x + 30, y + 20])).lines.length, 3, "Done works with a finger resting");
  await rig.hand.up(1);
  await rig.tap([x + 30, y + 20]);
  assert.equal(await rig.count("dialog[open]"), 0);
});

test("a pen draws, and the new dot is moved by a tap and confirmed by Enter", async (t) => {
  const rig = await oneLine(t);
  rig.hand = new Hand(rig.cdp, "pen");
  await rig.stroke(through([TOP, [950, 180], RIGHT]));
  await rig.tap([700, 184]);
  assertNear(await rig.centreOf(".ghost"), [700, 180], 2);
  await rig.page.keyboard.press("Enter");
  await rig.settle();
  assertNear(await rig.dot(6), [700, 180], 2);
});

test("the wheel and a pinch zoom, a drag pans, and drawing still lands", async (t) => {
  const rig = await oneLine(t, TOUCH);
  const span = async () => (await rig.dot(2))[0] - (await rig.dot(1))[0];
  await rig.page.mouse.move(...MIDDLE);
  await rig.page.mouse.wheel(0, -200);
  await rig.page.locator("#whole-sheet").waitFor();
  assert.ok((await span()) > 1000);
  await rig.press("Whole sheet");

  await rig.hand.down(TOP);
  await rig.hand.down([700, 180], 1);
  for (let step = 1; step <= 10; step++) {
    await rig.hand.move([[700 + 4 * step, 180]], 1);
    await rig.hand.move([[600 - 4 * step, 180]]);
  }
  await rig.hand.up(1);
  await rig.hand.up();
  assert.ok((await span()) > 900 && !(await rig.settle()).proposal);

  const [x] = await rig.dot(3);
  await rig.stroke(
    through([
      [300, 300],
      [400, 300],
    ]),
  );
  assert.ok((await rig.dot(3))[0] > x + 60);
  assert.equal((await rig.move(through([await rig.dot(3), await rig.dot(5)]))).lines.length, 2);
});
