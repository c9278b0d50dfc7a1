/** @import { LandView, Motion, View } from "messages" */
/** @import { Point } from "./geometry.js" */
/** @import { TurnListener } from "./turn.js" */

import { say } from "../words.js";
import { Camera } from "./camera.js";
import { follow, showLine } from "./follow.js";
import { Gestures } from "./gestures.js";
import { ARROWS, Cursor } from "./keys.js";
import { Projector } from "./motion.js";
import { MAX_POINTS } from "./pen.js";
import { Scene } from "./scene.js";
import { Turn } from "./turn.js";

/** A board whose short side has fewer pixels than this follows the action. */
const SMALL = 560;

/** @typedef {TurnListener & { shown(view: View): void, zoomed(isZoomed: boolean): void }} BoardListener */

/** The sheet and all that happens on it. It knows no rules: each view says which spots reach which. */
export class Board {
  #root;
  #listener;
  #camera = new Camera(() => this.#cameraMoved());
  #scene;
  #projector;
  #gestures;
  #cursor;
  /** @type {View | null} */
  #view = null;
  /** @type {Turn | null} */
  #turn = null;
  /** The board changed size in mid-stroke, and the view waits for the stroke to end. */
  #needsFit = false;
  /** @type {Point[]} */
  #othersPen = [];

