// A first visit, and what a small hand does on a phone.

import assert from "node:assert/strict";
import { test } from "node:test";
import { invite, sit } from "./friends.js";
import { through } from "./hand.js";
import { assertNear, PHONE, PROGRAM_ONLY, Rig, seeded, TABLET } from "./rig.js";

const [ONE, TWO, THREE] = [
  [90, 150],
  [270, 250],
  [110, 400],
];

async function threeDots(t, options = {}) {
  const rig = await Rig.open(t, PHONE);
  await rig.newGame({ at: [ONE, TWO, THREE], ...options });
  return rig;
}

const circle = ([x, y], radius, from = 0) =>
  Array.from({ length: 25 }, (_, step) => {
    const angle = from + (step * Math.PI) / 12;
    return [x + radius * Math.cos(angle), y + radius * Math.sin(angle)];
  });

const sign = (rig) => rig.page.locator("#board > .sign [data-sign]").getAttribute("data-sign");

/** What the ghost hand shows: a line, a tap, a refusal's sign, or nothing. */
const shownByHand = (rig) =>
  rig.page.locator(".ghost-hand").evaluate((hand) => {
    if (hand.querySelector(".trail")) return "line";
    return hand.querySelector("[data-sign]")?.dataset.sign ?? (hand.children.length > 0 ? "tap" : null);
  });

const trail = (rig) =>
  rig.page.locator(".ghost-hand .trail").evaluate((path) =>
    Array.from({ length: 31 }, (_, step) => {
      const { x, y } = path
        .getPointAtLength((step * path.getTotalLength()) / 30)
        .matrixTransform(path.getScreenCTM());
      return [x, y];
    }),
  );

test("a child who copies the ghost hand makes a move, and is not shown it again unless they ask", async (t) => {
  const rig = await Rig.open(t, PHONE, { reducedMotion: "no-preference" });
  await rig.page.locator(".ghost-hand .hand").waitFor();
  await rig.stroke(await trail(rig));
  assert.equal(await shownByHand(rig), "tap");
  assert.equal((await rig.plant()).lines.length, 1);
  assert.equal(await shownByHand(rig), null);
  await rig.press("Undo");
  await rig.page.reload();
  await rig.settle();
  assert.equal(await shownByHand(rig), null);
  await rig.menu("Show me how");
  assert.equal(await shownByHand(rig), "line");
});

test("the hand shows a full dot, a crossing and a loop once, when each first matters", async (t) => {
  const rig = await threeDots(t);
  await rig.setting("Make room after each move", false);
  await rig.move(through([ONE, TWO]));
  assert.equal(await shownByHand(rig), null);
  const across = through([THREE, [140, 120], [250, 120], TWO]);
  await rig.stroke(across);
  assert.deepEqual([await sign(rig), await shownByHand(rig)], ["crossing", "line"]);
  assert.ok((await rig.stroke(await trail(rig))).proposal, "the way that it shows is a move");
  await rig.press("Cancel");
  await rig.stroke(across);
  assert.equal(await shownByHand(rig), null);
  await rig.join(3, 4);
  assert.equal(await shownByHand(rig), "full");
  await rig.tap(await rig.dot(4));
  assert.deepEqual([await sign(rig), await shownByHand(rig)], ["full", null]);
  await rig.newGame({ spots: 1 });
  assert.equal((await rig.move(await trail(rig))).spots[0].lives, 1);
});

test("a tiny loop, or a ring round a dot, becomes a loop of a good size", async (t) => {
  const rig = await threeDots(t);
  for (const stroke of [circle([TWO[0] - 18, TWO[1]], 18), circle(TWO, 24), circle(TWO, 48, 2)]) {
    const { proposal } = await rig.stroke(stroke);
    const path = await rig.onScreen(proposal.path);
    for (const end of [path[0], path.at(-1)]) assertNear(end, TWO, 2);
    assert.ok(path.some(([x, y]) => Math.hypot(x - TWO[0], y - TWO[1]) > 65));
    await rig.press("Cancel");
  }
  await rig.move(circle(TWO, 24));
  await rig.stroke(circle(await rig.dot(2), 24));
  assert.equal(await sign(rig), "loop");
});

