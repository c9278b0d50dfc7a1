/** @import { LandView } from "messages" */

import { draw } from "../dom.js";

/**
 * A to Z, then AA, AB and so on.
 * @type {(index: number) => string}
 */
export const landName = (index) =>
  (index < 26 ? "" : landName(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26));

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
    const [label, text] = [
      draw(labels, "g", { class: `land-${index % 6}` }),
      landName(index) + (nimber === null ? "" : ` = ${nimber}`),
    ];
    const width = 14 + 7.5 * text.length;
    draw(label, "rect", { x: -width / 2, y: -11, width, height: 22, rx: 11 });
    draw(label, "text").textContent = text;
  }
}
