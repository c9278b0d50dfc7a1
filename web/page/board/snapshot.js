/** @import { Box } from "./geometry.js" */

import { set } from "../dom.js";

/** A picture has no style sheet, so these go onto each of its elements. */
const PAINTS = [
  ...["display", "opacity", "fill", "fill-opacity", "fill-rule", "paint-order", "vector-effect"],
  ...["stroke", "stroke-width", "stroke-opacity", "stroke-linecap", "stroke-linejoin"],
];

/** More than a side of any sheet. */
const FAR = 4_000_000;

/** What belongs to the playing, and not to the drawing. */
const PASSING = "text, .ghost, .ghost-hand, .mark, .sign, .pen, .scribble, .pencil-tip, .halo, .focus";

/**
 * A part of the board as it looks now, as an SVG document.
 * @type {(board: SVGSVGElement, box: Box, longSide: number) => string}
 */
export function snapshot(board, { low, high }, longSide) {
  for (const motion of board.getAnimations({ subtree: true })) motion.finish();
  const copy = /** @type {SVGSVGElement} */ (board.cloneNode(true));
  const copies = copy.querySelectorAll("*");
  for (const [index, element] of board.querySelectorAll("*").entries()) {
    const style = getComputedStyle(element);
    set(copies[index], Object.fromEntries(PAINTS.map((name) => [name, style.getPropertyValue(name)])));
    if (style.scale !== "none") set(copies[index], { transform: `scale(${style.scale})` });
    copies[index].removeAttribute("style");
  }
  for (const element of copy.querySelectorAll(PASSING)) element.remove();
  // The drawing's margin may reach past the sheet's edge, so the paper and its flood go on.
  const beyond = { x: -FAR, y: -FAR, width: 3 * FAR, height: 3 * FAR };
  for (const sheet of copy.querySelectorAll(".sheet")) set(sheet, beyond);
  for (const flood of copy.querySelectorAll("#flood-0 path"))
    set(flood, {
      d: String(flood.getAttribute("d")).replace(/M0 0H.*/, `M-${FAR}-${FAR}H${2 * FAR}V${2 * FAR}H-${FAR}Z`),
    });
  const size = [high[0] - low[0], high[1] - low[1]];
  const [width, height] = size.map((side) => Math.round((side * longSide) / Math.max(...size)));
  return new XMLSerializer().serializeToString(set(copy, { viewBox: `${low} ${size}`, width, height }));
}
