// A move that takes long. The session's replies are held back, so that it lasts for as long as a test needs.

import assert from "node:assert/strict";
import { test } from "node:test";
import { invite, sit } from "./friends.js";
import { through } from "./hand.js";
import { DESKTOP, PHONE, PROGRAM_ONLY, Rig, TABLET } from "./rig.js";

/** Runs in the page, on either host. From a command of the type in `gate.from` on, events wait for `gate.open()`. */
function makeGate() {
  const held = [];
  window.gate = {
    from: null,
    isShut: false,
    open() {
      Object.assign(gate, { from: null, isShut: false });
      for (const [line, data] of held.splice(0)) line.dispatchEvent(new MessageEvent("message", { data }));
    },
  };
  const gated = (Line, send) =>
    class extends Line {
      constructor(...args) {
        super(...args);
        this.addEventListener("message", (event) => {
          if (!gate.isShut) return;
          event.stopImmediatePropagation();
          held.push([this, event.data]);
        });
      }
      [send](text) {
        gate.isShut ||= String(text).includes(`"type":"${gate.from}"`);
        super[send](text);
      }
    };
  window.WebSocket = gated(WebSocket, "send");
  window.Worker = gated(Worker, "postMessage");
}

const GATED = { before: (rig) => rig.page.addInitScript(makeGate) };

const click = (rig, name) => rig.page.getByRole("button", { name, exact: true }).last().click();
const shown = (rig) => rig.count(".lines path, :is(.pen, .proposal, .hint)[d^=M]");
const picture = ({ spots, lines, mover, proposal }) => ({ spots, lines, mover, proposal });

/** Does something whose command of this type takes long, and waits for the sign of work. */
async function slowly(rig, from, act) {
  await rig.page.evaluate((from) => Object.assign(gate, { from }), from);
  await act();
  await rig.page.locator("#at-work").waitFor();
}

async function release(rig) {
  await rig.page.evaluate(() => gate.open());
  await rig.settle();
  assert.equal(await rig.count("#at-work:visible"), 0);
  return rig.view;
}

async function propose(rig, from, to) {
  await rig.tap(await rig.dot(from));
  await rig.tap(await rig.dot(to));
}

test("a slow move shows its line and a sign of work, and the board still zooms", async (t) => {
  const rig = await Rig.open(t, DESKTOP, { ...GATED, reducedMotion: "no-preference" });
  const motions = () => rig.page.locator("#at-work .icon").evaluate((icon) => icon.getAnimations().length);
  await propose(rig, 1, 2);
  await slowly(rig, "confirm", () => click(rig, "Done"));
  assert.deepEqual(
    [await shown(rig), await rig.text("#speech"), await motions()],
    [1, "Working on your move… Undo takes it back.", 1],
  );
  await rig.page.emulateMedia({ reducedMotion: "reduce" });
  assert.equal(await motions(), 0);
  await rig.page.mouse.move(600, 400);
  await rig.page.mouse.wheel(0, -400);
  await rig.page.locator("#whole-sheet").waitFor();
  assert.equal((await release(rig)).lines.length, 1);
  await rig.showWholeSheet();
  assert.equal((await rig.join(1, 2)).lines.length, 2);
});

test("a move that is answered before the sign is due never shows it", async (t) => {
  const rig = await Rig.open(t, DESKTOP, GATED);
  await propose(rig, 1, 2);
  // The page's timers wait until the move is made, however busy the machine is.
  await rig.page.evaluate(() => {
    window.timers = new Map();
    window.setTimeout = (callback) => timers.set(timers.size + 1e6, callback).size + 1e6 - 1;
    window.clearTimeout = (timer) => timers.has(timer) && timers.set(timer, () => {});
    gate.from = "confirm";
    document.querySelector("#confirm").click();
  });
  assert.equal(await rig.count("#at-work:visible"), 0);
  await release(rig);
  await rig.page.evaluate(() => [...timers.values()].map((callback) => callback()));
  assert.deepEqual([rig.view.lines.length, await rig.count("#at-work:visible")], [1, 0]);
});

/** For each command: what leads up to it, and then what sends it. */
const WAYS = {
  async confirm(rig) {
    await propose(rig, 3, 4);
    return () => click(rig, "Done");
  },
  async pick(rig) {
    await rig.tap(await rig.dot(3));
    return async () => rig.hand.stroke([await rig.dot(4)]);
  },
  async enclose(rig) {
    await propose(rig, 3, 3);
    return async () => rig.hand.stroke([await rig.dot(rig.view.proposal.choices[0] + 1)]);
  },
  async loop(rig) {
    const [x, y] = await rig.dot(3);
    const ring = Array.from({ length: 25 }, (_, step) => (step * Math.PI) / 12);
    return () => rig.hand.stroke(ring.map((angle) => [x + 40 * Math.cos(angle), y + 40 * Math.sin(angle)]));
  },
  async take_hint(rig) {
    await rig.press("Hint");
    await rig.until((view) => view.hint?.ink);
    return () => click(rig, "Play it");
  },
  async typed_move(rig) {
    await rig.menu("Play by post");
    await rig.page.locator("#post-move").fill("3(6)4");
    return () => rig.page.keyboard.press("Enter");
  },
  async tidy(rig) {
    await rig.press("Menu");
    return () => rig.page.locator("#tidy").click();
  },
  async stroke(rig) {
    await rig.setting("Place the new dot for me", true);
    const way = await rig.wayBetween(3, 4);
    return () => rig.hand.stroke(way);
  },
};

