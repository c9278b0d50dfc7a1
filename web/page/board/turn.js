/** @import { Command, View } from "messages" */
/** @import { Message } from "../words.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Point } from "./geometry.js" */
/** @import { Grip } from "./gestures.js" */
/** @import { Scene } from "./scene.js" */

import { sound } from "../sounds.js";
import { gapTo } from "./arms.js";
import { between, clamp, distance, nearestOn, round } from "./geometry.js";
import { slop } from "./gestures.js";
import { dotMeant, joinedUp, loopMeant } from "./intent.js";
import { Pen } from "./pen.js";
import { scribble } from "./scribble.js";

/** A line that begins within this many pixels of a dot, or ends within the second many, is joined up to it. */
const JOIN_START = 64;
const JOIN_END = 52;

/** The pixels across a loop that takes the place of one too small. */
const LOOP = 96;

/**
 * @typedef {object} TurnListener
 * @property {(command: Command) => void} send
 * @property {(spot: number | null) => void} picked
 * @property {(message: Message, at: Point | null) => void} refused
 * @property {(point: Point | null, isNew: boolean) => void} drew The next point of a stroke, or none if it is dropped.
 */

/** What touches and keys mean while one view is on show. Points are on the sheet, unless named `screen`. */
export class Turn {
  #view;
  #scene;
  #camera;
  #listener;
  /** @type {number | null} The first spot of a line that is being picked. */
  #picked = null;
  /** @type {{ pen: Pen, tip: Point, reach: number } | null} A stroke that was lifted short of a dot, and can go on. */
  #lifted = null;
  /** A command is on its way, and a second tap must not act on the old view. */
  isWaiting = false;

  /**
   * @param {View} view
   * @param {Scene} scene
   * @param {Camera} camera
   * @param {TurnListener} listener
   */
  constructor(view, scene, camera, listener) {
    this.#view = view;
    this.#scene = scene;
    this.#camera = camera;
    this.#listener = listener;
    this.#pick(null);
    scene.flag("choice", view.proposal?.choices ?? []);
    scene.flag("inside", view.proposal?.inside ?? []);
  }

  get canDraw() {
    return this.#view.can_draw && !this.#view.proposal;
  }

