/** @import { Camera } from "./camera.js" */
/** @import { Point } from "./geometry.js" */
/** @import { Sketch } from "./sketch.js" */

/** The camera has come to rest when it has been still for this long. A wheel has no other end. */
const REST_MS = 200;

/** A picture that shrinks brings more and more of its pixels into sight. Below this size, a sketch stands in for it. */
const LEAST_SIZE = 0.6;

/**
 * Slides and scales the board as it was last painted, while the camera is on the move. The browser does that with no
 * painting, for which a crowded picture needs the time of many frames.
 */
export class Lens {
  #root;
  #camera;
  #sketch;
  #rested;
  /** @type {{ corner: Point, scale: number }} Where the camera had the sheet when the board was painted. */
  #painted = { corner: [0, 0], scale: 1 };
  #isInUse = false;
  #frame = 0;
  #timer = 0;

  /**
   * @param {SVGSVGElement} root
   * @param {Camera} camera
   * @param {Sketch} sketch
   * @param {() => void} rested It is time to paint the board again.
   */
  constructor(root, camera, sketch, rested) {
    this.#root = root;
    this.#camera = camera;
    this.#sketch = sketch;
    this.#rested = rested;
  }

  get isInUse() {
    return this.#isInUse;
  }

  /** Follows the camera. */
  follow() {
    const size = this.#camera.scale / this.#painted.scale;
    const [x, y] = this.#camera.toScreen([0, 0]).map((at, axis) => at - size * this.#painted.corner[axis]);
    const isSketched = size < LEAST_SIZE || this.#sketch.isShown;
    if (isSketched) this.#sketch.show();
    // Any other way of hiding the board would have it painted again.
    this.#root.style.transform = isSketched ? "translate(1e6px)" : `matrix(${[size, 0, 0, size, x, y]})`;
    this.#awaitRest();
  }

  /** A slow frame holds input back, and must not pass for a rest. So the wait begins once this move has been shown. */
  #awaitRest() {
    const rest = () => {
      this.#isInUse = false;
      this.#rested();
    };
    const wait = () => {
      this.#timer = setTimeout(rest, REST_MS);
    };
    this.#isInUse = true;
    clearTimeout(this.#timer);
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => {
      this.#frame = requestAnimationFrame(wait);
    });
  }

  /** The board is being painted as the camera now sees it. */
  clear() {
    this.#painted = { corner: this.#camera.toScreen([0, 0]), scale: this.#camera.scale };
    this.#root.style.transform = "";
    this.#sketch.hide();
  }

  /**
   * Where on the board to paint what is to show at this place on the screen.
   * @type {(screen: Point) => Point}
   */
  toBoard(screen) {
    const [{ corner, scale }, [x, y]] = [this.#painted, this.#camera.toScreen([0, 0])];
    const size = this.#camera.scale / scale;
    return [corner[0] + (screen[0] - x) / size, corner[1] + (screen[1] - y) / size];
  }
}
