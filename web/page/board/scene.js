/** @import { FaceView, Frame, LandView, View } from "messages" */
/** @import { Camera } from "./camera.js" */
/** @import { Point } from "./geometry.js" */
/** @import { Lens } from "./lens.js" */
/** @import { Player } from "./signs.js" */

import { draw, keepChildren, set } from "../dom.js";
import { showArms } from "./arms.js";
import { Bloom } from "./bloom.js";
import { clamp, distance } from "./geometry.js";
import { drawLands } from "./lands.js";
import { Sign } from "./signs.js";
import { describeSpot, drawSpot, showLives, sprout } from "./spots.js";
import { frameOf, Washes } from "./washes.js";
import { NIB, WetInk } from "./wet-ink.js";

/** A picture with more spots than this is too slow to paint in every frame. */
const CROWD = 40;

/** In pixels. Spots that are held at this size are larger than the room between them. */
const LEAST_RADIUS = 3;

/** The SVG of the board. Lines are in the sheet's units; spots and marks are in pixels. */
export class Scene {
  #root;
  #camera;
  #lens;
  #world;
  #sheet;
  #washes;
  /** @type {FaceView[]} They stay those of the last view until a new line is whole. */
  #faces = [];
  #given = 0;
  #bloom;
  #regions;
  #lands;
  #labels;
  /** @type {LandView[]} */
  #shownLands = [];
  #shutIn;
  #latest;
  #lines;
  #arms;
  #hint;
  #proposal;
  #pen;
  #scribble;
  #nibs;
  #wetInk;
  #tip;
  #sign;
  #spots;
  #ghost;
  #mark;
  #spotRadius = 1;
  /** @type {{ spots: Point[], ghost: Point | null, mark: Point | null, sign: Point | null }} */
  #places = { spots: [], ghost: null, mark: null, sign: null };

