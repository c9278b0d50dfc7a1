// Syntax that the oldest Safari cannot read is whatever esbuild would rewrite for it.

import { transformSync } from "esbuild";
import { OLDEST } from "./support.js";

/** The first such statement of a script, or nothing. */
export function newSyntax(text) {
  try {
    const [plain, lowered] = [
      { target: "esnext" },
      // WebKit reads top-level await, but runs the modules that import it too early.
      { target: [`safari${OLDEST}`, `ios${OLDEST}`], supported: { "top-level-await": false } },
    ].map((options) => transformSync(text, options).code.split("\n"));
    return plain.find((line) => !lowered.includes(line))?.trim();
  } catch (error) {
    return error.errors[0].text;
  }
}