test("a line that starts or ends beside a dot is joined up, unless two dots can be meant", async (t) => {
  const rig = await threeDots(t);
  for (const corners of [
    [[ONE[0] + 50, ONE[1]], TWO],
    [[ONE[0] - 44, ONE[1] - 24], TWO],
    [ONE, [TWO[0] - 40, TWO[1] - 22]],
  ]) {
    const path = await rig.onScreen((await rig.stroke(through(corners))).proposal.path);
    assertNear(path[0], ONE, 2);
    assertNear(path.at(-1), TWO, 2);
    await rig.press("Cancel");
  }
  await rig.newGame({ at: [ONE, [ONE[0] + 80, ONE[1]], THREE] });
  assert.equal((await rig.stroke(through([[ONE[0] + 40, ONE[1] + 35], THREE]))).proposal, null);
  assert.deepEqual([await sign(rig), await rig.count(".spot.lit")], ["dots", 3]);
  assert.match(await rig.page.locator(".scribble").getAttribute("d"), /L/);
});

test("a finger that rests on a dot does not keep another from drawing", async (t) => {
  const rig = await threeDots(t);
  rig.hand.timestamp = Date.now() / 1000 - 2;
  await rig.hand.down(THREE, 1);
  rig.hand.timestamp = undefined;
  assert.ok((await rig.stroke(through([ONE, TWO]))).proposal);
  await rig.hand.up(1);
  assert.equal((await rig.press("Done")).lines.length, 1);
});

test("nor does the side of a hand that has slid over the paper", async (t) => {
  const rig = await threeDots(t);
  await rig.hand.down([300, 430], 1, 25);
  await rig.hand.move(
    through([
      [300, 430],
      [300, 460],
    ]),
    1,
  );
  assert.ok((await rig.stroke(through([ONE, TWO]))).proposal);
});

test("a wide ring from beside one dot is that dot's loop round another", async (t) => {
  const rig = await Rig.open(t, PHONE);
  await rig.newGame({
    at: [
      [60, 250],
      [210, 250],
    ],
  });
  const { proposal } = await rig.stroke(circle([205, 250], 95, Math.PI + 0.15).slice(0, -1));
  assertNear((await rig.onScreen(proposal.path)).at(-1), [60, 250], 2);
  assert.deepEqual(
    (await rig.plant()).spots.map((spot) => spot.lives),
    [1, 3, 1],
  );
});

test("a finger that waits on a dot for its turn can then draw", PROGRAM_ONLY, async (t) => {
  const ann = await Rig.open(t, PHONE);
  const bob = await sit(t, PHONE, await invite(ann), "Bob");
  await ann.until((view) => view.room.open.length === 0);
  await bob.settle();
  const [x, y] = await bob.dot(3);
  await bob.hand.down([x, y]);
  await ann.join(1, 2);
  await bob.until((view) => view.lines.length === 1);
  const tip = [x < 180 ? x + 80 : x - 80, y];
  await bob.hand.move(through([[x, y], tip]));
  assert.ok(await bob.wetInkAt(tip));
});

test("half a line is completed by a tap on its dot, or by a line that comes to meet it", async (t) => {
  const rig = await threeDots(t);
  const bend = [190, 140];
  for (const rest of [[TWO], through([TWO, [260, 160], bend])]) {
    assert.equal((await rig.stroke(through([ONE, bend]))).proposal, null);
    const path = await rig.onScreen((await rig.stroke(rest)).proposal.path);
    assertNear(path[0], ONE, 2);
    assertNear(path.at(-1), TWO, 2);
    assert.ok(path.some(([x, y]) => Math.hypot(x - bend[0], y - bend[1]) < 20));
    await rig.press("Cancel");
  }
});

test("a line that is begun before the last is confirmed has ink, and a sign of the computer's turn", async (t) => {
  const rig = await threeDots(t, { seats: ["", "beginner"] });
  await rig.stroke(through([ONE, TWO]));
  await rig.hand.down(THREE);
  await rig.hand.move(through([THREE, [200, 400]]));
  await rig.until((view) => view.lines.length === 2);
  await rig.hand.move(through([[200, 400], TWO]));
  assert.ok(await rig.wetInkAt(TWO));
  await rig.hand.up();
  assert.deepEqual([(await rig.settle()).proposal, await sign(rig)], [null, "wait"]);
  assert.equal(await rig.count(".sign [href='#body-beginner']"), 1);
  assert.match(await rig.text("#detail"), /It was Pip’s turn/);
});

