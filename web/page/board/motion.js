/** @import { Motion, View } from "messages" */
/** @import { Scene } from "./scene.js" */

import { prefersStillness } from "../dom.js";
import { sound } from "../sounds.js";
import { between, clamp, distance } from "./geometry.js";
import { frameOf } from "./washes.js";

/** A hand takes this long to draw across the sheet's short side. No line takes under half as long, or over half as long again. */
const HAND_MS = 1300;

/** A replay takes about this long, but gives no line more than `REPLAY_LINE_MS`. */
const REPLAY_MS = 7000;
const REPLAY_LINE_MS = 650;

const EASE_MS = 400;
const SPROUT_MS = 140;

/** @typedef {{ ms: number, show(share: number): void }} Act */

/**
 * Plays the motions that lead from view to view. It shows only frames that the engine has checked, and
 * never a blend of two, which could cross.
 */
export class Projector {
  #scene;
  #arrive;
  /** @type {{ view: View, acts: Act[] }[]} */
  #queue = [];
  #request = 0;
  #began = 0;

  /**
   * @param {Scene} scene
   * @param {(view: View) => void} arrive
   */
  constructor(scene, arrive) {
    this.#scene = scene;
    this.#arrive = arrive;
  }

  get isPlaying() {
    return this.#queue.length > 0;
  }

  /** @type {(view: View, motion: Motion) => void} */
  play(view, motion) {
    const acts = prefersStillness() || document.hidden ? [] : this.#acts(view, motion);
    // A computer's line waits its turn. Anything else is an answer to the player, and is shown at once.
    if (!motion.traced || acts.length === 0 || this.#queue.length > 1) this.skip();
    if (acts.length === 0) {
      if (motion.new_line !== null) sound("sprout");
      return this.#arrive(view);
    }
    this.#queue.push({ view, acts });
    if (this.#queue.length > 1) return;
    this.#began = performance.now();
    this.#tick();
  }

  /**
   * Draws the game again, line by line. With reduced motion each line appears whole.
   * @param {View} view
   */
  replay(view) {
    const scene = this.#scene;
    const ms = Math.min(REPLAY_MS / view.lines.length, REPLAY_LINE_MS);
    const acts = view.lines.flatMap((_, index) => {
      const step = after(view, index + 1);
      return [
        ...hold(0, () => scene.showFrame(frameOf(step), step)),
        ...this.#growth(step, 0.75 * ms, 0.25 * ms),
      ];
    });
    this.skip();
    this.#queue.push({ view, acts: [...hold(ms, () => scene.show(after(view, 0))), ...acts] });
    this.#began = performance.now();
    this.#tick();
  }

  /** Jumps to the end. */
  skip() {
    cancelAnimationFrame(this.#request);
    const last = this.#queue.splice(0).at(-1);
    if (!last) return;
    this.#scene.trace(1);
    this.#arrive(last.view);
  }

  #tick() {
    while (this.#queue.length > 0) {
      const [{ view, acts }] = this.#queue;
      const elapsed = performance.now() - this.#began;
      if (acts.length === 0) {
        this.#queue.shift();
        this.#arrive(view);
      } else if (elapsed < acts[0].ms) {
        acts[0].show(elapsed / acts[0].ms);
        this.#request = requestAnimationFrame(() => this.#tick());
        return;
      } else {
        this.#began += acts[0].ms;
        acts.shift()?.show(1);
      }
    }
  }

  /** @type {(view: View, motion: Motion) => Act[]} */
  #acts(view, { frames, new_line, traced }) {
    const scene = this.#scene;
    const frameMs = Math.min(EASE_MS / frames.length, 40);
    const path = view.lines.at(-1)?.path ?? [];
    const length = path.slice(1).reduce((sum, point, index) => sum + distance(point, path[index]), 0);
    const traceMs = traced ? HAND_MS * clamp(length / Math.min(...view.sheet), 0.5, 1.5) : 0;
    return frames.flatMap((frame, index) => {
      const show = () => scene.showFrame(frame, view);
      return index === new_line
        ? [...hold(0, show), ...this.#growth(view, traceMs, SPROUT_MS)]
        : hold(frameMs, show);
    });
  }

  /**
   * The newest line is drawn, and its spot comes up.
   * @type {(view: View, traceMs: number, sproutMs: number) => Act[]}
   */
  #growth(view, traceMs, sproutMs) {
    const scene = this.#scene;
    /** @param {number} share */
    const show = (share) => scene.trace(prefersStillness() ? 1 : share * share * (3 - 2 * share));
    const sprout = () => {
      scene.sprout(view);
      sound("sprout");
    };
    return [{ ms: traceMs, show }, ...hold(sproutMs, sprout)];
  }
}

/** @type {(ms: number, action: () => void) => Act[]} */
const hold = (ms, action) => [
  { ms: 0, show: action },
  { ms, show() {} },
];

/**
 * As much of a drawing as its first lines make. It is only for the eye: who can reach whom is not known.
 * @type {(view: View, count: number) => View}
 */
function after(view, count) {
  const laterEnds = view.lines.slice(count).flatMap(({ path }) => [path, [...path].reverse()]);
  const spots = view.spots.slice(0, view.spots.length - view.lines.length + count).map((spot, index) => {
    const later = laterEnds.filter(([end]) => String(end) === String(spot.at));
    const tips = later.map(([at, next]) => between(at, next, (2 * view.spot_radius) / distance(at, next)));
    const arms = view.setup.brussels ? [...spot.arms, ...tips] : [];
    return { ...spot, lives: spot.lives + later.length, arms, reach: [index] };
  });
  const faces = view.faces.filter(
    ({ walks }, index) =>
      index === 0 || walks.flat().every((dart) => dart < 2 * view.given.length + 4 * count),
  );
  return { ...view, spots, faces, lines: view.lines.slice(0, count), result: null };
}
