/** @import { Box, Point } from "../board/geometry.js" */

import { element, find, set } from "../dom.js";

/**
 * The way back from a zoomed view, with a map of which part of the sheet is on the screen.
 * @param {{ sheet: Box, screen: Point } | null} zoom
 */
export function showMap(zoom) {
  element("whole-sheet").toggleAttribute("hidden", !zoom);
  if (!zoom) return;
  const [map, { low, high }] = [find("map", SVGSVGElement), zoom.sheet];
  const { width, height } = map.viewBox.baseVal;
  const scale = Math.min(width / (high[0] - low[0]), height / (high[1] - low[1]));
  // The boxes move and not the viewBox, which would have the browser sort the whole page into layers again.
  // Whole pixels seldom change, and each change has the page laid out.
  /** @type {(box: Element, from: number[], to: number[]) => void} */
  const place = (box, from, to) => {
    const [x, y] = [width, height].map((side, axis) =>
      Math.round(side / 2 + scale * (from[axis] - (low[axis] + high[axis]) / 2)),
    );
    const [across, down] = [0, 1].map((axis) => Math.max(Math.round(scale * (to[axis] - from[axis])), 1));
    set(box, { x, y, width: across, height: down });
  };
  place(map.children[0], low, high);
  place(
    map.children[1],
    low.map((side) => Math.max(side, 0)),
    high.map((side, axis) => Math.min(side, zoom.screen[axis])),
  );
}