test("a line out of turn in a room has ink, and a sign of whose turn it is", PROGRAM_ONLY, async (t) => {
  const ann = await Rig.open(t, PHONE);
  const bob = await sit(t, PHONE, await invite(ann), "Bob");
  await bob.settle();
  await bob.hand.down(await bob.dot(1));
  await bob.hand.move(through([await bob.dot(1), await bob.dot(2)]));
  await bob.page.locator(".sign .p0[data-sign=wait]").waitFor();
  assert.ok(await bob.wetInkAt(await bob.dot(2)));
  assert.equal(await bob.text("#detail"), "Ann draws now. Wait for your turn.");
});

test("a double tap on the new dot, or one that slips, makes the move once", async (t) => {
  const rig = await threeDots(t);
  await rig.stroke(through([ONE, TWO]));
  const ghost = await rig.centreOf(".ghost");
  rig.hand.timestamp = Date.now() / 1000;
  await rig.tap(ghost);
  rig.hand.timestamp += 0.4;
  assert.deepEqual([(await rig.tap(ghost)).lines.length, await rig.count(".spot.held")], [1, 0]);
  rig.hand.timestamp += 1;
  await rig.tap(await rig.dot(4));
  assert.equal(await rig.count(".spot.held"), 1, "a later tap picks it");

  await rig.stroke(through([await rig.dot(3), await rig.dot(2)]));
  const [x, y] = await rig.centreOf(".ghost");
  const { lines, proposal } = await rig.stroke(
    through(
      [
        [x, y],
        [x + 9, y - 10],
      ],
      3,
    ),
  );
  assert.deepEqual([lines.length, proposal], [2, null]);
});

test("the count of lives and a view that has zoomed explain themselves", async (t) => {
  const rig = await Rig.open(t, PHONE);
  await rig.press("9 lives");
  assert.match(await rig.text("#detail"), /Each leaf is a life/);
  assert.equal(await rig.count(".counted .leaves path"), 9);
  await rig.newGame({ spots: 30 });
  const random = seeded(2);
  for (let move = 0; move < 3; move++) await rig.drawAnyMove(random);
  assert.deepEqual(
    [await rig.text("#whole-sheet"), await rig.text("#detail")],
    ["Whole sheet", "Zoomed in, so that there is room to draw."],
  );
  assert.ok((await rig.page.locator("#whole-sheet span").boundingBox()).width > 40);
});

test("two who sit face to face each read their own name and turn", async (t) => {
  const rig = await Rig.open(t, TABLET);
  await rig.home("Two of us here");
  await rig.page.locator("#facing input").check();
  await rig.press("Close");
  await rig.newGame({ names: ["Ann", "Bob"] });
  const far = async () => [await rig.text("#far-name"), await rig.text("#far-headline")];
  assert.deepEqual(await far(), ["Bob", "Ann’s turn"]);
  await rig.joinAny();
  assert.deepEqual(await far(), ["Bob", "Your turn"]);
  assert.equal(await rig.page.locator("#far-side").evaluate((bar) => getComputedStyle(bar).rotate), "180deg");
  await rig.newGame({ seats: ["", "easy"] });
  assert.ok(await rig.page.locator("#far-side").isHidden());
});

test("an opponent is chosen by its picture, and each kind of game is remembered", async (t) => {
  const rig = await Rig.open(t, PHONE);
  await rig.home("Computer");
  await rig.page.getByRole("radio", { name: "Moss" }).check();
  await rig.press("More dots");
  await rig.press("Start");
  await rig.home("Two of us here");
  await rig.press("Fewer dots");
  assert.deepEqual(
    (await rig.press("Start")).players.map((player) => player.computer),
    [null, null],
  );
  await rig.page.reload();
  await rig.settle();
  await rig.home("Computer");
  const { setup } = await rig.press("Start");
  assert.deepEqual([setup.spots, setup.seats[1].computer], [4, "medium"]);
});
