/** @import { View } from "messages" */
/** @import { Camera } from "./camera.js" */

import { between, boxAround, distance } from "./geometry.js";

/** The pixels that a finger needs between two lines. */
const FINGER = 30;
const MAX_ZOOM = 8;

/**
 * Shows a picked line whole, and large enough that its ghost does not hide it.
 * @param {Camera} camera
 * @param {[number, number][]} path
 */
export function showLine(camera, path) {
  const { low, high } = boxAround(path, 0);
  const wanted = Math.min((2 * FINGER) / distance(low, high), MAX_ZOOM * camera.wholeScale);
  if (!path.every((point) => camera.sees(point))) camera.showWholeSheet();
  else if (wanted > camera.scale) camera.goTo(between(low, high, 0.5), 1.3 * wanted);
}

/**
 * Goes to where the last move was made, as close as drawing there needs and no closer.
 * @param {Camera} camera
 * @param {View} view
 */
export function follow(camera, view) {
  const open = view.spots.filter((spot) => spot.reach.length > 0);
  const newest = view.spots.at(-1);
  if (!newest || view.lines.length === 0 || view.result) return camera.showWholeSheet();
  open.sort((a, b) => distance(a.at, newest.at) - distance(b.at, newest.at));
  const region = open.filter((spot) => spot === open[0] || open[0].reach.includes(view.spots.indexOf(spot)));
  const nearest = region.slice(0, 4);
  const gap = Math.min(...nearest.map((spot) => spot.gap));
  const wanted = Math.min(FINGER / gap, MAX_ZOOM * camera.wholeScale);

  // Keep as much in sight as that allows: every open spot, or this region's, or the nearest few.
  const boxes = [open, region, nearest].map((spots) =>
    boxAround(
      spots.map((spot) => spot.at),
      5 * view.spot_radius,
    ),
  );
  const box = boxes.find((box) => camera.scaleFor(box) >= 0.8 * wanted) ?? boxes[2];
  const scale = Math.min(wanted, camera.scaleFor(box));
  if (scale < 1.2 * camera.homeScale) camera.showWholeSheet();
  else camera.goTo(between(box.low, box.high, 0.5), scale);
}
