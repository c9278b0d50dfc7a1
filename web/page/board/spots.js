/** @import { SpotView } from "messages" */
/** @import { Point } from "./geometry.js" */

import { draw, set } from "../dom.js";
import { say } from "../words.js";
import { distance } from "./geometry.js";

/** A speck for each life, laid out as on a die. */
const SPECKS = [
  "",
  "M0 0h0",
  "M-3.6 0h0M3.6 0h0",
  "M0-4.2h0M-3.7 2.3h0M3.7 2.3h0",
  "M-3.2-3.2h0M3.2-3.2h0M-3.2 3.2h0M3.2 3.2h0",
];

/** @param {Element} parent */
export function drawSpot(parent) {
  const spot = draw(parent, "g", { class: "spot" });
  draw(spot, "circle", { class: "halo", r: 20 });
  draw(spot, "circle", { class: "focus", r: 16 });
  draw(spot, "circle", { class: "body", r: 10 });
  draw(spot, "path", { class: "specks" });
  draw(spot, "text");
  return spot;
}

/** @type {(spot: Element, lives: number) => void} */
export function showLives(spot, lives) {
  set(spot.children[3], { d: SPECKS[lives] });
}

/**
 * Shows a spot's lives and number, to the eye and to a screen reader.
 * @param {Element} element
 * @param {number} index
 * @param {SpotView} spot
 * @param {Point[]} neighbours what its number must keep away from, as offsets on the screen
 * @returns {Point} the direction in which the number stands
 */
export function describeSpot(element, index, { lives, reach }, neighbours) {
  const state = lives === 0 ? "dead" : reach.length === 0 ? "stranded" : "live";
  for (const name of ["dead", "stranded"]) element.classList.toggle(name, name === state);
  showLives(element, lives);
  set(element, { role: "button", "aria-label": say(`dot.${state}`, { dot: index + 1, count: lives }) });

  // The number goes in the widest gap between the lines.
  const places = Array.from({ length: 12 }, (_, step) => {
    const angle = ((step - 1.5) * Math.PI) / 6;
    return /** @type {Point} */ ([Math.cos(angle), Math.sin(angle)]);
  });
  const lines = neighbours.map(
    ([x, y]) => /** @type {Point} */ ([x / Math.hypot(x, y), y / Math.hypot(x, y)]),
  );
  /** @param {Point} place */
  const clearance = (place) => Math.min(1.3, ...lines.map((line) => distance(place, line)));
  const [x, y] = places.reduce((best, place) => (clearance(place) > clearance(best) ? place : best));
  const [out, number] = [lives === 0 ? 6 : 11, element.children[4]];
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
 * Lets a new spot swell and put out two leaves.
 * @param {Element} element
 */
export function sprout(element) {
  const leaves = draw(element, "path", {
    class: "leaves",
    d: "M0-8C-1-20 6-27 18-27C19-16 12-9 0-8M0-8C-10-7-17-12-18-21C-8-22-1-18 0-8",
  });
  element.classList.add("sprouting");
  leaves.addEventListener("animationend", () => {
    leaves.remove();
    element.classList.remove("sprouting");
  });
}
