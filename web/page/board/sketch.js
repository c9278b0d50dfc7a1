/** @import { View } from "messages" */
/** @import { Camera } from "./camera.js" */

import { make } from "../dom.js";

/** In its own pixels, which are the screen's when the whole sheet shows. */
const SPOT_RADIUS = 3.5;

/** Only a line under one pixel wide is quick to draw, so each is drawn again beside itself. */
const LINE_SHIFTS = [0, 0.7];

/** A rough picture of the whole sheet, on a canvas: its colours, its lines and its live spots. */
export class Sketch {
  #canvas = make("canvas", "sketch");
  #root;
  #camera;
  #view;
  /** Its pixels to a unit of the sheet. */
  #scale = 1;

  /**
   * @param {SVGSVGElement} root
   * @param {Camera} camera
   * @param {() => View | null} view
   */
  constructor(root, camera, view) {
    this.#root = root;
    this.#camera = camera;
    this.#view = view;
    this.#canvas.ariaHidden = "true";
  }

  get isShown() {
    return this.#canvas.isConnected;
  }

  /** Shows it where the camera has the sheet. */
  show() {
    const view = this.#view();
    if (view && !this.isShown) this.#draw(view);
    this.#canvas.style.transform = `${this.#camera.transform} scale(${1 / this.#scale})`;
  }

  hide() {
    if (!this.isShown) return;
    this.#canvas.remove();
    this.#canvas.width = 0;
  }

  /** @param {View} view */
  #draw({ sheet, spots }) {
    const [canvas, scale] = [this.#canvas, this.#camera.wholeScale];
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    const outline = (/** @type {Element} */ path) => new Path2D(path.getAttribute("d") ?? "");
    this.#scale = scale;
    [canvas.width, canvas.height] = sheet.map((side) => Math.round(side * scale));
    this.#root.before(canvas);
    context.scale(scale, scale);
    for (const layer of this.#root.querySelectorAll(".washes, .floods, .regions")) {
      if (getComputedStyle(layer).display === "none") continue;
      for (const path of layer.querySelectorAll("path")) {
        const { fill, fillOpacity } = getComputedStyle(path);
        Object.assign(context, { fillStyle: fill, globalAlpha: Number(fillOpacity) });
        context.fill(outline(path), "evenodd");
      }
    }
    Object.assign(context, { globalAlpha: 1, lineWidth: 0.99 / scale });
    for (const path of this.#root.querySelectorAll(".lines path, .arms path")) {
      const line = outline(path);
      context.strokeStyle = getComputedStyle(path).stroke;
      for (const shift of LINE_SHIFTS) {
        context.setTransform(scale, 0, 0, scale, shift, -shift);
        context.stroke(line);
      }
    }
    context.fillStyle = getComputedStyle(canvas).color;
    for (const { at } of spots.filter((spot) => spot.lives > 0)) {
      context.beginPath();
      context.arc(at[0], at[1], SPOT_RADIUS / scale, 0, 2 * Math.PI);
      context.fill();
    }
  }
}
