/** @import { Camera } from "./camera.js" */
/** @import { Point } from "./geometry.js" */

import { draw, prefersStillness } from "../dom.js";
import { distance } from "./geometry.js";
import { Sign } from "./signs.js";

/**
 * What the hand shows: a line and the planting of its dot, or a tap, which may be refused.
 * @typedef {{ path: Point[], middle: Point } | { tap: Point, refusal?: string }} Gesture
 */

const LINE_MS = 4200;
const TAP_MS = 1100;

/** The shares of a showing at which the line is begun and finished, and its dot planted. */
const [BEGUN, DRAWN, PLANTED] = [0.12, 0.55, 0.74];

/** @type {(at: Point, size: number, offset: number) => Keyframe} */
const pose = ([x, y], size, offset) => ({ transform: `translate(${x}px, ${y}px) scale(${size})`, offset });

/** A hand that shows a gesture twice, and then rests where it begins. With reduced motion it only rests. */
export class GhostHand {
  #layer;
  #camera;
  /** @type {Gesture | null} */
  #gesture = null;

  /**
   * @param {Element} parent
   * @param {Camera} camera
   */
  constructor(parent, camera) {
    this.#layer = draw(parent, "g", { class: "ghost-hand", "aria-hidden": "true" });
    this.#camera = camera;
  }

  /** @param {Gesture | null} gesture */
  show(gesture) {
    this.#gesture = gesture;
    this.project();
  }

  /** Follows the camera. */
  project() {
    const gesture = this.#gesture;
    this.#layer.replaceChildren();
    if (gesture && "path" in gesture) this.#drawLine(gesture.path, gesture.middle);
    else if (gesture) this.#tap(this.#camera.toScreen(gesture.tap), gesture.refusal);
    if (prefersStillness())
      for (const motion of this.#layer.getAnimations({ subtree: true })) motion.cancel();
  }

  /** @type {(line: Point[], spot: Point) => void} */
  #drawLine(line, spot) {
    const [path, middle] = [line.map((point) => this.#camera.toScreen(point)), this.#camera.toScreen(spot)];
    const miles = [0];
    for (const [index, point] of path.slice(1).entries())
      miles.push(miles[index] + distance(path[index], point));
    const timing = { duration: LINE_MS, iterations: 2 };
    const d = `M${path.join("L")}`;
    draw(this.#layer, "path", { class: "trail", d });
    draw(this.#layer, "path", { class: "wet", d, pathLength: 1 }).animate(
      {
        strokeDashoffset: [1, 1, 0, 0, 0],
        opacity: [0.7, 0.7, 0.7, 0.7, 0],
        offset: [0, BEGUN, DRAWN, 0.93, 1],
      },
      timing,
    );
    const planted = draw(draw(this.#layer, "g", { transform: `translate(${middle}) scale(1.5)` }), "use", {
      class: "planted",
      href: this.#layer.closest(".crosses") ? "#cross" : "#shoot",
    });
    planted.animate(
      {
        transform: ["scale(0)", "scale(0)", "scale(1.3)", "scale(1)", "scale(1)"],
        opacity: [1, 1, 1, 1, 0.4],
        offset: [0, PLANTED, PLANTED + 0.07, 0.93, 1],
      },
      timing,
    );
    const end = path[path.length - 1];
    this.#drawHand(path[0]).animate(
      [
        pose(path[0], 1.2, 0),
        ...path.map((point, index) =>
          pose(point, 1, BEGUN + ((DRAWN - BEGUN) * miles[index]) / miles[path.length - 1]),
        ),
        pose(end, 1.2, DRAWN + 0.04),
        pose(middle, 1.2, PLANTED - 0.04),
        pose(middle, 0.95, PLANTED),
        pose([middle[0] + 14, middle[1] + 30], 1.2, 0.88),
        pose(path[0], 1.2, 1),
      ],
      timing,
    );
  }

  /** @type {(at: Point, refusal?: string) => void} */
  #tap(at, refusal) {
    /** @type {(gap: number) => Point} */
    const beside = (gap) => [at[0] + gap / 2, at[1] + gap];
    this.#drawHand(beside(14)).animate(
      [
        pose(beside(14), 1.2, 0),
        pose(beside(30), 1.3, 0.35),
        pose(beside(2), 1, 0.7),
        pose(beside(14), 1.2, 1),
      ],
      { duration: TAP_MS, iterations: 2, easing: "ease-in-out" },
    );
    if (!refusal) return;
    const sign = new Sign(this.#layer);
    sign.show(refusal);
    sign.place(at, this.#camera.screen);
  }

  /** @param {Point} rest */
  #drawHand(rest) {
    const hand = draw(this.#layer, "g", { class: "hand" });
    draw(hand, "use", { href: "#hand" });
    hand.style.transform = String(pose(rest, 1.2, 0).transform);
    return hand;
  }
}
