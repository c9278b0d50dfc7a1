import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { invite, sit } from "./friends.js";
import { through } from "./hand.js";
import { DESKTOP, PHONE, PROGRAM_ONLY, Rig, seeded, TABLET } from "./rig.js";

async function agree(rigs, count) {
  for (const rig of rigs) await rig.until((view) => view.lines.length === count && !view.proposal);
  for (const rig of rigs) assert.deepEqual(rig.view.lines, rigs[0].view.lines);
}

test("two browsers play a whole game through a restart, watched by a third", PROGRAM_ONLY, async (t) => {
  const ann = await Rig.open(t, DESKTOP, { isPublic: true });
  const link = await invite(ann);
  assert.equal(await ann.count("#qr path"), 1);
  const bob = await sit(t, TABLET, link, "Bob");
  const eve = await Rig.open(t, PHONE, { link });
  assert.deepEqual(
    [await ann.text("#headline"), await bob.text("#headline"), await eve.text("#detail")],
    ["Your turn", "Ann’s turn", "You are watching."],
  );
  assert.equal((await bob.stroke(through([await bob.dot(1), await bob.dot(2)]))).proposal, null);

  const [first, ...rest] = await ann.wayBetween(1, 2);
  await ann.hand.down(first);
  await ann.hand.move(rest);
  for (const rig of [bob, eve]) await rig.page.locator(".pen[d^=M]").waitFor({ state: "attached" });
  await ann.hand.up();
  await ann.settle();
  await ann.press("Done");
  await agree([ann, bob, eve], 1);

  // The line is waiting for its dot when the server dies, and is confirmed while it is away.
  await bob.tap(await bob.dot(3));
  await bob.tap(await bob.dot(4));
  await ann.stop();
  await bob.page.locator("#trouble").waitFor();
  await bob.page.getByRole("button", { name: "Done" }).tap();
  await ann.start();
  await agree([ann, bob, eve], 2);

  const random = seeded(3);
  for (let played = 2; !ann.view.result; played++) {
    await [ann, bob][played % 2].drawAnyMove(random);
    await agree([ann, bob, eve], played + 1);
  }
  await bob.page.reload();
  await bob.settle();
  await bob.page.getByRole("button", { name: "Review" }).tap();
  await bob.page.locator("#study[aria-busy=false]").waitFor();
  assert.match(await bob.text("#summary"), /^Ann had a win at the start/);
});

test("take-backs and rematches are asked for, and a room has no hints", PROGRAM_ONLY, async (t) => {
  const ann = await Rig.open(t);
  const link = await invite(ann);
  assert.match(await ann.text("#needs-lan"), /sprouts --lan/);
  const bob = await sit(t, PHONE, link, "Bob");
  await ann.settle();
  await ann.join(1, 2);
  await ann.press("Menu");
  assert.equal(await ann.count(":is(#hint, #analyse):visible"), 0);
  await ann.press("Close");

  await ann.press("Undo");
  await bob.page.getByText("Ann would like to take back their last move").waitFor();
  await bob.press("No");
  await ann.page.getByText("Bob said no.").waitFor();
  await ann.press("Undo");
  await bob.press("Yes");
  await agree([ann, bob], 0);

  await bob.menu("Resign");
  await bob.press("Resign");
  await ann.page.getByText("Ann wins!", { exact: true }).first().waitFor();
  await ann.press("Rematch");
  await bob.press("Yes");
  assert.equal(await bob.text("#headline"), "Your turn");

  await ann.press("Home");
  await ann.page.getByRole("button", { name: "Leave the room" }).click();
  await ann.page.getByRole("button", { name: "Play computer" }).waitFor();
  await ann.home("A friend far away");
  await ann.page.getByRole("link", { name: "Ann – Bob, 3 dots" }).click();
  await ann.page.getByText("Ann (you)").waitFor();
});

test("a computer fills a seat that nobody takes", PROGRAM_ONLY, async (t) => {
  const ann = await Rig.open(t);
  await invite(ann);
  await ann.page.locator("#unfilled select").selectOption("Poppy (easy)");
  await ann.press("Give");
  await ann.join(1, 2);
  assert.equal((await ann.awaitComputer()).lines.length, 2);
});

test("a link to no room says so, with a way on", PROGRAM_ONLY, async (t) => {
  const rig = await Rig.open(t);
  await rig.page.goto(`${rig.address}#room=0123`);
  await rig.page.getByText("There is no such room.").waitFor();
  await rig.page.getByRole("button", { name: "Play on my own" }).click();
  await rig.page.getByRole("button", { name: "Play computer" }).waitFor();
});

test("version 1 of what the page notes for rooms is still read", PROGRAM_ONLY, async (t) => {
  const notes = readFileSync(new URL("fixtures/local-storage-v1.json", import.meta.url), "utf8");
  const before = ({ page }) => page.addInitScript((notes) => (localStorage.sprouts ??= notes), notes);
  const rig = await Rig.open(t, DESKTOP, { before });
  await rig.home("A friend far away");
  const room = rig.page.getByRole("link", { name: "Ada – Bo, 6 dots" });
  assert.equal(await room.getAttribute("href"), "#room=8ce5d12dc16396ea74d5");
  assert.equal(await rig.page.locator("#seats input").first().inputValue(), "Ada");
  await rig.press("Close");
  const friend = await Rig.open(t, DESKTOP, { link: await invite(rig), before });
  assert.equal(await friend.page.locator("#theme").inputValue(), "dark");
});

