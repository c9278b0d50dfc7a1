// Puts what a release stored where the program or the site looks for it, and reads what the page then shows.

import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { DESKTOP, Rig } from "../tests/rig.js";

export const RELEASE = fileURLToPath(new URL("../../compat/release-1", import.meta.url));
export const read = (name) => JSON.parse(readFileSync(join(RELEASE, name), "utf8"));

/** The cookies of those who hold seats. Ann also has a visitor's folder. */
export const TOKENS = { ann: "a".repeat(64), bob: "b".repeat(64), stranger: "c".repeat(64) };

export function beKnown({ page, address }, who) {
  return page.context().addCookies([{ name: "sprouts_visitor", value: TOKENS[who], url: address }]);
}

/** Node.js 20 has no SQLite of its own. */
export function sql(file, statement) {
  const script =
    "import sqlite3, sys; db = sqlite3.connect(sys.argv[1]); db.executescript(sys.argv[2]); db.close()";
  execFileSync(process.platform === "win32" ? "py" : "python3", ["-c", script, file, statement]);
}

/** Goes to an empty page that shares the rig's storage. */
export async function goBackstage({ page, address }) {
  await page.route(`${address}backstage`, (route) => route.fulfill({ contentType: "text/html", body: "" }));
  await page.goto(`${address}backstage`);
}

/** Starts the program on a copy of the data folder, for its owner or for one of `TOKENS`. */
export function openFolder(t, who) {
  const before = async (rig) => {
    await rig.stop();
    rmSync(rig.data, { recursive: true });
    cpSync(join(RELEASE, "data"), rig.data, { recursive: true });
    for (const [file, date] of Object.entries(read("dates.json")))
      utimesSync(join(rig.data, file), new Date(date), new Date(date));
    // Rooms expire.
    sql(join(rig.data, "rooms.sqlite"), "UPDATE rooms SET changed = CAST(strftime('%s') AS INTEGER)");
    await rig.start();
    if (who) await beKnown(rig, who);
  };
  return Rig.open(t, DESKTOP, { before, isSite: false, isPublic: Boolean(who) });
}

/** Opens the static site in a browser that has the release's database. */
export function openSite(t) {
  const restore = ({ name, version, stores }) =>
    new Promise((resolve, reject) => {
      const request = indexedDB.open(name, version);
      request.onupgradeneeded = () => {
        for (const { name, indexes, records, ...options } of stores) {
          const store = request.result.createObjectStore(name, options);
          for (const { name, keyPath, ...options } of indexes) store.createIndex(name, keyPath, options);
          for (const { key, value } of records) store.put(value, store.keyPath ? undefined : key);
        }
      };
      request.onsuccess = () => resolve(request.result.close());
      request.onerror = () => reject(request.error);
    });
  const before = async (rig) => {
    await goBackstage(rig);
    await rig.page.evaluate(restore, read("indexeddb.json"));
  };
  return Rig.open(t, DESKTOP, { before, isSite: true });
}

export function enterRoom(t, host, room, who) {
  return Rig.open(t, DESKTOP, { link: `${host.address}#room=${room}`, before: (rig) => beKnown(rig, who) });
}

const each = (rig, selector, describe) => rig.page.locator(selector).evaluateAll(describe);

/** The players, the dots with their lives, and each line's player and where it starts. */
export async function board(rig) {
  await rig.settle();
  const names = (selector) => rig.page.locator(selector).allTextContents();
  return {
    players: await names("#players li"),
    mover: await names("#players li[aria-current=true]"),
    winners: await names("#players li.winner"),
    dots: await each(rig, "#board .spot", (dots) => dots.map((dot) => dot.ariaLabel).join("; ")),
    lines: await each(rig, "#board .lines path", (lines) =>
      lines.map((line) => {
        const { x, y } = line.getPointAtLength(0);
        return `${/\bp\d\b/.exec(line.classList)} ${Math.round(x)} ${Math.round(y)}`;
      }),
    ),
  };
}

/** Where an address leads. Its picture is drawn afresh, so the lines may lie anywhere. */
export async function follow(t, fragment) {
  const rig = await Rig.open(t, DESKTOP, { isSite: false });
  await rig.newGame({ spots: 9 });
  await rig.page.goto(rig.address + fragment);
  await rig.page.waitForFunction(() => document.querySelectorAll("#board .spot").length !== 9);
  return { dots: (await board(rig)).dots, isAnalysed: await rig.page.locator("#study").isVisible() };
}

export async function pastGames(rig) {
  await rig.home("My games");
  const games = await each(rig, "#past-games [data-id]", (items) =>
    items.map((item) => ({
      id: item.dataset.id,
      title: item.querySelector("b").textContent,
      text: item.textContent,
    })),
  );
  await rig.press("Close");
  return games;
}

export async function openPastGame(rig, id) {
  await rig.home("My games");
  await rig.page.locator(`#past-games li[data-id="${id}"] button`).first().click();
  return board(rig);
}

/** The moves of the analysis, with those of side lines in brackets. */
export async function moveList(rig) {
  if (!(await rig.page.locator("#study").isVisible())) await rig.menu("Analyse");
  await rig.press("Game");
  const moves = await each(rig, "#move-list > li", (items) =>
    items.map((item) => {
      const move = item.querySelector("b").textContent;
      return item.classList.contains("side") ? `(${move})` : move;
    }),
  );
  await rig.press("Close the analysis");
  return moves;
}

export async function settings(rig) {
  const switches = await each(rig, "input[data-setting]", (inputs) =>
    inputs.map((input) => [input.dataset.setting, input.checked]),
  );
  return { ...Object.fromEntries(switches), theme: await rig.page.locator("#theme").inputValue() };
}

/** The lessons and puzzles that are done. */
export async function ticks(rig) {
  await rig.home("Learn");
  const labels = (selector) => each(rig, selector, (buttons) => buttons.map((button) => button.ariaLabel));
  const lessons = await labels("#stops .done");
  await rig.press("Close");
  await rig.home("Puzzles");
  await rig.openPuzzleSet();
  const puzzles = await labels(".puzzles .done");
  await rig.press("Close");
  return [...lessons, ...puzzles];
}