  /**
   * @param {SVGSVGElement} root
   * @param {Camera} camera
   * @param {Lens} lens
   */
  constructor(root, camera, lens) {
    this.#root = root;
    this.#camera = camera;
    this.#lens = lens;
    this.#world = draw(root, "g", { class: "world", "aria-hidden": "true" });
    this.#sheet = draw(this.#world, "rect", { id: "sheet", class: "sheet" });
    draw(draw(this.#world, "clipPath", { id: "on-sheet" }), "use", { href: "#sheet" });
    this.#washes = new Washes(this.#world);
    const tips = draw(this.#world, "g");
    this.#bloom = new Bloom(this.#world, tips);
    this.#regions = draw(this.#world, "g", { class: "regions" });
    this.#lands = draw(this.#world, "g");
    this.#shutIn = draw(this.#world, "path", { class: "shut-in" });
    this.#latest = draw(this.#world, "path");
    this.#lines = draw(this.#world, "g", { id: "ink-lines", class: "lines" });
    this.#arms = draw(this.#world, "g", { class: "arms" });
    this.#world.append(tips);
    this.#hint = draw(this.#world, "path", { class: "hint" });
    this.#proposal = draw(this.#world, "path", { id: "ink-proposal", class: "proposal" });
    this.#pen = draw(this.#world, "path", { id: "ink-pen", class: "pen" });
    this.#scribble = draw(this.#world, "path", { id: "ink-scribble", class: "scribble" });
    // A second stroke beside the first makes a line swell and thin with its direction, as a nib does.
    this.#nibs = draw(this.#world, "g", { class: "nibs" });
    for (const id of ["lines", "proposal", "pen", "scribble"])
      draw(this.#nibs, "use", { href: `#ink-${id}` });
    this.#wetInk = new WetInk(root, camera, this.#nibs);
    this.#spots = draw(root, "g", { class: "spots" });
    this.#labels = draw(root, "g", { class: "land-labels", "aria-hidden": "true" });
    this.#ghost = draw(root, "g", { class: "ghost" });
    draw(this.#ghost, "circle", { class: "halo", r: 21 });
    draw(this.#ghost, "circle", { r: 10 });
    draw(this.#ghost, "path", { d: "M-4.5 0h9M0-4.5v9" });
    this.#mark = draw(root, "g", { class: "mark" });
    draw(this.#mark, "circle", { r: 19 });
    draw(this.#mark, "path", { d: "M-6-6 6 6M6-6-6 6" });
    this.#tip = draw(root, "g", { class: "pencil-tip", display: "none" });
    draw(this.#tip, "path", { d: "M3-11 25-41l10 7-22 30z" });
    draw(this.#tip, "path", { class: "wood", d: "M0 0 3-11l10 7z" });
    this.#sign = new Sign(root);
    this.#placeMarks();
  }

  /** The radius of a spot on the screen. */
  get radius() {
    return clamp(
      1.25 * this.#spotRadius * this.#camera.scale,
      LEAST_RADIUS,
      clamp(Math.min(...this.#camera.screen) / 48, 13, 20),
    );
  }

  get isCrowded() {
    return this.#places.spots.length > CROWD;
  }

  get spotElements() {
    return /** @type {SVGGElement[]} */ ([...this.#spots.children]);
  }

  get ghost() {
    return this.#places.ghost;
  }

  /** @param {View} view */
  show(view) {
    const { proposal, lines } = view;
    this.#spotRadius = view.spot_radius;
    set(this.#sheet, { width: view.sheet[0], height: view.sheet[1] });
    this.#faces = view.faces;
    this.#draw(frameOf(view), view);
    this.#bloom.show(view, this.spotElements, this.isCrowded);
    for (const region of view.regions) draw(this.#regions, "path", { d: region });
    const last = view.result || lines.at(-1)?.player === null ? undefined : lines.at(-1);
    set(this.#latest, { d: last?.ink ?? "", class: `latest p${last?.player}` });
    set(this.#proposal, {
      d: proposal?.ink ?? "",
      "stroke-opacity": proposal?.picked && !proposal.listed ? 0.65 : 1,
    });
    set(this.#hint, { d: view.hint?.ink ?? "" });
    set(this.#shutIn, { d: proposal?.shading ?? "" });
    this.#proposal.classList.toggle("listed", proposal?.listed ?? false);
    this.placeGhost(proposal && !proposal.listed ? proposal.ghost : null);
    this.describeSpots(view);
  }

  /** @param {LandView[]} lands */
  showLands(lands) {
    if (lands.length === 0 && this.#shownLands.length === 0) return;
    this.#shownLands = lands;
    drawLands(this.#lands, this.#labels, lands);
    this.#placeMarks();
  }

  /** @param {View} view */
  describeSpots({ spots, given, lines }) {
    const neighbours = spots.map(() => /** @type {Point[]} */ ([]));
    const indices = new Map(spots.map((spot, index) => [String(spot.at), index]));
    for (const { path } of [...given, ...lines]) {
      path.forEach((point, place) => {
        const [index, [x, y]] = [indices.get(String(point)), this.#camera.toScreen(point)];
        if (index === undefined) return;
        for (const next of [path[place - 1], path[place + 1]]
          .filter(Boolean)
          .map((p) => this.#camera.toScreen(p))) {
          neighbours[index].push([next[0] - x, next[1] - y]);
        }
      });
    }
    const places = spots.map((spot) => this.#camera.toScreen(spot.at));
    /** @type {Point[]} */
    const taken = [...places];
    for (const [index, element] of this.spotElements.slice(0, spots.length).entries()) {
      const [x, y] = places[index];
      const near = taken.filter(
        (other) => other !== places[index] && distance(other, [x, y]) < 2 * this.radius + 20,
      );
      const [dx, dy] = describeSpot(element, index, spots[index], {
        lines: neighbours[index],
        others: [...near, ...spots[index].arms.map((tip) => this.#camera.toScreen(tip))].map((other) => [
          other[0] - x,
          other[1] - y,
        ]),
      });
      taken.push([x + dx * (this.radius + 8), y + dy * (this.radius + 8)]);
    }
  }

  /**
   * Shows one frame of the motion that leads to `view`.
   * @param {Frame} frame
   * @param {View} view
   */
  showFrame(frame, view) {
    this.#bloom.clear();
    this.#draw(frame, view);
  }

  /** @type {(frame: Frame, view: View) => void} */
  #draw(frame, view) {
    const paths = keepChildren(this.#lines, frame.ink.length, () => draw(this.#lines, "path"));
    const lines = [...view.given, ...view.lines];
    this.#given = view.given.length;
    frame.ink.forEach((d, index) => {
      if (d !== null) set(paths[index], { d, class: `p${lines[index].player}`, "stroke-dasharray": "none" });
    });
    keepChildren(this.#spots, frame.spots.length, () => {
      const { lives, arms } = view.spots[this.#spots.children.length];
      showLives(drawSpot(this.#spots), lives - arms.length);
    });
    showArms(this.#arms, frame.spots, frame.arms);
    this.#places.spots = frame.spots;
    this.#places.ghost = null;
    this.#root.classList.toggle("crowded", this.isCrowded);
    this.#wash();
    this.#regions.replaceChildren();
    this.showLands([]);
    for (const path of [this.#latest, this.#hint, this.#proposal, this.#shutIn]) set(path, { d: "" });
    this.project();
  }

  #wash() {
    const inks = [...this.#lines.children].map((path) => path.getAttribute("d") ?? "");
    this.#washes.show(this.#faces, inks, this.#given, this.#places.spots);
  }

  /**
   * Shows only the first `share` of the newest line, and its spot once the line is whole.
   * @param {number} share
   */
  trace(share) {
    const [line, spot] = [this.#lines.lastElementChild, this.#spots.lastElementChild];
    if (line) set(line, { pathLength: 1, "stroke-dasharray": share < 1 ? `${share} 2` : "none" });
    for (const part of [spot, this.#arms.lastElementChild])
      if (part) set(part, { visibility: share < 1 ? "hidden" : "visible" });
    const tip =
      line instanceof SVGPathElement && share < 1 && line.getPointAtLength(share * line.getTotalLength());
    set(this.#tip, { class: `pencil-tip ${line?.getAttribute("class")}` });
    this.#put(this.#tip, tip ? [tip.x, tip.y] : null, 1);
  }

  /**
   * The newest line is whole, and the position is now that of `view`.
   * @param {View} view
   */
  sprout(view) {
    this.#faces = view.faces;
    this.#wash();
    this.describeSpots(view);
    if (this.#spots.lastElementChild) sprout(this.#spots.lastElementChild);
  }

  /** Follows the camera. */
  project() {
    const [scale, radius] = [this.#camera.scale, this.radius];
    const width = clamp(0.34 * radius, 1.3, 5.5) / scale;
    this.#lens.clear();
    this.#root.classList.toggle("distant", radius === LEAST_RADIUS);
    set(this.#world, { transform: this.#camera.transform });
    // What is set on a whole layer has all that is in it styled again.
    for (const part of [this.#lines, this.#arms, this.#proposal, this.#pen, this.#scribble])
      set(part, { "stroke-width": width });
    const [right, up] = this.#camera.toSheet([NIB * width * scale, -NIB * width * scale]);
    const [left, down] = this.#camera.toSheet([0, 0]);
    set(this.#nibs, { transform: `translate(${right - left} ${up - down})` });
    this.#wetInk.project(width * scale);
    set(this.#latest, { "stroke-width": 3.2 * width });
    this.#arms.style.setProperty("--bud", `${2.1 * width}px`);
    set(this.#hint, { "stroke-width": 1.5 * width, "stroke-dasharray": `0 ${3.2 * width}` });
    set(this.#sheet, { rx: 12 / scale });
    const number = { "font-size": (10 * clamp(1.2 * radius, 9, 15)) / radius };
    for (const [index, element] of this.spotElements.entries()) {
      this.#put(element, this.#places.spots[index], radius / 10);
      if (element.lastElementChild) set(element.lastElementChild, number);
    }
    this.#placeMarks();
  }

  /**
   * Gives exactly these spots a class.
   * @param {string} name
   * @param {number[]} spots
   */
  flag(name, spots) {
    for (const [index, element] of this.spotElements.entries())
      element.classList.toggle(name, spots.includes(index));
  }

  /**
   * The ink under the pointer. What has been lifted stays beside it.
   * @type {(points: Point[], state: "" | "wrong") => void}
   */
  followPen(points, state) {
    this.#wetInk.show(points, set(this.#pen, { class: `pen ${state}` }));
  }

  /**
   * A stroke that has been lifted, or that someone else is drawing.
   * @type {(points: Point[], state?: "" | "wrong") => void}
   */
  showPen(points, state = "") {
    this.#wetInk.wipe(set(this.#pen, { d: pathData(points), class: `pen ${state}` }));
  }

  refusePen() {
    set(this.#pen, { class: "pen wrong refused" });
  }

  /** @param {Point[]} points */
  followScribble(points) {
    this.#wetInk.show(points, set(this.#scribble, { d: "", class: "scribble" }));
  }

  /** @param {Point[]} points */
  fadeScribble(points) {
    this.#wetInk.wipe(set(this.#scribble, { d: pathData(points), class: "scribble refused" }));
  }

  wipeScribble() {
    this.fadeScribble([]);
  }

  /**
   * Puts up the sign for a refusal. The next mark takes it down.
   * @type {(code: string, at: Point | null, player?: Player) => void}
   */
  showSign(code, at, player) {
    this.#places.sign = at;
    this.#sign.show(code, player);
    this.#placeMarks();
  }

  /** @param {Point | null} at */
  placeGhost(at) {
    this.#places.ghost = at;
    this.#placeMarks();
  }

  /**
   * Marks the place where something is wrong.
   * @param {Point | null} at
   */
  mark(at) {
    this.#places.mark = at;
    this.#sign.clear();
    this.#mark.classList.toggle(
      "on-spot",
      at !== null && this.#places.spots.some((spot) => distance(spot, at) < 1),
    );
    this.#placeMarks();
  }

  #placeMarks() {
    this.#put(this.#ghost, this.#places.ghost, Math.max(this.radius, 9) / 10);
    this.#put(this.#mark, this.#places.mark, 1);
    const [{ sign }, { screen }] = [this.#places, this.#camera];
    this.#sign.place(sign ? this.#camera.toScreen(sign) : [screen[0] / 2, screen[1]], screen);
    for (const [index, { label }] of this.#shownLands.entries())
      this.#put(this.#labels.children[index], label, clamp(this.radius / 9, 0.7, 1.15));
  }

  /** @type {(element: Element, at: Point | null, size: number) => void} */
  #put(element, at, size) {
    const place = at && this.#lens.toBoard(this.#camera.toScreen(at)).map((value) => value.toFixed(2));
    set(
      element,
      place ? { display: "inline", transform: `translate(${place}) scale(${size})` } : { display: "none" },
    );
  }
}

/** @param {Point[]} points */
const pathData = (points) => (points.length > 0 ? `M${points.join("L")}` : "");
