// The free arms of the crosses in Brussels Sprouts. All is in the sheet's units.

/** @import { SpotView } from "messages" */
/** @import { Point } from "./geometry.js" */

import { draw, keepChildren, set } from "../dom.js";
import { distance, nearestOn } from "./geometry.js";

/**
 * Shows each cross's arms, with a bud at every tip.
 * @type {(layer: Element, centres: Point[], arms: Point[][]) => void}
 */
export function showArms(layer, centres, arms) {
  const crosses = keepChildren(layer, arms.some((tips) => tips.length > 0) ? arms.length : 0, () => {
    const cross = draw(layer, "g");
    for (const part of ["", "buds"]) draw(cross, "path", { class: part });
  });
  for (const [spot, { children }] of crosses.entries()) {
    set(children[0], { d: arms[spot].map((tip) => `M${centres[spot]}L${tip}`).join("") });
    set(children[1], { d: arms[spot].map((tip) => `M${tip}h0`).join("") });
  }
}

/**
 * How far a point is from a spot, or from its nearest arm.
 * @type {(spot: SpotView, point: Point) => number}
 */
export const gapTo = ({ at, arms }, point) =>
  Math.min(distance(at, point), ...arms.map((tip) => distance(nearestOn([at, tip], point), point)));