test("undo takes back just the slow move, however that was made", async (t) => {
  const rig = await Rig.open(t, DESKTOP, GATED);
  await rig.newGame({ spots: 4 });
  const before = picture(await rig.join(1, 2));
  for (const [type, prepare] of Object.entries(WAYS)) {
    await slowly(rig, type, await prepare(rig));
    await click(rig, "Undo");
    assert.deepEqual([await shown(rig), await rig.text("#at-work")], [1, "Taking it back…"], type);
    assert.deepEqual([picture(await release(rig)), await shown(rig)], [before, 1], type);
  }
  await rig.page.reload();
  assert.deepEqual(picture(await rig.settle()), before);
  assert.equal((await rig.join(3, 4)).lines.length, 2);
});

test("undoing a slow move that is refused leaves the move before, and a second undo is kept", async (t) => {
  const rig = await Rig.open(t, DESKTOP, GATED);
  await rig.join(1, 2);
  const [x, y] = await rig.dot(3);
  const stray = () =>
    rig.hand.stroke(
      through([
        [x, y],
        [x + 70, y],
      ]),
    );
  await slowly(rig, "stroke", stray);
  await rig.page.keyboard.press("ControlOrMeta+z");
  assert.deepEqual([(await release(rig)).lines.length, await rig.count("#prompt.refusal")], [1, 0]);

  await propose(rig, 1, 2);
  await slowly(rig, "confirm", () => click(rig, "Done"));
  for (const _ of [1, 2]) await rig.page.keyboard.press("ControlOrMeta+z");
  assert.equal((await release(rig)).lines.length, 0);
});

test("the first move against a computer can be undone by touch while it is slow", async (t) => {
  const rig = await Rig.open(t, PHONE, GATED);
  const before = picture(await rig.newGame({ seats: ["", "random"] }));
  await propose(rig, 1, 2);
  await slowly(rig, "confirm", () => click(rig, "Done"));
  await rig.page.locator("#undo").tap();
  await release(rig);
  assert.deepEqual([picture(await rig.awaitComputer()), await shown(rig)], [before, 0]);
});

test("a slow move that is listed in a review can be undone", async (t) => {
  const rig = await Rig.open(t, DESKTOP, GATED);
  await rig.paste("3+ 1(4)2");
  await rig.awaitFindings();
  const before = picture(rig.view);
  await slowly(rig, "review", () => rig.page.locator("#options button").first().dispatchEvent("click"));
  await rig.page.locator("#undo").click();
  assert.deepEqual(picture(await release(rig)), before);
});

test("the sign of work goes when the connection is lost", PROGRAM_ONLY, async (t) => {
  const rig = await Rig.open(t, DESKTOP, GATED);
  await propose(rig, 1, 2);
  await slowly(rig, "confirm", () => click(rig, "Done"));
  await rig.stop();
  await rig.page.locator("#trouble").waitFor();
  assert.deepEqual([await rig.count("#at-work:visible"), await shown(rig)], [0, 1]);
});

test("in a room, undo drops a slow line and asks for a slow move back", PROGRAM_ONLY, async (t) => {
  const ann = await Rig.open(t, DESKTOP, { ...GATED, isPublic: true });
  const bob = await sit(t, TABLET, await invite(ann), "Bob");
  await ann.page.locator("#invite").evaluate((dialog) => dialog.close());
  await ann.tap(await ann.dot(1));
  await slowly(ann, "pick", async () => ann.hand.stroke([await ann.dot(2)]));
  await bob.until((view) => view.proposal);
  await click(ann, "Undo");
  assert.equal((await release(ann)).proposal, null);
  await bob.until((view) => !view.proposal);

  await propose(ann, 1, 2);
  await slowly(ann, "confirm", () => click(ann, "Done"));
  await click(ann, "Undo");
  assert.deepEqual([(await release(ann)).lines.length, await shown(ann)], [1, 1]);
  await bob.page.locator("#agree").click();
  await ann.until((view) => view.lines.length === 0);
  assert.equal((await ann.join(1, 3)).lines.length, 1);
});
