/** @import { Camera } from "./camera.js" */
/** @import { Point } from "./geometry.js" */

import { between, distance } from "./geometry.js";

/**
 * A pointer that stays within this many pixels has tapped.
 * @param {boolean} isFinger
 */
export const slop = (isFinger) => (isFinger ? 16 : 10);

/** A finger that has been down for this long is resting, and gives way to another. */
const REST_MS = 500;

/** A tap this soon after one that made a move, and this near it, is the same tap again. */
const ECHO_MS = 1000;
const ECHO_PIXELS = 40;

/** A touch wider than this many pixels is a palm. */
const PALM = 80;

/**
 * Screens differ in how wide they say a finger is, so a smaller palm is known only beside one.
 * @type {(width: number, other: number) => boolean}
 */
const isPalmBeside = (width, other) => width > PALM / 2 && width > 2 * other;

/** A touch on bare paper that has gone no further than this many pixels may be a hand that has slid. */
const SMEAR = 60;

/** One finger of a pinch may go this many times as far as the other. */
const PINCH_LEAD = 4;

/**
 * @typedef {object} Grip something that one pointer holds: a stroke, or the ghost of a spot
 * @property {(at: Point) => void} move
 * @property {(at: Point) => void} release
 * @property {() => void} drop
 * @property {boolean} [carriesOver] whether the touch begins again, from its start, in the next view
 * @property {boolean} [outlasts] whether it goes on as it is in the next view
 * @property {boolean} [isLoose] whether it holds nothing in particular, and so is a tap or half a pinch until it is firm
 * @property {() => boolean} isFirm whether it is under way, so that no other finger may take it
 */

/**
 * @typedef {object} Hands
 * @property {(at: Point, isFinger: boolean) => Grip | null} grip
 * @property {(at: Point, isFinger: boolean) => void} tap on the bare sheet
 */

/** Sorts mouse, pen and fingers into one grip, pans and pinches. Points are in pixels on the board. */
export class Gestures {
  #root;
  #camera;
  #hands;
  /** @type {Map<number, { start: Point, at: Point, time: number, width: number, isSpent: boolean, cameLate: boolean, hasMoved: boolean }>} */
  #pointers = new Map();
  /** @type {{ id: number, grip: Grip, isFinger: boolean, trail: Point[], span: number } | null} */
  #held = null;
  /** @type {{ at: Point, time: number } | null} The pointer that is being lifted just now. */
  #lifting = null;
  /** @type {{ at: Point, time: number } | null} */
  #planted = null;

