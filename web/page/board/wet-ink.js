/** @import { Camera } from "./camera.js" */
/** @import { Point } from "./geometry.js" */

import { make } from "../dom.js";

/** How far the nib's second stroke lies from its first, up and to the right, in line widths. */
export const NIB = 0.42;

/**
 * The stroke under a finger, on a canvas over the board. Any change to the board has all of it painted again,
 * which a slow tablet cannot do in every frame.
 */
export class WetInk {
  #canvas = make("canvas", "wet-ink");
  #context = /** @type {CanvasRenderingContext2D} */ (this.#canvas.getContext("2d"));
  #camera;
  #nibs;
  /** @type {{ points: Point[], dry: SVGPathElement, look: string } | null} */
  #stroke = null;
  #drawn = 0;
  #width = 1;
  #shifts = [0];

  /**
   * @param {SVGSVGElement} root
   * @param {Camera} camera
   * @param {SVGElement} nibs which is hidden in the plain style
   */
  constructor(root, camera, nibs) {
    this.#camera = camera;
    this.#nibs = nibs;
    this.#canvas.hidden = true;
    this.#canvas.ariaHidden = "true";
    root.after(this.#canvas);
  }

  /**
   * @param {Point[]} points If it is the same list as before, only what has been added is drawn.
   * @param {SVGPathElement} dry the path that will take over, and whose colour it has
   */
  show(points, dry) {
    const [before, look] = [this.#stroke, dry.classList.value];
    this.#stroke = { points, dry, look };
    if (before?.points !== points || before.look !== look) this.#begin(dry);
    this.#extend(points);
  }

  /** @param {SVGPathElement} dry which has taken over */
  wipe(dry) {
    if (this.#stroke?.dry !== dry) return;
    this.#stroke = null;
    this.#canvas.hidden = true;
  }

  /**
   * Follows the camera.
   * @param {number} width of a line, in pixels
   */
  project(width) {
    this.#width = width;
    if (!this.#stroke) return;
    this.#begin(this.#stroke.dry);
    this.#extend(this.#stroke.points);
  }

  /** @param {SVGPathElement} dry */
  #begin(dry) {
    const [canvas, context, { screen }] = [this.#canvas, this.#context, this.#camera];
    const [width, height] = screen.map((side) => Math.round(side * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    // The board may change size in mid-stroke, and the camera then waits.
    Object.assign(canvas.style, { width: `${screen[0]}px`, height: `${screen[1]}px` });
    context.setTransform(width / screen[0], 0, 0, height / screen[1], 0, 0);
    context.clearRect(0, 0, ...screen);
    const strokeStyle = getComputedStyle(dry).stroke;
    Object.assign(context, { strokeStyle, lineWidth: this.#width, lineCap: "round", lineJoin: "round" });
    const hasNib = getComputedStyle(this.#nibs).display !== "none";
    this.#shifts = hasNib ? [0, NIB * this.#width] : [0];
    this.#drawn = 0;
    canvas.hidden = false;
  }

  /** @param {Point[]} points */
  #extend(points) {
    if (points.length === this.#drawn) return;
    const fresh = points.slice(Math.max(this.#drawn - 1, 0)).map((point) => this.#camera.toScreen(point));
    for (const shift of this.#shifts) {
      this.#context.beginPath();
      for (const [x, y] of fresh) this.#context.lineTo(x + shift, y - shift);
      this.#context.stroke();
    }
    this.#drawn = points.length;
  }
}
