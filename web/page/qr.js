/** @import { Invitation } from "messages" */

import { draw, find } from "./dom.js";

/** The light squares around a QR code. */
const QUIET_ZONE = 4;

/**
 * Draws an invitation's code in the picture of this id, unless no other device could follow it.
 * @type {(id: string, invitation: Invitation) => void}
 */
export function showQr(id, { code, reach }) {
  const [picture, side] = [find(id, SVGSVGElement), code.length + 2 * QUIET_ZONE];
  const squares = code.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map((run) => `M${run.index} ${y}h${run[0].length}v1H${run.index}z`),
  );
  picture.setAttribute("viewBox", `${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}`);
  picture.replaceChildren();
  draw(picture, "path", { d: squares.join("") });
  picture.toggleAttribute("hidden", reach === "machine");
}
