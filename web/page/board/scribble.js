/** @import { Camera } from "./camera.js" */
/** @import { Point } from "./geometry.js" */
/** @import { Grip } from "./gestures.js" */
/** @import { Scene } from "./scene.js" */

import { distance, round } from "./geometry.js";
import { slop } from "./gestures.js";
import { MAX_POINTS } from "./pen.js";

/**
 * A stroke that is not a move, or not yet. It has ink all the same, so that nothing vanishes unexplained.
 * @param {Scene} scene
 * @param {Camera} camera
 * @param {{ screen: Point, isFinger: boolean }} start
 * @param {{ began?: () => void, ended: (points: Point[]) => void }} listener
 * @returns {Grip}
 */
export function scribble(scene, camera, { screen, isFinger }, { began, ended }) {
  const points = [round(camera.toSheet(screen))];
  let hasMoved = false;
  /** @param {Point} at */
  const move = (at) => {
    if (points.length < MAX_POINTS / 2) points.push(round(camera.toSheet(at)));
    if (!hasMoved && distance(at, screen) > slop(isFinger)) {
      hasMoved = true;
      began?.();
    }
    if (hasMoved) scene.followScribble(points);
  };
  return {
    move,
    release(at) {
      move(at);
      scene.fadeScribble(points);
      ended(points);
    },
    drop: () => hasMoved && scene.wipeScribble(),
    isFirm: () => hasMoved,
    isLoose: true,
  };
}
