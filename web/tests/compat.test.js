import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";

test("the check for the oldest Safari finds what is too new in its samples, and only that", () => {
  const { status, stderr } = spawnSync(process.execPath, ["../check.js", "tsconfig.json"], {
    cwd: new URL("../compat/samples/", import.meta.url),
    encoding: "utf8",
  });
  const scripts = [
    "(?<!!)",
    "Top-level await",
    "Array.toReversed",
    "AbortSignal.timeout",
    "Promise.withResolvers",
  ];
  const apis = ["OffscreenCanvas", "DurationFormat", "requestIdleCallback", "ariaBrailleLabel", "scrollend"];
  const styles = [
    "light-dark",
    "color-mix",
    "range_syntax",
    "popover-open",
    "length_units",
    "subgrid",
    "nesting",
  ];
  const missed = [...scripts, ...apis, ...styles, "elements.search"].filter((name) => !stderr.includes(name));
  assert.deepEqual([status, missed], [1, []], stderr);
  assert.doesNotMatch(stderr, /old\.js/);
});
