/** @import { Box, Point } from "./geometry.js" */

import { prefersStillness } from "../dom.js";
import { between, clamp } from "./geometry.js";

/** Pixels of desk around the whole sheet. */
const BORDER = 6;
const MAX_ZOOM = 24;
const GLIDE_MS = 350;

/** Which part of the sheet is on the screen. It turns and scales the sheet, and never stretches it. */
export class Camera {
  /** @type {Point} */
  #sheet = [1, 1];
  /** @type {Point} */
  #screen = [1, 1];
  /** @type {Point} The point of the sheet in the middle of the screen. */
  #centre = [0, 0];
  #zoom = 1;
  #isTurned = false;
  #glide = 0;
  #moved;

  /** @param {() => void} moved */
  constructor(moved) {
    this.#moved = moved;
  }

  /** Pixels to a unit of the sheet. */
  get scale() {
    return this.wholeScale * this.#zoom;
  }

  /** The scale at which the whole sheet shows. */
  get wholeScale() {
    return this.scaleFor({ low: [0, 0], high: this.#sheet });
  }

  get isZoomed() {
    return this.#zoom > 1.02;
  }

  /** The SVG transform from sheet to screen. */
  get transform() {
    const [[x, y], scale] = [this.toScreen([0, 0]), this.scale];
    return `matrix(${this.#isTurned ? [0, scale, -scale, 0] : [scale, 0, 0, scale]} ${x} ${y})`;
  }

  /**
   * @param {Point} sheet
   * @param {Point} screen
   */
  fit(sheet, screen) {
    this.#sheet = sheet;
    this.#screen = screen;
    const [upright, turned] = [0, 1].map((axis) =>
      Math.min(screen[axis] / sheet[0], screen[1 - axis] / sheet[1]),
    );
    // A panel that opens is less reason to turn the picture than a tablet that has been turned.
    const isAcross = innerWidth > innerHeight !== sheet[0] > sheet[1];
    this.#isTurned = turned > (isAcross ? 1.1 : 1.6) * upright;
    this.#look(this.#centre, this.#zoom);
  }

  /** @param {Box} box */
  scaleFor({ low, high }) {
    const space = this.#extent().map((side) => Math.max(side - 2 * BORDER, 1));
    return Math.min(space[0] / (high[0] - low[0]), space[1] / (high[1] - low[1]));
  }

  /** @type {(p: Point) => Point} */
  toScreen(p) {
    const [x, y] = [0, 1].map((axis) => (p[axis] - this.#centre[axis]) * this.scale);
    return [this.#screen[0] / 2 + (this.#isTurned ? -y : x), this.#screen[1] / 2 + (this.#isTurned ? x : y)];
  }

  /** @type {(p: Point) => Point} */
  toSheet(p) {
    const [x, y] = [0, 1].map((axis) => (p[axis] - this.#screen[axis] / 2) / this.scale);
    return [this.#centre[0] + (this.#isTurned ? y : x), this.#centre[1] + (this.#isTurned ? -x : y)];
  }

  /** @param {Point} p */
  sees(p) {
    return this.toScreen(p).every((value, axis) => value > BORDER && value < this.#screen[axis] - BORDER);
  }

  /**
   * Zooms by `factor`, and brings what was at `from` on the screen to `to`.
   * @type {(from: Point, to: Point, factor: number) => void}
   */
  drag(from, to, factor) {
    this.halt();
    const held = this.toSheet(from);
    this.#zoom = clamp(this.#zoom * factor, 1, MAX_ZOOM);
    const under = this.toSheet(to);
    this.#look([this.#centre[0] + held[0] - under[0], this.#centre[1] + held[1] - under[1]], this.#zoom);
  }

  /** @type {(centre: Point, scale: number, isSudden?: boolean) => void} */
  goTo(centre, scale, isSudden = false) {
    this.halt();
    const [start, startZoom, zoom] = [this.#centre, this.#zoom, clamp(scale / this.wholeScale, 1, MAX_ZOOM)];
    if (isSudden || prefersStillness() || (zoom === 1 && startZoom === 1)) return this.#look(centre, zoom);
    const began = performance.now();
    const step = () => {
      const time = Math.min((performance.now() - began) / GLIDE_MS, 1);
      const share = time * time * (3 - 2 * time);
      this.#glide = time < 1 ? requestAnimationFrame(step) : 0;
      this.#look(between(start, centre, share), startZoom * (zoom / startZoom) ** share);
    };
    step();
  }

  showWholeSheet(isSudden = false) {
    this.goTo(between([0, 0], this.#sheet, 0.5), 0, isSudden);
  }

  get isGliding() {
    return this.#glide !== 0;
  }

  halt() {
    cancelAnimationFrame(this.#glide);
    this.#glide = 0;
  }

  /** The screen's size along the sheet's axes. */
  #extent() {
    return this.#isTurned ? [this.#screen[1], this.#screen[0]] : this.#screen;
  }

  /** @type {(centre: Point, zoom: number) => void} */
  #look(centre, zoom) {
    this.#zoom = zoom;
    const [x, y] = this.#extent().map((side, axis) => {
      const half = Math.min((side / 2 - BORDER) / this.scale, this.#sheet[axis] / 2);
      return clamp(centre[axis], half, this.#sheet[axis] - half);
    });
    this.#centre = [x, y];
    this.#moved();
  }
}
