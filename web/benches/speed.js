// Times one analysis, from the paste until it rests, in the program and on the site. Both do the same amount of work.

import { test } from "node:test";
import { DESKTOP, Rig } from "../tests/rig.js";

for (const record of ["45+", "25-"]) {
  test(record, async (t) => {
    const seconds = [];
    for (const isSite of [false, true]) {
      const rig = await Rig.open(t, DESKTOP, { isSite });
      const began = performance.now();
      await rig.paste(record);
      await rig.page.locator("#study[aria-busy=false]").waitFor({ timeout: 0 });
      seconds.push((performance.now() - began) / 1000);
    }
    t.diagnostic(
      `program ${seconds[0].toFixed(1)} s, site ${seconds[1].toFixed(1)} s, ratio ${(seconds[1] / seconds[0]).toFixed(2)}`,
    );
  });
}
