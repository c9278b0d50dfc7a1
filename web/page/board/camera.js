/** @import { Box, Point } from "./geometry.js" */

import { prefersStillness } from "../dom.js";
import { between, boxAround, clamp } from "./geometry.js";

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
  /** @type {Box | null} All that has been drawn on this sheet, with room to draw round it. */
  #drawing = null;
  /** How much closer than to fill the screen with paper the camera may rest. */
  #closeness = 1;
  /** Whether it shows the whole drawing, or is on its way there. */
  #isHome = true;
  #glide = 0;
  #moved;

  /** @param {(isPassing: boolean) => void} moved It is passing in a gesture or a glide. */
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

  /** The scale at which it rests: paper from edge to edge, as far as the drawing allows. */
  get homeScale() {
    if (!this.#drawing) return this.wholeScale;
    const filling = Math.max(...this.#extent().map((side, axis) => (side - 2 * BORDER) / this.#sheet[axis]));
    const scale = Math.min(this.scaleFor(this.#drawing), this.#closeness * filling);
    return scale > 1.1 * this.wholeScale ? scale : this.wholeScale;
  }

  get isZoomed() {
    return !this.#isHome && this.#zoom > 1.02;
  }

  get screen() {
    return this.#screen;
  }

  /** The whole sheet, in pixels on the screen. */
  get sheetBox() {
    return boxAround([this.toScreen([0, 0]), this.toScreen(this.#sheet)], 0);
  }

  /**
   * Takes these points into the drawing. It only grows, so that stepping through a game does not rock the view.
   * @type {(points: Point[], margin: number, closeness: number) => void}
   */
  include(points, margin, closeness) {
    if (closeness !== this.#closeness) this.#drawing = null;
    this.#closeness = closeness;
    const { low, high } = boxAround(points, margin);
    const corners = [low, high, ...Object.values(this.#drawing ?? {})];
    /** @type {(p: Point) => Point} */
    const onSheet = ([x, y]) => [clamp(x, 0, this.#sheet[0]), clamp(y, 0, this.#sheet[1])];
    this.#drawing = boxAround(corners.map(onSheet), 0);
  }

  forgetDrawing() {
    this.#drawing = null;
  }

  /** Keeps the whole drawing in sight, unless someone has zoomed. */
  stayHome() {
    if (this.#isHome) this.showWholeSheet();
  }

  /** The transform from sheet to screen. */
  get transform() {
    const [[x, y], scale] = [this.toScreen([0, 0]), this.scale];
    return `matrix(${this.#isTurned ? [0, scale, -scale, 0] : [scale, 0, 0, scale]},${x},${y})`;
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
    if (this.#isHome) this.showWholeSheet(true);
    else this.#look(this.#centre, this.#zoom);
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
    this.#isHome &&= factor === 1 && this.#zoom === 1;
    const held = this.toSheet(from);
    this.#zoom = clamp(this.#zoom * factor, 1, MAX_ZOOM);
    const under = this.toSheet(to);
    this.#look(
      [this.#centre[0] + held[0] - under[0], this.#centre[1] + held[1] - under[1]],
      this.#zoom,
      true,
    );
  }

  /** @type {(centre: Point, scale: number) => void} */
  goTo(centre, scale) {
    this.#isHome = false;
    this.#glideTo(centre, scale, false);
  }

  showWholeSheet(isSudden = false) {
    const { low, high } = this.#drawing ?? { low: [0, 0], high: this.#sheet };
    this.#isHome = true;
    this.#glideTo(between(low, high, 0.5), this.homeScale, isSudden);
  }

  /** @type {(aim: Point, scale: number, isSudden: boolean) => void} */
  #glideTo(aim, scale, isSudden) {
    this.halt();
    const [start, startZoom, zoom] = [this.#centre, this.#zoom, clamp(scale / this.wholeScale, 1, MAX_ZOOM)];
    const centre = this.#keptOnSheet(aim, zoom);
    const isThere = zoom === startZoom && String(centre) === String(start);
    if (isSudden || isThere || prefersStillness()) return this.#look(centre, zoom);
    const began = performance.now();
    const step = () => {
      const time = Math.min((performance.now() - began) / GLIDE_MS, 1);
      const share = time * time * (3 - 2 * time);
      this.#glide = time < 1 ? requestAnimationFrame(step) : 0;
      this.#look(between(start, centre, share), startZoom * (zoom / startZoom) ** share, time < 1);
    };
    step();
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

  /** @type {(centre: Point, zoom: number) => Point} */
  #keptOnSheet(centre, zoom) {
    const [x, y] = this.#extent().map((side, axis) => {
      const half = Math.min((side / 2 - BORDER) / (zoom * this.wholeScale), this.#sheet[axis] / 2);
      return clamp(centre[axis], half, this.#sheet[axis] - half);
    });
    return [x, y];
  }

  /** @type {(centre: Point, zoom: number, isPassing?: boolean) => void} */
  #look(centre, zoom, isPassing = false) {
    this.#zoom = zoom;
    this.#centre = this.#keptOnSheet(centre, zoom);
    this.#moved(isPassing);
  }
}