test(
  "five play misère with four-line starts, and computers go on after a restart",
  PROGRAM_ONLY,
  async (t) => {
    const ann = await Rig.open(t, TABLET, { isPublic: true });
    const link = await invite(ann, { spots: 2, seats: 5, variations: true });
    const bob = await sit(t, PHONE, link, "Bob");
    for (let left = 3; left > 0; left--) {
      await ann.until((view) => view.room.open.length === left);
      await ann.page.locator("#unfilled select").first().selectOption("Poppy (easy)");
      await ann.page.locator("#unfilled button").first().click();
    }
    await ann.until((view) => view.room.open.length === 0);
    await ann.join(1, 2);
    await agree([ann, bob], 1);
    await bob.join(1, 2);
    await ann.stop();
    await ann.start();
    await agree([ann, bob], 5);
    assert.deepEqual([ann.view.setup.misere, ann.view.setup.start_lines], [true, 4]);
    assert.equal(await ann.text("#headline"), "Your turn");
  },
);

async function pair(t, spots) {
  const ann = await Rig.open(t, DESKTOP, { isPublic: true });
  const link = await invite(ann, { spots });
  const bob = await sit(t, DESKTOP, link, "Bob");
  await ann.until((view) => view.room.open.length === 0);
  return { ann, bob, link };
}

test("a watcher who takes the winner's seat does not take the win", PROGRAM_ONLY, async (t) => {
  const { ann, bob, link } = await pair(t, 1);
  await ann.join(1, 1);
  await agree([bob], 1);
  await bob.join(1, 2);
  await bob.menu("Invitation");
  await bob.press("Give up my seat");
  const wes = await Rig.open(t, DESKTOP, { link });
  await wes.page.getByLabel("Your name").fill("Wes");
  await wes.press("Play next in place of Bob");
  await ann.page.getByText("Bob → Wes").waitFor();
  for (const rig of [ann, wes]) assert.equal(await rig.text("#headline"), "Bob wins!");
  await ann.press("Rematch");
  await wes.press("Yes");
  await ann.page.getByText("Wes’s turn", { exact: true }).waitFor();

  await ann.page.goto(ann.address);
  await ann.settle();
  await ann.home("My games");
  assert.match(await ann.text("#past-games [data-id]"), /^Ann – Bob1 dot · Bob wins after 2 moves/);
});

test("closing a review returns to the room, and so does Back", PROGRAM_ONLY, async (t) => {
  const { ann, bob } = await pair(t, 2);
  await ann.join(1, 2);
  await bob.menu("Resign");
  await bob.press("Resign");
  const ways = [
    () => ann.page.goBack(),
    () => ann.page.reload().then(() => ann.page.getByRole("button", { name: "Close the analysis" }).click()),
    () => ann.page.getByRole("button", { name: "Close the analysis" }).click(),
  ];
  for (const leave of ways) {
    await ann.page.getByRole("button", { name: "Review" }).click();
    await ann.page.locator("#study[aria-busy=false]").waitFor();
    await leave();
    await ann.page.getByText("Ann (you)").waitFor();
  }
  await ann.press("Rematch");
  await bob.press("Yes");
  await agree([ann, bob], 0);
});

test(
  "a line goes on while a friend sits down or asks to take back, but not once the position changes",
  PROGRAM_ONLY,
  async (t) => {
    const ann = await Rig.open(t, DESKTOP, { isPublic: true });
    const link = await invite(ann);
    await ann.press("Close");
    const drawThrough = async (from, to, meanwhile) => {
      const [first, ...rest] = await ann.wayBetween(from, to);
      await ann.hand.down(first);
      await ann.hand.move(rest.slice(0, rest.length / 2));
      const result = await meanwhile();
      await ann.hand.move(rest.slice(rest.length / 2));
      await ann.hand.up();
      await ann.settle();
      return result;
    };
    const bob = await drawThrough(1, 2, async () => {
      const bob = await sit(t, PHONE, link, "Bob");
      await ann.until((view) => view.room.open.length === 0);
      return bob;
    });
    assert.equal((await ann.press("Done")).lines.length, 1);
    await agree([bob], 1);
    await bob.join(1, 2);
    await agree([ann], 2);

    await drawThrough(3, 1, () => bob.press("Undo").then(() => ann.until((view) => view.room.request)));
    assert.ok(ann.view.proposal);
    await ann.press("Cancel");
    await drawThrough(3, 1, async () => {
      await ann.page.evaluate(() => document.getElementById("agree").click());
      await agree([ann], 1);
    });
    assert.deepEqual([ann.view.proposal, await ann.count(".pen[d^=M], .wet-ink:visible")], [null, 0]);
  },
);

test("a drawn line that is finished while the server is stopped is played", PROGRAM_ONLY, async (t) => {
  const { ann, bob } = await pair(t, 3);
  await ann.stroke(await ann.wayBetween(1, 2));
  await ann.stop();
  await ann.page.locator("#trouble").waitFor();
  await ann.press("Done");
  await ann.start();
  await agree([ann, bob], 1);
});
