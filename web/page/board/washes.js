/** @import { FaceView, Frame, View } from "messages" */
/** @import { Point } from "./geometry.js" */

import { draw, set } from "../dom.js";
import { distance } from "./geometry.js";

export const TINTS = 6;

/** @param {Pick<View, "given" | "lines">} view */
export const inksOf = ({ given, lines }) => [...given, ...lines].map((line) => line.ink);

/** @type {(view: View) => Frame} */
export const frameOf = (view) => ({
  spots: view.spots.map((spot) => spot.at),
  arms: view.spots.map((spot) => spot.arms),
  ink: inksOf(view),
});

/**
 * Points along a line's ink, which is a move to its start and then relative lines and curves.
 * @param {string} ink
 */
export function pointsOf(ink) {
  /** @type {Point[]} */
  const points = [];
  for (const [, numbers] of ink.matchAll(/[Mlq]([^lq]+)/g)) {
    const [[x, y], [a, b, c, d]] = [points.at(-1) ?? [0, 0], numbers.split(" ").map(Number)];
    if (c === undefined) points.push([x + a, y + b]);
    else points.push([Math.round(x + a / 2 + c / 4), Math.round(y + b / 2 + d / 4)], [x + c, y + d]);
  }
  return points;
}

/**
 * The points of each stretch of line from one spot to the next.
 * @param {string[]} inks of the given lines, and then of the moves
 * @param {number} given how many are given
 * @param {Point[]} spots of which the moves made the last, one each
 */
export function halvesOf(inks, given, spots) {
  return inks.flatMap((ink, line) => {
    const points = pointsOf(ink);
    if (line < given) return [points];
    const gaps = points.map((point) => distance(point, spots[spots.length - inks.length + line]));
    const middle = gaps.indexOf(Math.min(...gaps));
    return [points.slice(0, middle + 1), points.slice(middle)];
  });
}

/**
 * Gives the outline of any face of the same picture, as path data for the even-odd rule.
 * @type {(inks: string[], given: number, spots: Point[]) => (face: FaceView) => string}
 */
export function outliner(inks, given, spots) {
  const halves = halvesOf(inks, given, spots);
  /** @param {number} dart */
  const along = (dart) => (dart % 2 ? [...halves[dart >> 1]].reverse() : halves[dart >> 1]);
  return ({ walks }) => walks.map((walk) => `M${walk.flatMap(along).join(" ")}Z`).join("");
}

/** The faint colour that a region takes when it is closed. */
export class Washes {
  #layer;
  /** @type {Map<number, SVGPathElement>} By the oldest half-line of its rim, so that each keeps its colour. */
  #paths = new Map();

  /** @param {Element} parent */
  constructor(parent) {
    this.#layer = draw(parent, "g", { class: "washes" });
  }

  /** @type {(faces: FaceView[], inks: string[], given: number, spots: Point[]) => void} */
  show(faces, inks, given, spots) {
    const darts = 4 * inks.length - 2 * given;
    const closed = faces.slice(1).filter(({ walks }) => walks.flat().every((dart) => dart < darts));
    const [before, outline] = [this.#paths, outliner(closed.length > 0 ? inks : [], given, spots)];
    this.#paths = new Map();
    for (const face of closed) {
      const key = Math.min(...face.walks[0]);
      const path =
        before.get(key) ?? draw(this.#layer, "path", { class: `tint-${(key + (key >> 2)) % TINTS}` });
      this.#paths.set(key, set(path, { d: outline(face) }));
    }
    for (const [key, path] of before) if (!this.#paths.has(key)) path.remove();
  }
}
