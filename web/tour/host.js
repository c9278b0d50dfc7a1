// Serves the page: from the program, or with SPROUTS_SITE from the static site.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { StaticHost } from "../tests/site.js";

const TARGET = process.env.CARGO_TARGET_DIR ?? fileURLToPath(new URL("../../target", import.meta.url));
const PROGRAM = process.env.SPROUTS ?? join(TARGET, "debug", "sprouts");

export const IS_SITE = Boolean(process.env.SPROUTS_SITE);

/** Returns an address that lasts as long as the test. Its port is new, so the browser has nothing stored for it. */
export async function serve(t) {
  if (IS_SITE) {
    const host = new StaticHost(join(TARGET, "site"));
    t.after(() => host.stop());
    return `${await host.start(0)}?seed=1`;
  }
  const data = mkdtempSync(join(tmpdir(), "sprouts-"));
  const program = spawn(PROGRAM, ["--no-open", "--port", "0", "--seed", "1", "--data", data], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  t.after(async () => {
    if (program.kill("SIGKILL")) await once(program, "exit");
    rmSync(data, { recursive: true });
  });
  await once(program, "spawn");
  const [line] = await once(createInterface(program.stdout), "line");
  return line.match(/http:.*:\d+\//)[0];
}
