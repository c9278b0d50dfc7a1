/** @import { View } from "messages" */
/** @import { Point } from "./geometry.js" */

import { draw } from "../dom.js";
import { distance } from "./geometry.js";
import { inksOf, outliner, pointsOf, TINTS } from "./washes.js";

/** Green is left for the regions that no survivor reaches. */
const SURVIVOR_TINTS = [4, 2, 1, 3, 5];

/** The gap between two leaves on a line, in radii of a spot. */
const LEAF_GAP = 3.4;

/** The angle between a leaf and its line. */
const LEAF_TURN = (52 * Math.PI) / 180;

/**
 * A finished drawing. Each survivor floods all that it can reach with its own colour, and no two colours meet.
 * Then the lines put out leaves, and the spots flower.
 * In a crowded one the floods and the leaves do not grow one by one, so they can be of far fewer and plainer shapes.
 */
export class Bloom {
  #floods;
  #vines;
  #tips;
  /** @type {Element[]} */
  #flowers = [];
  #shown = "";

  /**
   * @param {Element} parent
   * @param {Element} tips a layer above the lines
   */
  constructor(parent, tips) {
    this.#tips = tips;
    this.#floods = draw(parent, "g", { class: "floods", "clip-path": "url(#on-sheet)" });
    this.#vines = draw(parent, "g", { class: "vines" });
  }

  clear() {
    this.#shown = "";
    for (const layer of [this.#floods, this.#vines, this.#tips]) layer.replaceChildren();
    for (const flower of this.#flowers.splice(0)) flower.remove();
  }

  /** @type {(view: View, spotElements: Element[], isCrowded: boolean) => void} */
  show(view, spotElements, isCrowded) {
    const isDue = view.result !== null && !view.exercise && !view.review;
    const drawing = isDue ? view.game + inksOf(view) : "";
    if (drawing === this.#shown) return;
    this.clear();
    this.#shown = drawing;
    if (!isDue) return;
    const survivors = [...view.spots.keys()].filter((spot) => view.spots[spot].lives > 0);
    /** @param {number} spot */
    const tint = (spot) => `tint-${SURVIVOR_TINTS[survivors.indexOf(spot) % SURVIVOR_TINTS.length]}`;
    // After a resignation the survivors could still meet.
    if (view.spots.every((spot) => spot.reach.length === 0)) this.#flood(view, tint, isCrowded);
    // Leaves on the lines would pass for arms, and flowers on the crosses would hide them.
    if (view.setup.brussels) {
      for (const tip of view.spots.flatMap((spot) => spot.arms))
        drawFlower(
          draw(this.#tips, "g", { transform: `translate(${tip}) scale(${view.spot_radius / 14})` }),
          false,
        );
      return;
    }
    for (const line of view.lines) this.#sprout(leavesAlong(pointsOf(line.ink), view.spot_radius), isCrowded);
    this.#flowers = spotElements.map((element, spot) =>
      drawFlower(element, survivors.includes(spot) && tint(spot)),
    );
  }

  /** @type {(view: View, tint: (spot: number) => string, isCrowded: boolean) => void} */
  #flood({ faces, given, lines, spots, setup, sheet: [width, height] }, tint, isCrowded) {
    const outline = outliner(
      inksOf({ given, lines }),
      given.length,
      spots.map((spot) => spot.at),
    );
    for (const [index, face] of faces.entries()) {
      const [spot] = face.live;
      if (spot === undefined) continue;
      const d = outline(face) + (index === 0 ? `M0 0H${width}V${height}H0Z` : "");
      // The arms of one cross lie in several regions, and each is a survivor of its own.
      const colour = setup.brussels ? `tint-${index % TINTS}` : tint(spot);
      // Bare paper goes first, or the region's wash would change the colour.
      const coats = ["bare", `${colour}${index === 0 ? " outside" : ""}`];
      const id = `flood-${index}`;
      if (isCrowded) {
        const flood = draw(this.#floods, "g", { id });
        for (const coat of coats) draw(flood, "path", { class: `${coat} coat`, d });
        continue;
      }
      draw(draw(this.#floods, "clipPath", { id }), "path", { d, "clip-rule": "evenodd" });
      const clipped = draw(this.#floods, "g", { "clip-path": `url(#${id})` });
      const source = draw(clipped, "g", { transform: `translate(${spots[spot].at})` });
      for (const coat of coats)
        draw(source, "circle", { class: `${coat} coat`, r: Math.hypot(width, height) });
    }
  }

  /** @type {(leaves: Leaf[], isCrowded: boolean) => void} */
  #sprout(leaves, isCrowded) {
    if (isCrowded) {
      for (const age of ["", "young"]) {
        const alike = leaves.filter((leaf) => leaf.age === age);
        draw(this.#vines, "path", { class: age, d: alike.map(({ at, shape }) => `M${at}${shape}`).join("") });
      }
      return;
    }
    for (const { at, age, shape } of leaves)
      draw(draw(this.#vines, "g", { transform: `translate(${at})` }), "path", {
        class: age,
        d: `M0 0${shape}`,
      });
  }
}

/** @typedef {{ at: number[], age: string, shape: string }} Leaf */

/** @type {(points: Point[], radius: number) => Leaf[]} */
function leavesAlong(points, radius) {
  const leaves = [];
  let [toGo, side] = [LEAF_GAP * radius, 1];
  for (let index = 1; index < points.length; index++) {
    const [[x, y], next] = [points[index - 1], points[index]];
    const [length, angle] = [distance([x, y], next), Math.atan2(next[1] - y, next[0] - x)];
    for (; toGo < length; toGo += LEAF_GAP * radius) {
      side = -side;
      const at = [x + toGo * Math.cos(angle), y + toGo * Math.sin(angle)].map(Math.round);
      leaves.push({
        at,
        age: side > 0 ? "" : "young",
        shape: leafShape(angle + LEAF_TURN * side, radius / 10),
      });
    }
    toGo -= length;
  }
  return leaves;
}

/** @type {(angle: number, size: number) => string} Path data that goes on from the stalk. */
function leafShape(angle, size) {
  const [cos, sin] = [size * Math.cos(angle), size * Math.sin(angle)];
  /** @type {(x: number, y: number) => string} */
  const turned = (x, y) => `${Math.round(x * cos - y * sin)} ${Math.round(x * sin + y * cos)}`;
  return `c${turned(4, -7)} ${turned(13, -7)} ${turned(19, 0)} ${turned(-6, 7)} ${turned(-15, 7)} ${turned(-19, 0)}`;
}

/**
 * A survivor's flower is large, and has the colour of its flood. A full spot's is a daisy.
 * @type {(spot: Element, tint: string | false) => Element}
 */
function drawFlower(spot, tint) {
  const flower = draw(spot, "g", { class: `flower ${tint || "daisy"}` });
  const [petals, out, width] = tint ? [7, 13, 6.8] : [5, 5.6, 4.2];
  // Each transform would be one more piece for the browser to sort into layers.
  for (let petal = 0; petal < petals; petal++) {
    const angle = (2 * Math.PI * petal) / petals;
    const [foot, tip] = [0.25, 1.75].map((far) =>
      [Math.sin(angle), -Math.cos(angle)].map((part) => (far * out * part).toFixed(2)),
    );
    const arc = `A${width} ${0.75 * out} ${(360 * petal) / petals} 0 1`;
    draw(flower, "path", { d: `M${foot}${arc} ${tip}${arc} ${foot}Z` });
  }
  draw(flower, "circle", { r: 0.55 * out });
  spot.insertBefore(flower, spot.querySelector("text"));
  return flower;
}
