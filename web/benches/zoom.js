// Counts the frames that reach the screen while a finished game of 100 dots is drawn, blooms, and is panned and zoomed.
// GAME may name a saved game or a record. Without it, the program plays one.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { DESKTOP, PROGRAM, Rig, TABLET } from "../tests/rig.js";
import { trace } from "./trace.js";

const SECONDS = 3;
const SAMPLES_A_SECOND = 120;
const ZOOM = 6;
const BLOOM_MS = 2000;

const selfplay = () => execFileSync(PROGRAM, ["selfplay", "--spots", "100", "--no-draw", "--json"]);
let game = process.env.GAME ? readFileSync(process.env.GAME) : Buffer.from(JSON.parse(selfplay()).record);

/** Opens the game, and leaves its review. A record is drawn only once. */
async function open(rig) {
  const { page } = rig;
  await page.locator("#open-file").setInputFiles({ name: "game", mimeType: "text/plain", buffer: game });
  await page.waitForFunction(() => heard.view.review, null, { polling: 200, timeout: 0 });
  await page.locator("#close-study").click();
  assert.ok((await rig.settle()).result && rig.view.setup.spots === 100);
  await rig.menu("Save or share");
  const [saved] = await Promise.all([page.waitForEvent("download"), page.locator("#save-game").click()]);
  game = Buffer.concat(await (await saved.createReadStream()).toArray());
  await page.keyboard.press("Escape");
}

/** Sends the events for each share of a gesture as its time comes, whether or not the page keeps up. */
async function glide(step) {
  const [began, sent] = [performance.now(), []];
  for (let before = 0; before < 1; ) {
    await pause(1000 / SAMPLES_A_SECOND);
    const share = Math.min((performance.now() - began) / (1000 * SECONDS), 1);
    sent.push(step(share, share - before));
    before = share;
  }
  await Promise.all(sent);
}

/** Zooms about a point, by two fingers or by the wheel. */
async function zoom({ hand, cdp, device }, [x, y], factor) {
  if (!device.hasTouch) {
    // Unlike single events, these are merged as a real wheel's are when the page falls behind.
    const yDistance = 500 * Math.log(factor);
    const speed = Math.round(Math.abs(yDistance) / SECONDS);
    return cdp.send("Input.synthesizeScrollGesture", { x, y, yDistance, speed, gestureSourceType: "mouse" });
  }
  const finger = (side, share) => [x + (2 * side - 1) * (factor > 1 ? 50 : 50 / factor) * factor ** share, y];
  for (const side of [0, 1]) await hand.down(finger(side, 0), side);
  await glide((share) => Promise.all([0, 1].map((side) => hand.move([finger(side, share)], side))));
  for (const side of [0, 1]) await hand.up(side);
}

/** A place to the right of the middle where there is no dot, so that a hand there moves the paper. */
async function barePaper(rig, middle) {
  const dots = await rig.onScreen(rig.view.spots.map((spot) => spot.at));
  const places = Array.from({ length: 200 }, (_, step) => [middle[0] + 250, middle[1] - 100 + step]);
  const clearance = ([x, y]) => Math.min(...dots.map((dot) => Math.hypot(dot[0] - x, dot[1] - y)));
  return places.reduce((best, place) => (clearance(place) > clearance(best) ? place : best));
}

/** Drags the paper twice round a wide ring. */
async function pan(rig, [x, y]) {
  await rig.hand.down([x, y]);
  await glide((share) => {
    const angle = 4 * Math.PI * share;
    return rig.hand.move([[x + 250 * (Math.cos(angle) - 1), y + 250 * Math.sin(angle)]]);
  });
  await rig.hand.up();
}

const SCREENS = [
  ["desktop", DESKTOP, 1],
  ["tablet", TABLET, 1],
  ["tablet", TABLET, 2],
];

/** Runs in the page: marks in the trace when a view has come, when it is on the board, and each move of a hand. */
function markTrace() {
  const { parse } = JSON;
  JSON.parse = (text) => {
    if (text.startsWith('{"type":"view"')) {
      performance.mark("view");
      queueMicrotask(() => performance.mark("built"));
    }
    return parse(text);
  };
  const moved = (event) => (event.type === "wheel" || event.buttons) && performance.mark("hand");
  for (const type of ["wheel", "pointermove"])
    addEventListener(type, moved, { capture: true, passive: true });
}

for (const [name, device, deviceScaleFactor] of SCREENS) {
  test(`${name} at density ${deviceScaleFactor}`, async (t) => {
    const before = (rig) => rig.page.addInitScript(markTrace);
    const chromium = deviceScaleFactor > 1 ? "dense" : "shell";
    const rig = await Rig.open(t, device, { deviceScaleFactor, before, chromium });
    const { page } = rig;
    const middle = [device.viewport.width / 2, 0.45 * device.viewport.height];
    const width = () => page.evaluate(() => document.querySelector(".sheet").getBoundingClientRect().width);
    // It asks little of the page, unlike the rig's own wait, which fetches the view.
    const rest = async () => {
      const isStill = () =>
        heard.view &&
        heard.unanswered.size === 0 &&
        document.querySelector("#board").ariaBusy === "false" &&
        document.getAnimations().length === 0;
      await page.waitForFunction(isStill, null, { polling: 250 });
      await page.evaluate(() => new Promise((resolve) => heard.nextFrame(() => heard.nextFrame(resolve))));
      await pause(1000);
    };
    const traced = (act) => trace(rig, () => act().then(rest));
    /** From the last view to its first frame. */
    const drawing = (trace) => {
      const [from, to] = [trace.marks("view").at(-1), trace.frameAfter(trace.marks("built").at(-1))];
      return [`${(to - from).toFixed(0)} ms; CPU: ${trace.cost(from, to)}`, to];
    };
    await open(rig);
    await page.emulateMedia({ reducedMotion: "no-preference" });
    for (const rate of [1, 4]) {
      const report = (what, figures) =>
        console.log(`${name} at ${deviceScaleFactor}, slowed ${rate}, ${what}: ${figures}`);
      const gesture = async (what, act) => {
        const trace = await traced(act);
        const [from, to] = [trace.marks("hand")[0], trace.marks("hand").at(-1)];
        report(
          what,
          `${trace.rate(from, to)}; at rest after ${(trace.frames.at(-1).time - to).toFixed(0)} ms`,
        );
      };
      await rig.cdp.send("Emulation.setCPUThrottlingRate", { rate });
      report("first drawing", drawing(await traced(() => page.reload()))[0]);
      await page.locator("#undo").click();
      await rest();
      const bloom = await traced(() => page.locator("#redo").click());
      const [figures, drawn] = drawing(bloom);
      report("first frame of the bloom", figures);
      report("bloom", bloom.rate(drawn, drawn + BLOOM_MS));
      const whole = await width();
      await gesture("zooming in", () => zoom(rig, middle, ZOOM));
      assert.ok((await width()) > 0.7 * ZOOM * whole);
      const start = await barePaper(rig, middle);
      await gesture("panning", () => pan(rig, start));
      await gesture("zooming out", () => zoom(rig, middle, 1 / ZOOM));
      assert.ok((await width()) < 1.3 * whole);
      await rig.showWholeSheet();
    }
  });
}
