import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { through } from "./hand.js";
import { DESKTOP, PHONE, PROGRAM_ONLY, Rig, seeded, TABLET } from "./rig.js";

/** Makes a room, and returns its link. */
async function invite(rig, { spots = 3, seats = 2 } = {}) {
  await rig.menu("Play a friend");
  await rig.page.locator("#spots").fill(String(spots));
  for (let seat = 2; seat < seats; seat++) await rig.page.locator("#add-seat").click();
  await rig.page.locator("#seats input").first().fill("Ann");
  await rig.page.getByRole("button", { name: "Make the invitation" }).click();
  await rig.page.getByRole("dialog", { name: "Invite your friends" }).waitFor();
  await rig.settle();
  return rig.page.locator("#invite-link").inputValue();
}

async function sit(t, device, link, name, options = {}) {
  const rig = await Rig.open(t, device, { link, ...options });
  await rig.page.getByLabel("Your name").fill(name);
  await rig.page.locator("#open-seats button").first().click();
  await rig.page.getByText(`${name} (you)`).waitFor();
  return rig;
}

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

  const [first, ...rest] = through([await ann.dot(1), await ann.dot(2)]);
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
  await bob.page.evaluate(axe.source);
  assert.deepEqual((await bob.page.evaluate(() => axe.run({ preload: false }))).violations, []);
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

  await ann.press("Menu");
  await ann.page.getByRole("button", { name: "Leave the room" }).click();
  await ann.page.getByRole("button", { name: "Play computer" }).waitFor();
  await ann.menu("Play a friend");
  await ann.page.getByRole("link", { name: "Ann – Bob, 3 dots" }).click();
  await ann.page.getByText("Ann (you)").waitFor();
});

test("a computer fills a seat that nobody takes", PROGRAM_ONLY, async (t) => {
  const ann = await Rig.open(t);
  await invite(ann);
  await ann.page.locator("#unfilled select").selectOption("Computer: easy");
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
