// The catalogue against the codes that the Rust crates send. No browser is needed.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");
const catalogue = JSON.parse(read("../page/words/en.json"));
const stem = (key) => key.replace(/(_brussels)?(_inside)?(_you)?(_one|_other)?$/, "");
const snake = (name) => name.replace(/\B[A-Z]/g, "_$&").toLowerCase();

/** The key and the arguments of each variant of each enum that is tagged with `code`. */
function codesIn(crate, prefix) {
  const folder = `../../crates/${crate}/src/`;
  const files = readdirSync(new URL(folder, import.meta.url), { recursive: true });
  const source = files.flatMap((name) => (name.endsWith(".rs") ? read(folder + name) : [])).join("\n");
  const enums = [...source.matchAll(/^#\[serde\(tag = "code".*?enum \w+(?:<'a>)? \{\n(.*?)^\}/gms)];
  assert.equal(enums.length, source.split('tag = "code"').length - 1);
  return enums.flatMap(([, body]) => {
    const bare = body.replace(/^ *\/\/\/.*$|^ *#\[(?:[^\]"]|"(?:[^"\\]|\\.)*")*\]/gm, "");
    return [...bare.matchAll(/^ {4}([A-Z]\w*)(?: \{(.*?)\})?,/gms)].map(([, name, fields = ""]) => [
      `${prefix}.${snake(name)}`,
      [...fields.matchAll(/(\w+): /g)].map(([, field]) => field),
    ]);
  });
}

function lessonKeys() {
  const cards = ({ name, cards }) =>
    cards.flatMap(({ task }, index) =>
      (task === "look" ? ["says"] : ["says", "then"]).map((part) => `${name}.${index + 1}.${part}`),
    );
  const lessons = JSON.parse(read("../../crates/game/data/lessons.json"));
  const rows = read("../../crates/game/data/puzzles.tsv").trim().split("\n").slice(1);
  const grades = new Set(rows.map((row) => row.split("\t")[0]));
  return [
    ...lessons.flatMap((lesson) => [`${lesson.name}.title`, ...cards(lesson)]),
    ...[...grades].map((grade) => `grade.${grade}`),
  ].map((key) => [`lesson.${key}`, []]);
}

// A lesson's message names its own key.
const coded = [...codesIn("game", "core"), ...codesIn("rules", "cause")].filter(
  ([key]) => key !== "core.lesson",
);
const codes = new Map([...coded, ...lessonKeys()]);
const worded = Object.keys(catalogue).filter((key) => /^(core|cause|lesson)\./.test(key));

test("every code has words", () => {
  const stems = new Set(worded.map(stem));
  assert.deepEqual(
    [...codes.keys()].filter((key) => !stems.has(key)),
    [],
  );
});

test("all words have a code, and ask only for its arguments", () => {
  const isSound = (key) =>
    codes.has(stem(key)) &&
    [...catalogue[key].matchAll(/\{\{(\w+)/g)].every(([, name]) => codes.get(stem(key)).includes(name));
  assert.deepEqual(
    worded.filter((key) => !isSound(key)),
    [],
  );
});

test("no code has two meanings", () => {
  const names = coded.map(([key]) => key.split(".")[1]);
  assert.deepEqual(
    names.filter((name, index) => names.indexOf(name) !== index),
    [],
  );
});
