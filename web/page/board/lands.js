/** @import { LandView } from "messages" */

import { draw } from "../dom.js";

/**
 * Tints each land and outlines it on the inside, so that two lands show on either side of one line.
 * @type {(areas: Element, labels: Element, lands: LandView[]) => void}
 */
export function drawLands(areas, labels, lands) {
  areas.replaceChildren();
  labels.replaceChildren();
  for (const [index, { outline, nimber }] of lands.entries()) {
    draw(draw(areas, "clipPath", { id: `land-${index}` }), "path", { d: outline, "clip-rule": "evenodd" });
    draw(areas, "path", { d: outline, class: `land land-${index % 6}`, "clip-path": `url(#land-${index})` });
    const [label, text] = [draw(labels, "g", { class: `land-${index % 6}` }), `∗${nimber}`];
    if (nimber === null) continue;
    const width = 16 + 8 * text.length;
    draw(label, "rect", { x: -width / 2, y: -11, width, height: 22, rx: 11 });
    draw(label, "text").textContent = text;
  }
}
