/** @import { View } from "messages" */
/** @import { Point } from "../board/geometry.js" */
/** @import { Things } from "./steps.js" */

import { showArms } from "../board/arms.js";
import { boxAround, distance, nearestOn } from "../board/geometry.js";
import { halvesOf, inksOf, outliner, TINTS } from "../board/washes.js";
import { draw, set } from "../dom.js";

/** A tap means the nearest cross or line within this many pixels. */
const REACH = 36;

/** The pupil's own picture, on which crosses, lines and regions can be ticked off. */
export class CountingPicture {
  #root;
  /** @type {Record<Things, SVGGeometryElement[]>} */
  #things;
  /** @type {Record<"crosses" | "lines", Point[][]>} */
  #paths;

  /**
   * @param {SVGSVGElement} root
   * @param {View} view
   */
  constructor(root, view) {
    const [inks, centres, size] = [inksOf(view), view.spots.map((spot) => spot.at), view.spot_radius];
    const [halves, outline] = [halvesOf(inks, 0, centres), outliner(inks, 0, centres)];
    const { low, high } = boxAround([...halves.flat(), ...view.spots.flatMap((spot) => spot.arms)], 4 * size);
    this.#root = set(root, { viewBox: `${low} ${high[0] - low[0]} ${high[1] - low[1]}` });
    root.style.setProperty("--bud", `${0.8 * size}px`);
    root.style.setProperty("--line", `${0.3 * size}px`);
    // The outside goes on past the picture, to fill a frame of any shape.
    const beyond = "M-9e6-9e6H9e6V9e6H-9e6Z";
    const regions = view.faces.map((face, index) =>
      draw(root, "path", { class: `region tint-${index % TINTS}`, d: outline(face) + (index ? "" : beyond) }),
    );
    const lines = halves.map((half, index) =>
      draw(root, "path", { class: `line p${view.lines[index >> 1].player}`, d: `M${half.join(" ")}` }),
    );
    showArms(
      draw(root, "g", { class: "arms" }),
      centres,
      view.spots.map((spot) => spot.arms),
    );
    const crosses = centres.map(([cx, cy]) => draw(root, "circle", { class: "centre", cx, cy, r: size }));
    this.#things = { crosses, lines, regions };
    this.#paths = { crosses: centres.map((at) => [at, at]), lines: halves };
  }

  /**
   * Which of these things a tap is on, if any.
   * @type {(things: Things, tap: MouseEvent) => number}
   */
  find(things, { clientX, clientY, target }) {
    if (things === "regions") return this.#things.regions.indexOf(/** @type {SVGGeometryElement} */ (target));
    const toScreen = this.#root.getScreenCTM() ?? new DOMMatrix();
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toScreen.inverse());
    const gaps = this.#paths[things].map((path) => distance(nearestOn(path, [x, y]), [x, y]));
    const least = Math.min(...gaps);
    return least * toScreen.a < REACH ? gaps.indexOf(least) : -1;
  }

  /**
   * Shows which things of one kind have been counted, and plays down the rest of the picture.
   * @type {(things: Things | "arms" | "", counted: Set<number>) => void}
   */
  show(things, counted) {
    set(this.#root, { class: `counting-${things}` });
    for (const [kind, elements] of Object.entries(this.#things))
      for (const [index, element] of elements.entries())
        element.classList.toggle("counted", kind === things && counted.has(index));
  }
}
