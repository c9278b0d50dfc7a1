/** @import { SpotView } from "messages" */
/** @import { Point } from "./geometry.js" */

import { draw, keepChildren, set } from "../dom.js";
import { say } from "../words.js";
import { distance } from "./geometry.js";

const LEAF = "M4 0C7-8 17-8.5 24 0 17 8.5 7 8 4 0M7 0h10";

/** The plain style has a speck for each life, laid out as on a die. */
export const SPECKS = [
  "",
  "M0 0h0",
  "M-3.6 0h0M3.6 0h0",
  "M0-4.2h0M-3.7 2.3h0M3.7 2.3h0",
  "M-3.2-3.2h0M3.2-3.2h0M-3.2 3.2h0M3.2 3.2h0",
];

/** @param {Element} parent */
export function drawSpot(parent) {
  const spot = draw(parent, "g", { class: "spot" });
  draw(spot, "circle", { class: "halo", r: 22 });
  draw(spot, "circle", { class: "focus", r: 16 });
  draw(spot, "g", { class: "leaves" });
  draw(spot, "circle", { class: "body", r: 10 });
  draw(spot, "path", { class: "specks" });
  draw(spot, "text");
  return spot;
}

/**
 * Shows a leaf for each life, in the widest gap between the spot's lines, and gives their directions.
 * @type {(spot: Element, lives: number, lines?: Point[]) => Point[]}
 */
export function showLives(spot, lives, lines = []) {
  const [, , leaves, , specks] = spot.children;
  set(specks, { d: SPECKS[lives] });
  const angles = leafAngles(lives, lines);
  const stalks = keepChildren(leaves, lives, () => draw(draw(leaves, "g"), "path", { d: LEAF }));
  for (const [index, stalk] of stalks.entries())
    set(stalk, { transform: `rotate(${Math.round((angles[index] * 180) / Math.PI)})` });
  return angles.map((angle) => [Math.cos(angle), Math.sin(angle)]);
}

/** @type {(lives: number, lines: Point[]) => number[]} */
function leafAngles(lives, lines) {
  const angles = lines.map(([x, y]) => Math.atan2(y, x)).sort((a, b) => a - b);
  const gaps = angles.map((from, index) => {
    const width = (angles[index + 1] ?? angles[0] + 2 * Math.PI) - from;
    return { middle: from + width / 2, width };
  });
  // Of two gaps that are much alike, a plant takes the upper.
  const worth = (/** @type {typeof gaps[0]} */ { middle, width }) => width - 0.25 * Math.sin(middle);
  const { middle, width } = gaps.sort((a, b) => worth(b) - worth(a))[0] ?? {
    middle: -Math.PI / 2,
    width: 2 * Math.PI,
  };
  const step = Math.min(width / (lives + 1), 1.3);
  return Array.from({ length: lives }, (_, leaf) => middle + step * (leaf - (lives - 1) / 2));
}

/**
 * Shows a spot's lives and number, to the eye and to a screen reader.
 * @param {Element} element
 * @param {number} index
 * @param {SpotView} spot
 * @param {{ lines: Point[], others: Point[] }} around its lines, and what else is near, as offsets on the screen
 * @returns {Point} the direction in which the number stands
 */
export function describeSpot(element, index, { lives, reach, arms }, { lines, others }) {
  const state = lives === 0 ? "dead" : reach.length === 0 ? "stranded" : "live";
  for (const name of ["dead", "stranded"]) element.classList.toggle(name, name === state);
  const leaves = showLives(element, lives - arms.length, lines);
  set(element, { role: "button", "aria-label": say(`dot.${state}`, { dot: index + 1, count: lives }) });

  // The number goes in the widest gap between the lines and leaves.
  const places = Array.from({ length: 12 }, (_, step) => {
    const angle = ((step - 1.5) * Math.PI) / 6;
    return /** @type {Point} */ ([Math.cos(angle), Math.sin(angle)]);
  });
  const taken = [...lines, ...others, ...leaves].map(
    ([x, y]) => /** @type {Point} */ ([x / Math.hypot(x, y), y / Math.hypot(x, y)]),
  );
  /** @param {Point} place */
  const clearance = (place) => Math.min(1.3, ...taken.map((other) => distance(place, other)));
  const [x, y] = places.reduce((best, place) => (clearance(place) > clearance(best) ? place : best));
  const [out, number] = [leaves.length === 0 ? 6 : 11, element.children[element.children.length - 1]];
  set(number, {
    x: (x * out).toFixed(1),
    y: (y * out).toFixed(1),
    dx: `${(x * 0.8).toFixed(2)}em`,
    dy: `${(y * 0.7).toFixed(2)}em`,
  });
  number.textContent = String(index + 1);
  return [x, y];
}

/**
 * Lets a new spot push up, and unfold its leaves.
 * @param {Element} element
 */
export function sprout(element) {
  element.classList.add("sprouting");
  const motions = element.getAnimations({ subtree: true }).map((motion) => motion.finished);
  Promise.allSettled(motions).then(() => element.classList.remove("sprouting"));
}
