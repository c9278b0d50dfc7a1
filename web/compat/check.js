// Fails if the projects of these tsconfig files use what the oldest Safari lacks.

import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { isHarmless } from "./harmless.js";
import { usesInMarkup } from "./markup.js";
import { usesInScripts } from "./scripts.js";
import { usesInStyle } from "./styles.js";
import { isLacking, OLDEST } from "./support.js";
import { newSyntax } from "./syntax.js";

const read = (file) => readFileSync(file, "utf8");

function faultsOf(config) {
  const files = JSON.parse(read(config))
    .include.map((folder) => join(dirname(config), folder))
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name)));
  const ending = (ending) => files.filter((file) => file.endsWith(ending));
  const usesIn = (files, find) => files.flatMap((file) => find(read(file)).map((use) => ({ ...use, file })));
  const uses = [
    ...usesIn(ending(".css"), usesInStyle),
    ...usesIn(ending(".html"), usesInMarkup),
    ...usesInScripts(config),
  ];
  return [
    ...uses
      .filter(({ feature }) => isLacking(feature) && !isHarmless(feature))
      .map(({ file, line, feature }) => `${relative(".", file)}:${line}: ${feature}`),
    ...ending(".js").flatMap((file) => {
      const syntax = newSyntax(read(file));
      return syntax ? `${file}: syntax: ${syntax}` : [];
    }),
  ];
}

const faults = new Set(process.argv.slice(2).flatMap(faultsOf));
if (faults.size > 0) {
  console.error(
    `Safari ${OLDEST} lacks these. Do without, or say in compat/harmless.js why no harm comes of it.`,
  );
  console.error([...faults].join("\n"));
  process.exitCode = 1;
}
