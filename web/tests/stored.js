// What a host has stored, read behind its back: files for the program, and IndexedDB for the site.

import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** Runs in the page. */
function inDatabase([table, method, ...args]) {
  return new Promise((resolve) => {
    indexedDB.open("sprouts").onsuccess = ({ target: { result: database } }) => {
      const transaction = database.transaction(table, "readwrite");
      const request = transaction.objectStore(table)[method](...args);
      transaction.oncomplete = () => resolve(database.close() ?? request.result);
    };
  });
}

function gameFiles(folder) {
  const names = readdirSync(join(folder, "games")).filter((name) => name.endsWith(".json"));
  return names.map((name) => {
    const path = join(folder, "games", name);
    return { id: name.slice(0, -5), changed: statSync(path).mtimeMs, text: readFileSync(path, "utf8") };
  });
}

/** Each game by its id, with its date and the moves and resignations of its main line. */
export async function storedGames(rig) {
  const games = rig.host ? await rig.page.evaluate(inDatabase, ["games", "getAll"]) : gameFiles(rig.data);
  const facts = ({ id, changed, text }) => {
    const [{ steps, main = steps.length }, play] = [JSON.parse(text), []];
    for (let node = main; node > 0; node = steps[node - 1].after ?? node - 1)
      play.unshift(steps[node - 1].action);
    return [id, { date: Math.round(changed), play: play.filter((action) => action !== "tidy") }];
  };
  return Object.fromEntries(games.map(facts));
}

/** `name` is that of a file, or `games/ID`. */
export async function overwrite(rig, name, text) {
  const [, id] = name.split("/");
  if (!rig.host) return writeFileSync(join(rig.data, `${name}.json`), text);
  const put = id ? ["games", "put", { id, changed: Date.now(), text }] : ["files", "put", text, name];
  await rig.page.evaluate(inDatabase, put);
}

export async function storedText(rig, name) {
  const [, id] = name.split("/");
  if (!rig.host) return readFileSync(join(rig.data, name.includes(".") ? name : `${name}.json`), "utf8");
  const found = await rig.page.evaluate(inDatabase, id ? ["games", "get", id] : ["files", "get", name]);
  return found.text ?? found;
}
