/** @import { View } from "messages" */
/** @import { Point } from "./geometry.js" */

import { draw } from "../dom.js";
import { distance } from "./geometry.js";
import { inksOf, outliner, pointsOf, TINTS } from "./washes.js";

/** Green is left for the regions that no survivor reaches. */
const SURVIVOR_TINTS = [4, 2, 1, 3, 5];

/** The gap between two leaves on a line, in radii of a spot. */
const LEAF_GAP = 3.4;

/**
 * A finished drawing. Each survivor floods all that it can reach with its own colour, and no two colours meet.
 * Then the lines put out leaves, and the spots flower.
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

  /** @type {(view: View, spotElements: Element[]) => void} */
  show(view, spotElements) {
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
    if (view.spots.every((spot) => spot.reach.length === 0)) this.#flood(view, tint);
    // Leaves on the lines would pass for arms, and flowers on the crosses would hide them.
    if (view.setup.brussels) {
      for (const tip of view.spots.flatMap((spot) => spot.arms))
        drawFlower(
          draw(this.#tips, "g", { transform: `translate(${tip}) scale(${view.spot_radius / 14})` }),
          false,
        );
      return;
    }
    for (const line of view.lines) this.#sproutAlong(pointsOf(line.ink), view.spot_radius);
    this.#flowers = spotElements.map((element, spot) =>
      drawFlower(element, survivors.includes(spot) && tint(spot)),
    );
  }

  /** @type {(view: View, tint: (spot: number) => string) => void} */
  #flood({ faces, given, lines, spots, setup, sheet: [width, height] }, tint) {
    const outline = outliner(
      inksOf({ given, lines }),
      given.length,
      spots.map((spot) => spot.at),
    );
    for (const [index, face] of faces.entries()) {
      const [spot] = face.live;
      if (spot === undefined) continue;
      const d = outline(face) + (index === 0 ? `M0 0H${width}V${height}H0Z` : "");
      draw(draw(this.#floods, "clipPath", { id: `flood-${index}` }), "path", { d, "clip-rule": "evenodd" });
      const clipped = draw(this.#floods, "g", { "clip-path": `url(#flood-${index})` });
      const source = draw(clipped, "g", { transform: `translate(${spots[spot].at})` });
      // The arms of one cross lie in several regions, and each is a survivor of its own.
      const colour = setup.brussels ? `tint-${index % TINTS}` : tint(spot);
      // Bare paper goes first, or the region's wash would change the colour.
      for (const layer of ["bare", `${colour}${index === 0 ? " outside" : ""}`])
        draw(source, "circle", { class: layer, r: Math.hypot(width, height) });
    }
  }

  /** @type {(points: Point[], radius: number) => void} */
  #sproutAlong(points, radius) {
    let [toGo, side] = [LEAF_GAP * radius, 1];
    for (let index = 1; index < points.length; index++) {
      const [[x, y], next] = [points[index - 1], points[index]];
      const [length, angle] = [distance([x, y], next), Math.atan2(next[1] - y, next[0] - x)];
      for (; toGo < length; toGo += LEAF_GAP * radius) {
        side = -side;
        const at = [x + toGo * Math.cos(angle), y + toGo * Math.sin(angle)].map(Math.round);
        const turn = Math.round((angle * 180) / Math.PI + 52 * side);
        const leaf = draw(this.#vines, "g", {
          transform: `translate(${at}) rotate(${turn}) scale(${radius / 10})`,
        });
        draw(leaf, "path", { class: side > 0 ? "" : "young", d: "M0 0C4-7 13-7 19 0 13 7 4 7 0 0" });
      }
      toGo -= length;
    }
  }
}

/**
 * A survivor's flower is large, and has the colour of its flood. A full spot's is a daisy.
 * @type {(spot: Element, tint: string | false) => Element}
 */
function drawFlower(spot, tint) {
  const flower = draw(spot, "g", { class: `flower ${tint || "daisy"}` });
  const [petals, out, width] = tint ? [7, 13, 6.8] : [5, 5.6, 4.2];
  for (let petal = 0; petal < petals; petal++)
    draw(flower, "ellipse", {
      cy: -out,
      rx: width,
      ry: 0.75 * out,
      transform: `rotate(${(360 * petal) / petals})`,
    });
  draw(flower, "circle", { r: 0.55 * out });
  spot.insertBefore(flower, spot.querySelector("text"));
  return flower;
}
