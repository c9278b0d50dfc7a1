// Counts the frames that are painted while a finger draws, with the processor slowed four times.

import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { PHONE, Rig, TABLET } from "../tests/rig.js";

const SECONDS = 5;
const SAMPLES_A_SECOND = 120;

/** Runs in the page. */
function timeFrames() {
  window.times = [];
  window.inked = 0;
  let hasMoved = false;
  addEventListener("pointermove", () => {
    hasMoved = true;
  });
  const note = (time) => {
    times.push(time);
    inked += Number(hasMoved);
    hasMoved = false;
    heard.nextFrame(note);
  };
  heard.nextFrame(note);
}

const GAMES = [
  ["phone", PHONE, 3, 4],
  ["tablet", TABLET, 6, 10],
  ["tablet", TABLET, 20, 30],
];

for (const [deviceScaleFactor, name, device, spots, moves] of [1, 2].flatMap((density) =>
  GAMES.map((game) => [density, ...game]),
)) {
  test(`${name} at density ${deviceScaleFactor}, ${spots} dots after ${moves} moves`, async (t) => {
    const chromium = deviceScaleFactor > 1 ? "dense" : "shell";
    const rig = await Rig.open(t, device, { deviceScaleFactor, chromium });
    await rig.newGame({ spots });
    await rig.joinAny();
    for (let move = 1; move < moves; move++) {
      await rig.press("Hint");
      await rig.until((view) => view.hint?.ink);
      await rig.press("Play it");
    }
    await rig.showWholeSheet();
    await rig.page.emulateMedia({ reducedMotion: "no-preference" });
    await rig.page.waitForFunction(() => document.getAnimations().length === 0);
    const [x, y] = await rig.dot(rig.view.spots.findIndex((spot) => spot.reach.length > 0) + 1);
    const { width, height } = device.viewport;
    await rig.cdp.send("Emulation.setCPUThrottlingRate", { rate: 4 });
    await rig.hand.down([x, y]);
    await rig.page.evaluate(timeFrames);
    const [began, sent] = [performance.now(), []];
    while (performance.now() - began < 1000 * SECONDS) {
      const seconds = (performance.now() - began) / 1000;
      const [out, angle] = [(0.45 * width * seconds) / SECONDS, 3 * seconds];
      sent.push(rig.hand.move([[width / 2 + out * Math.cos(angle), 0.43 * height + out * Math.sin(angle)]]));
      await pause(1000 / SAMPLES_A_SECOND);
    }
    await Promise.all(sent);
    const [times, inked] = await rig.page.evaluate(() => [times, inked]);
    const gaps = times.slice(1).map((time, index) => time - times[index]);
    const rate = (1000 * gaps.length) / (times.at(-1) - times[0]);
    const late = gaps.filter((gap) => gap > 25).length;
    t.diagnostic(
      `${rate.toFixed(1)} frames a second; of ${times.length}, ${late} late and ${inked} with new ink`,
    );
  });
}