  /**
   * @param {SVGSVGElement} root
   * @param {BoardListener} listener
   */
  constructor(root, listener) {
    this.#root = root;
    this.#listener = listener;
    this.#scene = new Scene(root, this.#camera);
    this.#cursor = new Cursor(this.#scene, this.#camera);
    this.#projector = new Projector(this.#scene, (view) => this.#arrive(view));
    this.#gestures = new Gestures(root, this.#camera, {
      grip: (at, isFinger) => {
        this.#projector.skip();
        this.#camera.halt();
        this.#showBusy();
        return this.#turn?.grip(at, isFinger) ?? null;
      },
      tap: (at, isFinger) => this.#turn?.tap(at, isFinger),
      swipe: (at) => this.#turn?.swipe(at),
    });
    new ResizeObserver(() => this.#fit()).observe(root);
    // Paper has another size than the screen, and no script runs once it is known.
    addEventListener("beforeprint", () => {
      this.#camera.showWholeSheet(true);
      const [a, b] = [this.#camera.toScreen([0, 0]), this.#camera.toScreen(this.#view?.sheet ?? [1, 1])];
      const [x, y] = [0, 1].map((axis) => Math.min(a[axis], b[axis]) - 2);
      root.setAttribute("viewBox", `${x} ${y} ${Math.abs(a[0] - b[0]) + 4} ${Math.abs(a[1] - b[1]) + 4}`);
    });
    addEventListener("afterprint", () => {
      root.removeAttribute("viewBox");
      this.#fit();
    });
    root.addEventListener("lostpointercapture", () => this.#needsFit && this.#fit());
    // A pointer must not take the focus to a spot, or the keyboard's ring would show later.
    root.addEventListener("mousedown", (event) => {
      event.preventDefault();
      if (document.activeElement instanceof HTMLElement || document.activeElement instanceof SVGElement)
        document.activeElement.blur();
    });
    // A screen reader presses a spot with a click that no pointer made.
    root.addEventListener("click", (event) => {
      const spot = this.#scene.spotElements.findIndex((element) => event.composedPath().includes(element));
      if (event.detail === 0 && spot >= 0) this.#turn?.choose(spot);
    });
  }

  /** Width over height of the space that a new sheet can have. */
  aspect() {
    const [width, height] = this.#size().map((side) => Math.max(side - 12, 1));
    return width / height;
  }

  /** @type {(view: View, motion: Motion) => void} */
  show(view, motion) {
    const line = motion.traced ? view.lines.at(-1) : undefined;
    if (line && !line.path.every((point) => this.#camera.sees(point))) this.#camera.showWholeSheet();
    if (!this.#goesOn(view)) this.#scene.showPen("", "");
    this.#projector.play(view, motion);
    // A player who is already drawing cannot wait for the picture to settle.
    if (this.#gestures.isHolding) this.#projector.skip();
    this.#showBusy();
  }

  /** @type {(message: string, at: Point | null) => void} */
  refuse(message, at) {
    this.stopWaiting();
    if (at && this.#turn?.keepsPen(at))
      return this.#listener.refused(say("board.carry_on", { refusal: message }));
    this.#scene.refusePen();
    this.#scene.mark(at);
    this.#listener.refused(message);
  }

  /**
   * Shows more of a line that someone else is drawing.
   * @type {(points: Point[], isNew: boolean) => void}
   */
  showOthersPen(points, isNew) {
    this.#othersPen = [...(isNew ? [] : this.#othersPen.slice(-MAX_POINTS)), ...points];
    this.#scene.showPen(this.#othersPen.length > 0 ? `M${this.#othersPen.join("L")}` : "", "");
  }

  /** @param {LandView[]} lands */
  showLands(lands) {
    this.#scene.showLands(lands);
  }

  /** The answer to the last command will be late. A line that it sent stays meanwhile. */
  stopWaiting() {
    if (this.#turn) this.#turn.isWaiting = false;
  }

  /** The last command has failed. */
  interrupt() {
    this.stopWaiting();
    if (!this.#gestures.isHolding) this.#scene.showPen("", "");
  }

  confirm() {
    this.#turn?.confirm();
  }

  cancel() {
    this.#gestures.drop();
    this.#turn?.cancel();
  }

  showWholeSheet() {
    this.#camera.showWholeSheet();
  }

  /**
   * Acts on a key, and says whether it was the board's.
   * @param {KeyboardEvent} event
   */
  press(event) {
    const isOnButton = event.target instanceof HTMLButtonElement;
    if (["Tab", "Shift"].includes(event.key) || (isOnButton && ["Enter", " "].includes(event.key)))
      return false;
    this.#projector.skip();
    const [view, turn, spot] = [this.#view, this.#turn, this.#cursor.focused];
    if (!view || !turn) return false;
    if (view.to_place > 0 && event.key in ARROWS) {
      if (isOnButton) event.target.blur();
      turn.steer(ARROWS[event.key]);
      return true;
    }
    if (this.#cursor.press(event, view)) return true;

    const [width, height] = this.#size();
    /** @param {number} factor */
    const zoom = (factor) => this.#camera.drag([width / 2, height / 2], [width / 2, height / 2], factor);
    const choose = () => spot !== null && turn.choose(spot);
    /** @type {Record<string, () => unknown>} */
    const actions = {
      enter: () => (view.proposal || view.to_place > 0 ? turn.confirm() : choose()),
      h: () => this.#listener.send({ type: view.hint?.ink ? "take_hint" : "hint" }),
      " ": choose,
      escape: () => this.cancel(),
      s: () => turn.otherSide(),
      "[": () => turn.nudge(-1),
      "]": () => turn.nudge(1),
      "+": () => zoom(1.4),
      "=": () => zoom(1.4),
      "-": () => zoom(1 / 1.4),
    };
    const action = actions[event.key.toLowerCase()];
    action?.();
    return action !== undefined;
  }

  /**
   * Whether the view leaves the turn as it is, as when a friend sits down. What a hand has begun then goes on.
   * @param {View} view
   */
  #goesOn(view) {
    /** @param {View} view */
    const turn = ({ stamp, can_draw, to_place, proposal, hint, spots }) =>
      JSON.stringify([stamp, can_draw, to_place, proposal, spots, this.#gestures.isHolding || hint]);
    return this.#view !== null && turn(view) === turn(this.#view);
  }

  /** @param {View} view */
  #arrive(view) {
    const [before, goesOn] = [this.#view, this.#goesOn(view)];
    const ghost = goesOn || (view.to_place > 0 && before?.to_place) ? this.#scene.ghost : null;
    this.#view = view;
    this.#scene.show(view);
    if (ghost) this.#scene.placeGhost(ghost);
    this.#cursor.show(view);
    if (view.game !== before?.game || String(view.sheet) !== String(before.sheet)) {
      this.#fit();
      this.#camera.showWholeSheet(true);
    }
    this.#listener.shown(view);
    this.#root.classList.toggle("numbered", view.numbered);
    if (goesOn) {
      this.stopWaiting();
      return this.#showBusy();
    }
    this.#turn = new Turn(view, this.#scene, this.#camera, this.#listener);
    this.#root.setAttribute("class", `p${view.mover}${view.numbered ? " numbered" : ""}`);
    this.#root.classList.toggle("can-draw", this.#turn.canDraw || view.to_place > 0);

    this.#gestures.renew();
    if (!this.#gestures.isHolding) this.#frame(view, before);
    this.#showBusy();
  }

  /**
   * Moves the camera to what the player needs to see.
   * @type {(view: View, before: View | null) => void}
   */
  #frame(view, before) {
    const isSmall = Math.min(...this.#size()) < SMALL || matchMedia("(pointer: coarse)").matches;
    if (view.proposal?.listed) {
      if (!view.proposal.path.every((point) => this.#camera.sees(point))) this.#camera.showWholeSheet();
    } else if (view.proposal?.picked) showLine(this.#camera, view.proposal.path);
    else if (view.hint?.ink) showLine(this.#camera, view.hint.path);
    else if (view.result && !before?.result) this.#camera.showWholeSheet();
    else if (
      isSmall &&
      !view.review &&
      (before ? view.game === before.game : !view.exercise) &&
      view.lines.length !== before?.lines.length &&
      !view.thinking
    )
      follow(this.#camera, view);
  }

  /** @returns {Point} */
  #size() {
    const { width, height } = this.#root.getBoundingClientRect();
    return [width, height];
  }

  #fit() {
    this.#needsFit = this.#gestures.isHolding;
    if (!this.#view || this.#needsFit || this.#root.hasAttribute("viewBox") || Math.min(...this.#size()) < 20)
      return;
    this.#camera.fit(this.#view.sheet, this.#size());
    if (!this.#projector.isPlaying) this.#scene.describeSpots(this.#view);
  }

  #cameraMoved() {
    this.#scene.project();
    this.#listener.zoomed(this.#camera.isZoomed);
    this.#showBusy();
  }

  #showBusy() {
    this.#root.ariaBusy = String(this.#projector.isPlaying || this.#camera.isGliding);
  }
}
