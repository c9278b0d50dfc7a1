// The Chromium that the tests share.

import { existsSync } from "node:fs";
import { after } from "node:test";
import { chromium } from "playwright-core";

const WHOLE = process.env.CHROMIUM || undefined;
const SHELL = `${WHOLE}-headless-shell`;
const BROWSERS = {
  whole: WHOLE ? { executablePath: WHOLE } : { channel: "chromium" },
  // The same engine without the browser's own windows. It opens a page far sooner, but cannot install a site.
  shell: { executablePath: existsSync(SHELL) ? SHELL : WHOLE },
};
// A page's own density is only pretended to its scripts. This one really paints four times the pixels.
BROWSERS.dense = { ...BROWSERS.shell, args: ["--force-device-scale-factor=2"] };

const launched = {};
after(() => Promise.all(Object.values(launched).map(async (browser) => (await browser).close())));

export function browser(kind = "shell") {
  launched[kind] ??= chromium.launch({
    ...BROWSERS[kind],
    args: [
      "--disable-gpu",
      "--disable-background-networking",
      "--disable-component-update",
      ...(BROWSERS[kind].args ?? []),
    ],
  });
  return launched[kind];
}
