/** @import { Thumbnail } from "messages" */

import { SPECKS } from "./board/spots.js";
import { draw } from "./dom.js";

/**
 * A picture that nobody draws on.
 * @param {Thumbnail} thumbnail
 */
export function pictureOf({ size, ink, spots, spot_radius }) {
  const attributes = { class: "thumbnail", viewBox: `0 0 ${size}`, "aria-hidden": "true" };
  const picture = draw(document.createElement("i"), "svg", attributes);
  for (const [seat, d] of ink.entries())
    if (d) draw(picture, "path", { class: `ink p${seat < ink.length - 1 ? seat : null}`, d });
  for (const [at, lives] of spots) {
    const transform = `translate(${at}) scale(${0.17 * spot_radius})`;
    const spot = draw(picture, "g", { class: lives > 0 ? "" : "spent", transform });
    draw(spot, "circle", { r: lives > 0 ? 10 : 6 });
    if (lives > 0) draw(spot, "path", { class: "specks", d: SPECKS[lives] });
  }
  return picture;
}
