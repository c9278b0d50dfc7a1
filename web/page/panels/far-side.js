/** @import { View } from "messages" */

import { element, showText } from "../dom.js";
import { say, tell } from "../words.js";

/**
 * The bar of the second of two people who sit face to face, the right way up for them.
 * @param {View} view
 */
export function showFarSide({ settings, players, setup, mover, result, room, review, exercise }) {
  const areTwo = players.length === 2 && setup.seats.every((seat) => !seat.computer);
  const isShown = settings.face_to_face && areTwo && !room && !review && !exercise;
  element("far-side").hidden = !isShown;
  document.body.dataset.turn = isShown ? String(mover ?? result?.winners[0]) : "";
  if (!isShown) return;
  showText("far-name", tell(players[1].name));
  const name = mover === 0 ? players[0].name : { code: "you" };
  showText("far-headline", mover === null ? tell(result?.headline ?? "") : say("headline.turn", { name }));
}
