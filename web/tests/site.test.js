import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { transformSync } from "esbuild";
import { DESKTOP, Rig, SITE_ONLY, TABLET, TARGET } from "./rig.js";

const WITH_OFFLINE = { serviceWorkers: "allow" };

const installed = (rig) =>
  rig.page.waitForFunction(() => navigator.serviceWorker.controller?.state === "activated");

test("the first move needs under 1 MB, and no book", SITE_ONLY, async (t) => {
  const rig = await Rig.open(t);
  await rig.join(1, 2);
  const bytes = [...rig.host.sent.values()].reduce((sum, size) => sum + size);
  t.diagnostic(`${bytes} bytes before the first move`);
  assert.ok(bytes <= 1_000_000 && ![...rig.host.sent.keys()].some((name) => /\.(txt|book)$/.test(name)));
});

test("each shortened script is the same program as its source", SITE_ONLY, () => {
  const site = join(TARGET, "site");
  const program = (file) => transformSync(readFileSync(file, "utf8"), { minifyWhitespace: true }).code;
  const scripts = readdirSync(site, { recursive: true }).filter((name) =>
    /\/(?!.*engine\.js).*\.js$/.test(name),
  );
  assert.ok(scripts.length > 40);
  for (const name of scripts) {
    const source = name.replace(/^\w+\/(site\/)?/, (_, own) => own ?? "page/");
    assert.equal(program(join(site, name)), program(new URL(`../${source}`, import.meta.url)), name);
  }
});

test("each shortened style sheet has the rules of its source", SITE_ONLY, () => {
  const site = join(TARGET, "site");
  const rules = (file) =>
    transformSync(readFileSync(file, "utf8"), { loader: "css", minifyWhitespace: true }).code;
  const sheets = readdirSync(site, { recursive: true }).filter((name) => name.endsWith(".css"));
  assert.ok(sheets.length > 10);
  for (const name of sheets)
    assert.equal(
      rules(join(site, name)),
      rules(new URL(name.replace(/^\w+/, "../page"), import.meta.url)),
      name,
    );
});

test("it installs, and then plays from the book with the network off", SITE_ONLY, async (t) => {
  const rig = await Rig.open(t, TABLET, { ...WITH_OFFLINE, chromium: "whole" });
  await installed(rig);
  const { installabilityErrors } = await rig.cdp.send("Page.getInstallabilityErrors");
  // A test's browser keeps no profile to install into.
  assert.deepEqual(
    installabilityErrors.map(({ errorId }) => errorId),
    ["in-incognito"],
  );
  await rig.stop();
  await rig.page.context().setOffline(true);
  await rig.page.reload();
  await rig.settle();
  await rig.newGame({ spots: 29, seats: ["perfect", ""] });
  assert.equal((await rig.awaitComputer()).verdict.code, "proved_win");
  await rig.home("Learn");
  await rig.press("The rules");
  assert.equal((await rig.join(1, 2)).exercise.stage, "right");
  await rig.home("Puzzles");
  await rig.page.locator("#daily").click();
  assert.ok((await rig.settle()).exercise.day);
});

test("a large book is fetched only for a game that needs it, and is then kept", SITE_ONLY, async (t) => {
  const rig = await Rig.open(t, DESKTOP, WITH_OFFLINE);
  const fetched = () => [...rig.host.sent.keys()].flatMap((name) => name.match(/[\w-]+\.book$/) ?? []);
  const verdict = async (spots, misere) => {
    await rig.newGame({ spots, misere, seats: ["perfect", ""] });
    return (await rig.awaitComputer()).verdict.code;
  };
  await installed(rig);
  assert.deepEqual([await verdict(29), fetched()], ["proved_win", []]);

  const { find } = rig.host;
  rig.host.find = async (name) => (name.endsWith(".book") ? "gone" : find(name));
  assert.match(await verdict(33), /guess/);
  rig.host.find = find;
  assert.deepEqual([await verdict(33), fetched()], ["proved_win", ["large-normal.book"]]);
  assert.equal(await verdict(18, true), "proved_win");

  await rig.stop();
  await rig.page.context().setOffline(true);
  await rig.page.reload();
  await rig.settle();
  assert.equal(await verdict(18, true), "proved_win");
});

test("an update arrives by itself and keeps the games", SITE_ONLY, async (t) => {
  const rig = await Rig.open(t, DESKTOP, WITH_OFFLINE);
  await installed(rig);
  const { lines } = await rig.join(1, 2);
  const [build] = [...rig.host.sent.keys()].find((name) => name.endsWith("main.js")).split("/");
  rig.host.find = async (name) => (name.startsWith(build) ? "gone" : name.replace("newer", build));
  rig.host.edit = (name, bytes) => (name.includes("/") ? bytes : String(bytes).replaceAll(build, "newer"));
  await rig.page.evaluate(async () => {
    const changed = new Promise((resolve) =>
      navigator.serviceWorker.addEventListener("controllerchange", resolve),
    );
    await (await navigator.serviceWorker.ready).update();
    await changed;
  });
  await rig.press("Hint");
  await rig.page.getByRole("button", { name: "Play it" }).waitFor();
  await rig.page.reload();
  assert.deepEqual((await rig.settle()).lines, lines);
  assert.equal(await rig.page.locator("script").getAttribute("src"), "newer/start.js");
});

test(
  "version 1 of the browser's store opens, and a damaged text in it is named and kept",
  SITE_ONLY,
  async (t) => {
    const fixture = (name) =>
      readFileSync(new URL(`../../crates/game/tests/fixtures/${name}-v1.json`, import.meta.url), "utf8");
    const fill = ([game, settings]) =>
      new Promise((resolve) => {
        const request = indexedDB.open("sprouts", 1);
        request.onupgradeneeded = ({ target: { result } }) => {
          const [games, files] = [
            result.createObjectStore("games", { keyPath: "id" }),
            result.createObjectStore("files"),
          ];
          games.createIndex("changed", "changed");
          games.put({ id: JSON.parse(game).id, changed: 1, text: game });
          files.put(settings, "settings");
          files.put('{"format": "sprouts-progress", "version": 9}', "progress");
        };
        request.onsuccess = () => resolve(request.result.close());
      });
    const before = async ({ page, address }) => {
      await page.route("**/empty", (route) => route.fulfill({ body: "", contentType: "text/html" }));
      await page.goto(`${address}empty`);
      await page.evaluate(fill, [fixture("game"), fixture("settings")]);
    };
    const rig = await Rig.open(t, DESKTOP, { before });
    assert.deepEqual([rig.view.players[0].name.text, rig.view.settings.theme], ["Ada", "dark"]);
    await rig.page.getByText(/progress could not be opened.*newer Sprouts/).waitFor();
  },
);

test("a seeded game is the same as in the program", SITE_ONLY, async (t) => {
  const games = [];
  for (const isSite of [true, false]) {
    const rig = await Rig.open(t, DESKTOP, { isSite, seed: 7 });
    await rig.newGame({ spots: 4, seats: ["medium", "perfect"] });
    games.push(await rig.awaitComputer());
  }
  assert.ok(games[0].result);
  assert.deepEqual(games[0], games[1]);
});

test("playing a friend far away says what it needs", SITE_ONLY, async (t) => {
  const rig = await Rig.open(t);
  await rig.home("A friend far away");
  assert.match(await rig.text("#no-rooms"), /sprouts --lan/);
});
