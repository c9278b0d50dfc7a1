// A picture with too many dots to paint in every frame.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, DESKTOP, PHONE, Rig, TABLET } from "./rig.js";

const FINISHED =
  "16+ 6(17)15 8(18)11 6(19)13 11(20)18[3,7,10] 4(21)6 5(22)!17 12(23)!22 9(24)21 20(25)23 16(26)19 5(27)13[1,8,11-12,15,25] 1(28)27 2(29)5 14(30)14 3(31)3[10] 24(32)26[14,16] 13(33)28[1] 2(34)29 2(35@4)34 11(36)15[12] 7(37)31 3(38)7 1(39)33 16(40)30 14(41)16 12(42)12 9(43)35[4] 8(44)25 32(45)43 37(46@7)38 7(47)46 8(48@15)44 15(49@48)36 10(50)10 10(51)50 4(52)9 4(53)52 1(54)39 40(55)41 48(56)49";

/** Runs in the page: the wait for the camera to rest lasts until `rest()`. */
function putOffRest() {
  const [timers, real] = [[], { setTimeout, clearTimeout }];
  window.setTimeout = (callback) => timers.push(callback);
  window.clearTimeout = (timer) => delete timers[timer - 1];
  window.isRestDue = () => timers.some(Boolean);
  window.rest = () => {
    Object.assign(window, real);
    for (const callback of timers) callback?.();
  };
}

const painted = (rig) => rig.page.locator("#board").innerHTML();

async function rest(rig) {
  await rig.page.waitForFunction(() => isRestDue(), null, { polling: 10 });
  await rig.page.evaluate(() => rest());
  await rig.settle();
}

/** Spreads two fingers about a point. */
async function spread({ hand }, [x, y], from, to) {
  const place = (finger, gap) => [x + (finger ? gap : -gap), y];
  for (const finger of [0, 1]) await hand.down(place(finger, from), finger);
  for (const gap of [(from + to) / 2, to])
    for (const finger of [0, 1]) await hand.move([place(finger, gap)], finger);
  for (const finger of [0, 1]) await hand.up(finger);
}

test("it slides under the wheel unpainted, is then as sharp as ever, and rests", async (t) => {
  const rig = await Rig.open(t, DESKTOP);
  await rig.newGame({ spots: 45 });
  const [before, held] = [await painted(rig), await rig.dot(7)];
  await rig.page.evaluate(putOffRest);
  await rig.page.mouse.move(...held);
  await rig.page.mouse.wheel(0, -600);
  await rig.page.locator("#whole-sheet").waitFor();
  const slid = await rig.dot(8);
  assert.equal(await painted(rig), before);
  assertNear(await rig.dot(7), held, 4);

  await rest(rig);
  assert.notEqual(await painted(rig), before);
  assertNear(await rig.dot(8), slid, 0.1);
  const frames = await rig.page.evaluate(() => heard.frames);
  await rig.page.evaluate(() => new Promise((resolve) => heard.nextFrame(() => heard.nextFrame(resolve))));
  assert.deepEqual(await rig.page.evaluate(() => [heard.frames, document.getAnimations()]), [frames, []]);

  // A board that has been hidden has no old pixels left to stretch.
  const [board, shot] = [rig.page.locator("#board"), () => rig.page.locator("#frame").screenshot()];
  const rested = await shot();
  await board.evaluate((board) => board.setAttribute("display", "none"));
  assert.ok(!rested.equals(await shot()));
  await board.evaluate((board) => board.removeAttribute("display"));
  assert.ok(rested.equals(await shot()));
  assert.equal(await board.evaluate((board) => getComputedStyle(board).transform), "none");
});

test("a touch before it is painted again means the dot that is seen", async (t) => {
  const rig = await Rig.open(t, TABLET);
  await rig.paste(FINISHED);
  await rig.press("Close the analysis");
  await rig.page.evaluate(putOffRest);
  await spread(rig, [410, 520], 60, 150);
  await rig.page.locator("#whole-sheet").waitFor();
  const dots = await rig.onScreen(rig.view.spots.map((spot) => spot.at));
  const [x, y] = dots.find(([x, y]) => Math.hypot(x - 410, y - 520) < 300);
  await rig.hand.stroke([
    [x, y],
    [x + 30, y],
    [x + 60, y],
  ]);
  await rig.page.locator("#prompt.refusal").waitFor();
  assertNear(await rig.centreOf(".mark"), [x, y], 1);
  await rest(rig);
  assertNear(await rig.centreOf(".mark"), [x, y], 1);
});

test("a sketch stands in for it while it shrinks, with each dot where it is then painted", async (t) => {
  const rig = await Rig.open(t, DESKTOP);
  const { page } = rig;
  await rig.newGame({ spots: 45 });
  await page.mouse.move(600, 400);
  await page.mouse.wheel(0, -900);
  await page.locator("#whole-sheet").waitFor();
  await rig.settle();
  assert.equal(await rig.count(".sketch"), 0);

  const before = await painted(rig);
  await page.evaluate(putOffRest);
  await page.mouse.wheel(0, 600);
  const sketch = await page.locator(".sketch").elementHandle();
  const { x, y, width } = await sketch.boundingBox();
  const alphas = await sketch.evaluate((canvas, { spots, sheet }) => {
    const alphaAt = (at) =>
      canvas.getContext("2d").getImageData(...at.map((value) => (value * canvas.width) / sheet[0]), 1, 1)
        .data[3];
    return [...spots.map((spot) => alphaAt(spot.at)), alphaAt([0, 0])];
  }, rig.view);
  assert.deepEqual(alphas, [...Array(45).fill(255), 0]);
  assert.equal(await painted(rig), before);

  await rest(rig);
  assert.equal(await rig.count(".sketch"), 0);
  const [corner, next] = await rig.onScreen([
    [0, 0],
    [rig.view.sheet[0], 0],
  ]);
  assertNear(corner, [x, y], 1);
  assertNear(next, [x + width, y], 2);
});

test("from far away, only live dots have their numbers", async (t) => {
  const rig = await Rig.open(t, PHONE);
  const { spots } = await rig.paste("100+ 1(101)2 1(102)3 1(103)4");
  assert.equal(await rig.count(".spot text:visible"), spots.length - 1);
  await spread(rig, [180, 200], 30, 120);
  await rig.page.locator("#whole-sheet").waitFor();
  await rig.settle();
  assert.equal(await rig.count(".spot text:visible"), spots.length);
});

test("its bloom has every flood and flower, in few shapes", async (t) => {
  const rig = await Rig.open(t, DESKTOP);
  await rig.paste(FINISHED);
  const { faces, spots, lines } = await rig.press("Close the analysis");
  assert.deepEqual(
    await Promise.all([".floods .coat:not(.bare)", ".flower", ".vines *"].map((part) => rig.count(part))),
    [faces.filter((face) => face.live.length > 0).length, spots.length, 2 * lines.length],
  );
  assert.ok((await rig.count(".vines path:visible")) > lines.length);
});