  /**
   * @param {HTMLElement} root
   * @param {Camera} camera
   * @param {Hands} hands
   */
  constructor(root, camera, hands) {
    this.#root = root;
    this.#camera = camera;
    this.#hands = hands;
    root.addEventListener("pointerdown", (event) => this.#down(event));
    root.addEventListener("pointermove", (event) => this.#move(event));
    root.addEventListener("pointerup", (event) => this.#up(event));
    for (const type of /** @type {const} */ (["pointercancel", "lostpointercapture"])) {
      root.addEventListener(type, (event) => this.#forget(event.pointerId));
    }
    root.addEventListener("contextmenu", (event) => event.preventDefault());
    root.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
  }

  get isHolding() {
    return this.#held !== null && (!this.#held.grip.isLoose || this.#held.grip.isFirm());
  }

  /** If the pointer that is being lifted has made a move, the second half of a double tap must not begin the next. */
  expectEcho() {
    this.#planted = this.#lifting;
  }

  /** Hands a touch that carries over to the view now on show, and lets go of any other. */
  renew() {
    const held = this.#held;
    if (held?.grip.outlasts && held.grip.isFirm()) return;
    this.drop();
    const grip = held?.grip.carriesOver ? this.#hands.grip(held.trail[0], held.isFinger) : null;
    if (!held || !grip) return;
    this.#held = { ...held, grip };
    for (const point of held.trail.slice(1)) grip.move(point);
  }

  /** Lets go of whatever is held. The pointers that are still down can then only pan and pinch. */
  drop() {
    const held = this.#held;
    this.#held = null;
    for (const pointer of this.#pointers.values()) pointer.isSpent = true;
    held?.grip.drop();
  }

  /** @type {(event: MouseEvent, board?: DOMRect) => Point} */
  #place(event, { left, top } = this.#root.getBoundingClientRect()) {
    return [event.clientX - left, event.clientY - top];
  }

  /** @param {PointerEvent} event */
  #down(event) {
    const [at, id, isFinger] = [this.#place(event), event.pointerId, event.pointerType === "touch"];
    const width = isFinger ? Math.max(event.width, event.height) : 1;
    if (width > PALM || [...this.#pointers.values()].some((other) => isPalmBeside(width, other.width)))
      return;
    for (const [palm, other] of this.#pointers) if (isPalmBeside(other.width, width)) this.#forget(palm);
    const held = this.#held;
    const areResting = [...this.#pointers.values()].every(({ time }) => event.timeStamp - time > REST_MS);
    const isSmear = held?.grip.isLoose && held.span < SMEAR;
    const givesWay = held && (held.grip.isFirm() ? isSmear && areResting : held.grip.isLoose || areResting);
    if (givesWay || (!isFinger && held?.isFinger)) this.drop();
    this.#root.setPointerCapture(id);
    for (const other of this.#pointers.values()) [other.start, other.isSpent] = [other.at, true];
    this.#pointers.set(id, {
      start: at,
      at,
      time: event.timeStamp,
      width,
      isSpent: event.button !== 0 || this.#held !== null,
      cameLate: this.#held?.grip.isFirm() ?? false,
      hasMoved: false,
    });
    const isTaken = this.#held !== null && !isSmear;
    const grip = isTaken || event.button !== 0 ? null : this.#hands.grip(at, isFinger);
    if (!grip || (grip.isLoose && (this.#held || !areResting))) return;
    if (this.#held) this.drop();
    this.#held = { id, grip, isFinger, trail: [at], span: 0 };
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const pointer = this.#pointers.get(event.pointerId);
    if (!pointer) return;
    const board = this.#root.getBoundingClientRect();
    const [before, at, held] = [pointer.at, this.#place(event, board), this.#held];
    pointer.at = at;
    pointer.hasMoved ||= distance(pointer.start, at) > slop(event.pointerType === "touch");
    if (held?.id === event.pointerId) {
      held.span = Math.max(held.span, distance(held.trail[0], at));
      const samples = event.getCoalescedEvents?.() ?? [];
      for (const point of (samples.length > 0 ? samples : [event]).map((sample) =>
        this.#place(sample, board),
      )) {
        if (held.grip.carriesOver) held.trail.push(point);
        held.grip.move(point);
      }
      return;
    }
    if (held) {
      // A second finger that moves along with the first makes a pinch. One that rests, or comes late, is ignored.
      const wasResting = (this.#pointers.get(held.id)?.time ?? 0) - pointer.time > REST_MS;
      const gone = distance(pointer.start, at);
      const isLate = held.grip.isFirm() && (pointer.cameLate || held.span > PINCH_LEAD * gone);
      if (!held.isFinger || isLate || wasResting || gone <= slop(true)) return;
      this.drop();
    }
    const other = [...this.#pointers.values()].find((other) => other !== pointer);
    if (other) {
      const factor = distance(at, other.at) / Math.max(distance(before, other.at), 1);
      this.#camera.drag(between(before, other.at, 0.5), between(at, other.at, 0.5), factor);
      pointer.isSpent ||= pointer.hasMoved;
    } else if (pointer.hasMoved) {
      this.#camera.drag(before, at, 1);
    }
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const [pointer, held, at] = [this.#pointers.get(event.pointerId), this.#held, this.#place(event)];
    this.#pointers.delete(event.pointerId);
    if (!pointer) return;
    const [grip, planted] = [held?.id === event.pointerId ? held.grip : null, this.#planted];
    const isEcho =
      planted &&
      !pointer.hasMoved &&
      event.timeStamp - planted.time < ECHO_MS &&
      distance(planted.at, at) < ECHO_PIXELS;
    const isFinger = event.pointerType === "touch";
    const hasRested = isFinger && grip?.isLoose && event.timeStamp - pointer.time > 2 * REST_MS;
    if (grip) this.#held = null;
    if (!isEcho) this.#planted = null;
    this.#lifting = { at, time: event.timeStamp };
    if (isEcho) grip?.drop();
    else if (grip && (!grip.isLoose || grip.isFirm())) grip.release(at);
    else if (!pointer.isSpent && !pointer.hasMoved && !this.#held && !hasRested)
      this.#hands.tap(at, isFinger);
    this.#lifting = null;
  }

  /** @param {number} id */
  #forget(id) {
    this.#pointers.delete(id);
    if (this.#held?.id === id) this.drop();
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    event.preventDefault();
    if (this.#held) return;
    // A pinch on a touchpad comes as a wheel with the control key, in much smaller steps.
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    const at = this.#place(event);
    this.#camera.drag(at, at, Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.002)));
  }
}
