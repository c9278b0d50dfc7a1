// A hand that rests on the tablet while a finger draws.

import assert from "node:assert/strict";
import { test } from "node:test";
import { through } from "./hand.js";
import { assertNear, Rig, TABLET } from "./rig.js";

const [ONE, TWO, THREE, BARE] = [
  [200, 300],
  [620, 400],
  [300, 800],
  [680, 900],
];
const BESIDE_ONE = [ONE[0] + 40, ONE[1] + 35];
const [PALM, FINGER] = [30, 1];

const shifted = ([x, y], pixels) => [x + pixels, y];

async function threeDots(t) {
  const rig = await Rig.open(t, TABLET);
  await rig.newGame({ at: [ONE, TWO, THREE] });
  return rig;
}

test("a hand that rests, shifts or lands on a dot does not spoil a line", async (t) => {
  const rig = await threeDots(t);
  const { hand } = rig;
  // A hand is known by its width, or else by having been there for a while.
  const scenes = {
    "it shifts as the line begins": { radius: FINGER, seconds: 1, shifts: 20 },
    "it has slid": { radius: FINGER, seconds: 1, slid: 30, from: BESIDE_ONE },
    "it has just landed on a dot": { radius: PALM, seconds: 0.2, at: THREE },
    "it has just landed, and shifts": { radius: PALM, seconds: 0.1, shifts: 20, from: BESIDE_ONE },
  };
  for (const [name, scene] of Object.entries(scenes)) {
    const { radius, seconds, at = BARE, from = ONE, slid = 0, shifts = 0 } = scene;
    hand.timestamp = Date.now() / 1000 - seconds;
    await hand.down(at, 1, radius);
    await hand.move([shifted(at, slid)], 1);
    hand.timestamp += seconds;
    await hand.down(from);
    await hand.move([shifted(at, slid + shifts)], 1);
    await hand.move(through([from, TWO]));
    await hand.up();
    await hand.up(1);
    assert.ok((await rig.settle()).proposal, name);
    assertNear(await rig.dot(2), TWO, 1);
    await rig.press("Cancel");
  }
});

test("a second finger on a dot does not take a line that began beside one", async (t) => {
  const rig = await threeDots(t);
  const path = through([BESIDE_ONE, TWO]);
  await rig.hand.down(BESIDE_ONE);
  await rig.hand.move(path.slice(0, 20));
  await rig.hand.down(THREE, 1);
  await rig.hand.move(path.slice(20));
  await rig.hand.up();
  await rig.hand.up(1);
  assert.ok((await rig.settle()).proposal);
});

test("a pinch that begins on a dot zooms, even if that finger leads", async (t) => {
  const rig = await threeDots(t);
  const { hand } = rig;
  const other = shifted(ONE, 150);
  hand.timestamp = Date.now() / 1000;
  await hand.down(ONE);
  await hand.down(other, 1);
  for (let step = 1; step <= 10; step++) {
    await hand.move([shifted(ONE, -12 * step)]);
    await hand.move([shifted(other, 4 * step)], 1);
  }
  await hand.up();
  await hand.up(1);
  await rig.page.locator("#whole-sheet").waitFor();
  assert.ok(!(await rig.settle()).proposal);
});

test("a hand that is lifted after a rest does not make the move, but a tap does", async (t) => {
  const rig = await threeDots(t);
  await rig.stroke(through([ONE, TWO]));
  rig.hand.timestamp = Date.now() / 1000 - 1.5;
  await rig.hand.down(BARE, 0, PALM);
  rig.hand.timestamp = undefined;
  await rig.hand.up();
  assert.equal((await rig.settle()).lines.length, 0);
  assert.equal((await rig.tap(BARE)).lines.length, 1);
});
