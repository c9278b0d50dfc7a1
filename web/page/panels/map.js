/** @import { Box, Point } from "../board/geometry.js" */

import { element, find, set } from "../dom.js";

/**
 * The way back from a zoomed view, with a map of which part of the sheet is on the screen.
 * @param {{ sheet: Box, screen: Point } | null} zoom
 */
export function showMap(zoom) {
  element("whole-sheet").hidden = !zoom;
  if (!zoom) return;
  const [map, { low, high }] = [find("map", SVGSVGElement), zoom.sheet];
  const [width, height] = [high[0] - low[0], high[1] - low[1]];
  set(map, { viewBox: `${low} ${width} ${height}` });
  set(map.children[0], { x: low[0], y: low[1], width, height });
  const [x, y] = low.map((side) => Math.max(side, 0));
  const [right, bottom] = high.map((side, axis) => Math.min(side, zoom.screen[axis]));
  set(map.children[1], { x, y, width: right - x, height: bottom - y });
}