  /** The spots that a line can begin on. */
  get #openSpots() {
    const { spots } = this.#view;
    return [...spots.keys()].filter((spot) => spots[spot].reach.length > 0);
  }

  /** Whether nothing has been begun. */
  get isIdle() {
    return !this.isWaiting && this.#picked === null && this.#lifted === null;
  }

  /** @type {(screen: Point, isFinger: boolean) => boolean} */
  isOnSpot(screen, isFinger) {
    return this.#spotAt(this.#camera.toSheet(screen), this.#reach(isFinger)) !== null;
  }

  /**
   * What a touch takes hold of, on the player's own turn. Nothing, if it is to move the view.
   * @type {(screen: Point, isFinger: boolean) => Grip | null}
   */
  grip(screen, isFinger) {
    const [at, reach, { proposal }] = [this.#camera.toSheet(screen), this.#reach(isFinger), this.#view];
    const spot = this.#spotAt(at, reach);
    if (proposal) {
      const toGhost = distance(this.#scene.ghost ?? proposal.ghost, at);
      // Near a spot, the touch is meant for the spot and not for the line.
      const isOnSpot = spot !== null && distance(this.#view.spots[spot].at, at) < toGhost;
      if (isOnSpot && !proposal.picked) return this.#moveOn(at, reach);
      if (!isOnSpot && distance(nearestOn(proposal.path, at), at) < reach)
        return this.#slide(proposal.path, at, toGhost < reach, isFinger);
      if (!isOnSpot && this.#camera.isZoomed) return null;
      const ended = () => this.#listener.refused({ key: "board.finish_first" }, this.#scene.ghost);
      return scribble(this.#scene, this.#camera, { screen, isFinger }, { ended });
    }
    const lifted = this.#lifted;
    if (lifted && spot === null && distance(lifted.tip, at) < 2 * reach)
      return this.#draw(lifted.pen, at, reach);
    this.#forgetLifted();
    const half = lifted && lifted.pen.from !== spot ? lifted.pen : null;
    if (spot !== null) return this.#draw(this.#newPen(spot, reach), at, reach, half);
    const meant = dotMeant(this.#view, at, this.#openSpots, JOIN_START / this.#camera.scale);
    if (meant === null && this.#camera.isZoomed) return null;
    const began = () => {
      this.#pick(null);
      this.#light(meant);
    };
    /** @param {Point[]} points */
    const ended = (points) => this.#takeStray(points, meant, reach);
    return scribble(this.#scene, this.#camera, { screen, isFinger }, { began, ended });
  }

  /** @type {(spot: number, reach: number) => Pen} */
  #newPen(spot, reach) {
    const { scale } = this.#camera;
    return new Pen(this.#view, spot, { reach, radius: this.#scene.radius / scale, pixel: 1 / scale });
  }

  /**
   * A stroke that began on no dot, though perhaps beside one.
   * @type {(points: Point[], from: number | null, reach: number) => void}
   */
  #takeStray(points, from, reach) {
    const { spots } = this.#view;
    this.#light(null);
    // A wide ring that began beside one dot is that dot's loop round another.
    const isWide = points.some((point) => distance(point, points[0]) > (2 * JOIN_START) / this.#camera.scale);
    if (this.#takeAsLoop(points, isWide ? from : null, reach)) return this.#scene.wipeScribble();
    if (from === null) {
      this.#scene.flag("lit", this.#openSpots);
      return this.#listener.refused({ code: "start_on_a_dot" }, points[0]);
    }
    const pen = this.#newPen(from, reach);
    for (const point of joinedUp(points, spots[from].at, JOIN_START / this.#camera.scale)) pen.add(point);
    this.#scene.wipeScribble();
    this.#finish(pen, points[points.length - 1], reach);
  }

  /**
   * Asks for a good loop, if the stroke is a tiny one or a ring round a dot.
   * @type {(points: Point[], from: number | null, reach: number) => boolean}
   */
  #takeAsLoop(points, from, reach) {
    const pixel = 1 / this.#camera.scale;
    const loop = loopMeant(this.#view, points, from, { reach, pixel });
    if (!loop) return false;
    const { at } = this.#view.spots[loop.spot];
    this.#send({
      type: "loop",
      spot: loop.spot,
      towards: round(between(at, loop.far, (LOOP * pixel) / distance(at, loop.far))),
      reach: Math.round(reach),
      radius: Math.round(this.#scene.radius * pixel),
    });
    return true;
  }

  /** @type {(pen: Pen, end: Point, reach: number) => void} */
  #finish(pen, end, reach) {
    const { spots } = this.#view;
    if (!pen.fault && this.#spotAt(end, reach) === null) {
      const meant = dotMeant(this.#view, end, spots[pen.from].reach, JOIN_END / this.#camera.scale);
      // A line that was still on its way to the dot, and not one that was leaving it.
      const before = pen.points.findLast((point) => distance(point, end) > reach / 2) ?? end;
      if (meant !== null && distance(before, spots[meant].at) > distance(end, spots[meant].at))
        pen.add(spots[meant].at);
      else this.#lifted = { pen, tip: end, reach };
    }
    this.#scene.showPen(pen.ink, pen.fault ? "wrong" : "");
    this.#send(pen.command);
  }

  /**
   * Whether a stroke that was refused at this place has only stopped short. It then stays, as it would on paper.
   * @param {Point} at
   */
  keepsPen(at) {
    if (this.#lifted && distance(this.#lifted.tip, at) > this.#lifted.reach) this.#lifted = null;
    if (this.#lifted) this.#scene.showPen(this.#lifted.pen.ink);
    return this.#lifted !== null;
  }

  #forgetLifted() {
    if (!this.#lifted) return;
    this.#lifted = null;
    this.#listener.drew(null, true);
    this.#scene.showPen([]);
  }

  /** @type {(screen: Point, isFinger: boolean) => void} */
  tap(screen, isFinger) {
    const [at, { proposal, to_place }] = [this.#camera.toSheet(screen), this.#view];
    const spot = this.#spotAt(at, this.#reach(isFinger));
    // Taps that put down spots need not wait for each other.
    if (to_place > 0) this.#listener.send({ type: "add_spot", at: round(at) });
    else if (proposal && !proposal.picked) this.confirm();
    else if (spot !== null) this.choose(spot);
    else this.#pick(null);
  }

  /**
   * A tap or a key on a spot.
   * @param {number} spot
   */
  choose(spot) {
    const { proposal, spots } = this.#view;
    if (proposal) {
      const isEnd = [proposal.path[0], proposal.path.at(-1)].some(
        (end) => String(end) === String(spots[spot].at),
      );
      if (proposal.picked)
        this.#send(isEnd || proposal.listed ? { type: "cancel" } : { type: "enclose", spot });
    } else if (!this.canDraw || this.isWaiting) {
      return;
    } else if (this.#picked !== null && (this.#picked !== spot || spots[spot].reach.includes(spot))) {
      this.#send({ type: "pick", from: this.#picked, to: spot });
    } else if (spots[spot].reach.length > 0) {
      this.#pick(this.#picked === spot ? null : spot);
    } else {
      const isFull = spots[spot].lives === 0;
      this.#listener.refused(isFull ? { code: "dot_is_full" } : { key: "board.stranded" }, spots[spot].at);
    }
  }

  /**
   * Moves the ghost with which a keyboard places starting spots.
   * @param {Point} direction on the screen
   */
  steer([dx, dy]) {
    const { sheet } = this.#view;
    const [x, y] = this.#camera.toScreen(this.#scene.ghost ?? [sheet[0] / 2, sheet[1] / 2]);
    const at = this.#camera.toSheet([x + 30 * dx, y + 30 * dy]);
    this.#scene.placeGhost([clamp(at[0], 0, sheet[0]), clamp(at[1], 0, sheet[1])]);
  }

  confirm() {
    if (this.#view.to_place > 0) {
      this.steer([0, 0]);
      if (this.#scene.ghost) this.#send({ type: "add_spot", at: round(this.#scene.ghost) });
    }
    const [ghost, { proposal }] = [this.#scene.ghost, this.#view];
    if (proposal)
      this.#send({ type: "confirm", at: ghost && ghost !== proposal.ghost ? round(ghost) : null });
  }

  cancel() {
    this.#forgetLifted();
    const { proposal, hint, to_place } = this.#view;
    if (proposal || hint || to_place > 0) this.#send({ type: "cancel" });
    else this.#pick(null);
  }

  withdraw() {
    this.isWaiting = true;
    this.#pick(null);
    for (const name of ["choice", "inside"]) this.#scene.flag(name, []);
  }

  otherSide() {
    if (this.#view.proposal) this.#send({ type: "other_side" });
  }

  /**
   * Moves the ghost by a tenth of its line.
   * @param {1 | -1} direction
   */
  nudge(direction) {
    const [path, ghost] = [this.#view.proposal?.path, this.#scene.ghost];
    if (!path || !ghost) return;
    const gaps = path.map((point) => distance(point, ghost));
    this.#moveGhost(
      path,
      path[gaps.indexOf(Math.min(...gaps)) + direction * Math.ceil(path.length / 10)] ?? ghost,
    );
  }

  /** @param {Command} command */
  #send(command) {
    if (this.isWaiting || (this.#view.room && !this.#view.can_draw)) return;
    this.isWaiting = true;
    this.#listener.send(command);
  }

  /** @param {number | null} spot */
  #pick(spot) {
    this.#forgetLifted();
    this.#picked = spot;
    this.#scene.mark(null);
    this.#light(spot);
    this.#listener.picked(spot);
  }

  /**
   * Lights the spots that a line from `spot` can reach.
   * @param {number | null} spot
   */
  #light(spot) {
    const { spots } = this.#view;
    const reach = spot === null ? [] : spots[spot].reach;
    this.#scene.flag("held", spot === null ? [] : [spot]);
    this.#scene.flag("lit", reach);
    this.#scene.flag(
      "faint",
      spot === null ? [] : [...spots.keys()].filter((other) => other !== spot && !reach.includes(other)),
    );
    this.#scene.flag("aimed", []);
  }

  /**
   * How far from a spot a touch still means it. A finger gets more where the spots have space to spare.
   * @param {boolean} isFinger
   */
  #reach(isFinger) {
    const gap = Math.min(...this.#view.spots.filter((spot) => spot.reach.length > 0).map((spot) => spot.gap));
    const spare = isFinger ? clamp(0.2 * gap * this.#camera.scale, 15, 26) : 9;
    return (this.#scene.radius + spare) / this.#camera.scale;
  }

  /** @type {(at: Point, reach: number) => number | null} */
  #spotAt(at, reach) {
    const radius = this.#scene.radius / this.#camera.scale;
    // A spot that can take no line counts as further off, unless the pointer is right on it.
    const ranks = this.#view.spots.map((spot) => {
      const gap = gapTo(spot, at);
      return gap > reach ? Infinity : gap + (spot.reach.length > 0 || gap < radius / 2 ? 0 : reach);
    });
    const best = Math.min(...ranks);
    return best < Infinity ? ranks.indexOf(best) : null;
  }

  /**
   * Completes half a line, if a stroke has come to meet it or is a tap on the dot that it was heading for.
   * @type {(half: Pen, pen: Pen, reach: number) => boolean}
   */
  #complete(half, pen, reach) {
    const [from, to] = [half.from, pen.from].map((spot) => this.#view.spots[spot].at);
    const [tip, end] = [half, pen].map(({ points }) => points[points.length - 1]);
    const isMeant = pen.hasLeft
      ? distance(tip, end) < 2 * reach && this.#spotAt(end, reach) === null
      : distance(tip, to) < distance(from, to);
    if (!isMeant) return false;
    // Where the two overlap, the line would double back.
    const meeting = pen.points.findIndex((point) => distance(point, tip) < 2 * reach);
    const rest = pen.points.slice(0, Math.max(meeting, 0));
    for (const point of [...rest.reverse(), to]) half.add(point);
    this.#finish(half, to, reach);
    return true;
  }

  /** @type {(pen: Pen, start: Point, reach: number, half?: Pen | null) => Grip} */
  #draw(pen, start, reach, half) {
    const [scene, camera, { spots }, { from }] = [this.#scene, this.#camera, this.#view, pen];
    this.#lifted = null;
    /** @type {number | null} */
    let aimed = null;
    /** @param {Point} at */
    const extend = (at) => {
      const [wasInside, wasRight] = [!pen.hasLeft, !pen.fault];
      pen.add(at);
      if (pen.hasLeft && wasInside) this.#listener.drew(spots[from].at, true);
      if (pen.hasLeft) this.#listener.drew(round(at), false);
      if (pen.hasLeft && this.#picked !== null) {
        this.#pick(null);
        this.#light(from);
      }
      const aim = pen.hasLeft ? this.#spotAt(at, reach) : null;
      if (aim !== aimed) scene.flag("aimed", aim !== null && spots[from].reach.includes(aim) ? [aim] : []);
      aimed = aim;
      scene.followPen(pen.ink, pen.fault ? "wrong" : "");
      if (wasRight && pen.fault) scene.mark(pen.fault);
    };
    const drop = () => {
      if (pen.hasLeft) this.#listener.drew(null, true);
      scene.showPen([]);
      scene.mark(null);
      this.#light(this.#picked);
    };
    if (this.#picked === null) {
      this.#pick(null);
      this.#light(from);
    }
    scene.showPen(half?.ink ?? []);
    scene.mark(pen.fault);
    extend(start);
    sound("touch");
    return {
      move: (screen) => extend(camera.toSheet(screen)),
      release: (screen) => {
        const end = camera.toSheet(screen);
        extend(end);
        // Spots can be so close that a whole line lies within the reach of its first.
        const isShortLine =
          distance(start, end) > reach / 2 && ![from, null].includes(this.#spotAt(end, reach));
        if (half && this.#complete(half, pen, reach)) {
          this.#light(null);
        } else if (this.#takeAsLoop(pen.points, from, reach)) {
          scene.showPen(pen.ink);
          scene.mark(null);
          this.#light(null);
        } else if (pen.hasLeft || isShortLine) {
          this.#light(null);
          this.#finish(pen, end, reach);
        } else {
          drop();
          this.choose(from);
        }
      },
      drop,
      isFirm: () => pen.hasLeft,
    };
  }

  /**
   * A touch on a spot while the last line still waits for its own. The player has moved on, so the line is
   * finished, and the next view takes the touch as the start of a stroke.
   * @type {(start: Point, reach: number) => Grip}
   */
  #moveOn(start, reach) {
    let hasLeft = false;
    return {
      move: (screen) => {
        hasLeft ||= distance(this.#camera.toSheet(screen), start) > reach / 2;
        if (hasLeft) this.confirm();
      },
      release: () => this.confirm(),
      drop() {},
      isFirm: () => hasLeft,
      carriesOver: true,
    };
  }

  /** @type {(path: Point[], start: Point, isOnGhost: boolean, isFinger: boolean) => Grip} */
  #slide(path, start, isOnGhost, isFinger) {
    let hasMoved = false;
    if (!isOnGhost) this.#moveGhost(path, start);
    return {
      move: (screen) => {
        const at = this.#camera.toSheet(screen);
        hasMoved ||= distance(at, start) * this.#camera.scale > 1.4 * slop(isFinger);
        if (hasMoved) this.#moveGhost(path, at);
      },
      release: () => {
        if (isOnGhost && !hasMoved) this.confirm();
      },
      drop() {},
      isFirm: () => hasMoved,
    };
  }

  /** @type {(path: Point[], towards: Point) => void} */
  #moveGhost(path, towards) {
    const isClear = (/** @type {Point} */ p) =>
      [path[0], path[path.length - 1]].every((end) => distance(p, end) > 1.9 * this.#view.spot_radius);
    const stretch = path.slice(path.findIndex(isClear), path.findLastIndex(isClear) + 1);
    if (stretch.length > 0) this.#scene.placeGhost(nearestOn(stretch, towards));
    this.#scene.mark(null);
  }
}
