/** @import { View } from "messages" */

import { button, counted, element, make } from "../dom.js";

const LOOKING = "Looking for a good line…";

/** @type {Record<string, string>} */
const PRAISE = { right: "Well done!", wrong: "Not quite", slipped: "So close", told: "Have a look" };

/** The bottom bar: what to do next, in words and buttons. It also speaks for a screen reader. */
export class Status {
  /** @type {View | null} */
  #view = null;
  /** @type {number | null} */
  #picked = null;

  /** @param {View} view */
  show(view) {
    const isNews = view.last_step !== this.#view?.last_step;
    this.#view = view;
    this.#render();
    const { proposal, hint } = view;
    const ways = proposal && proposal.way[1] > 1 ? `Way ${proposal.way[0]} of ${proposal.way[1]}.` : "";
    if (proposal) say(`${proposal.description} ${view.can_draw ? `${ways} Enter makes the move.` : ""}`);
    else if (hint) say(hint.ink ? `Hint: ${hint.description} ${hint.verdict} H plays it.` : LOOKING);
    else {
      const news = isNews ? [view.last_step, view.result ? null : view.verdict] : [];
      say(
        [
          ...news,
          view.result && !view.exercise
            ? `${headline(view)} ${view.result.reason}`
            : headline(view).replace(/(?<!!)$/, "."),
        ]
          .filter(Boolean)
          .join(" "),
      );
    }
  }

  /** @param {number | null} spot */
  pick(spot) {
    this.#picked = spot;
    this.#render();
    if (spot === null || !this.#view) return;
    say(
      `Dot ${spot + 1} picked. It can reach ${this.#view.spots[spot].reach.map((other) => other + 1).join(", ")}.`,
    );
  }

  /** @param {string} message */
  refuse(message) {
    element("prompt").classList.add("refusal");
    element("detail").textContent = message;
    say(message);
  }

  #render() {
    const view = this.#view;
    if (!view) return;
    element("prompt").className = (view.exercise ? view.exercise.stage === "right" : view.result)
      ? "result"
      : "";
    // Where a long name does not fit, it is the name that is cut short and not the news after it.
    const [, name, news] = /^(.*?)((?:’s turn| wins?!| is thinking)?)$/.exec(headline(view)) ?? [];
    element("headline").replaceChildren(make("span", "", name), news);
    element("detail").textContent = detail(view, this.#picked);

    const isDrawing = view.proposal !== null && view.can_draw;
    const isBusy = isDrawing || view.hint !== null || view.to_place > 0 || this.#picked !== null;
    const isFresh =
      view.lines.length === 0 &&
      !view.result &&
      !view.can_redo &&
      !view.exercise &&
      view.players.every((player) => !player.computer);
    const focused = document.activeElement?.matches("footer :focus-visible") ? document.activeElement : null;
    button("undo").disabled = !view.can_undo;
    button("redo").disabled = !view.can_redo;
    button("redo").hidden = view.proposal !== null;
    button("hint").disabled = !view.can_draw || view.hint !== null;
    // The first screen has only what is needed to begin.
    button("hint").hidden =
      view.proposal !== null ||
      view.result !== null ||
      (isFresh && !view.hint) ||
      view.exercise?.has_opponent === false;
    button("take-hint").hidden = !view.hint?.ink;
    button("cancel").hidden = !isBusy;
    button("confirm").hidden = !isDrawing;
    button("other-side").hidden = !isDrawing || (view.proposal?.way[1] ?? 1) === 1;
    button("new").hidden = isBusy;
    button("play-computer").hidden = isBusy || !isFresh;
    button("review").hidden = !view.result;
    button("rematch").hidden = !view.result || view.room?.seat === null;
    // A button that has gone must not take a keyboard player's place with it.
    if (focused instanceof HTMLButtonElement && (focused.hidden || focused.disabled)) {
      /** @type {SVGElement | null} */ (document.querySelector(".spot[tabindex='0']"))?.focus();
    }
  }
}

/** @param {string} words */
function say(words) {
  // A new node is spoken even when its words are the same as before.
  element("speech").replaceChildren(make("span", "", words.trim()));
}

/** @param {View} view */
function headline({ result, to_place, mover, players, thinking, exercise, room }) {
  if (exercise && exercise.stage !== "open") return PRAISE[exercise.stage];
  if (exercise && exercise.options.length > 0) return "Pick an answer";
  if (result) return result.headline;
  if (mover === null) return `${counted(to_place, "dot", "dots")} to go`;
  const { name } = players[mover];
  if (thinking) return players[mover].resigned ? `The computer plays for ${name}` : `${name} is thinking`;
  return (room ? room.seat === mover : name === "You") ? "Your turn" : `${name}’s turn`;
}

/**
 * @param {View} view
 * @param {number | null} picked
 */
function detail(view, picked) {
  const { result, to_place, proposal, hint, verdict, spots, lines, can_draw, thinking, forecast, exercise } =
    view;
  if (exercise && !exercise.has_opponent && !can_draw) return "";
  if (result) return result.reason;
  if (view.room && !can_draw) {
    if (view.room.open.includes(view.mover ?? -1)) return "Nobody has taken that seat yet.";
    return view.room.seat === null ? "You are watching." : "";
  }
  if (proposal?.listed) return proposal.description;
  if (to_place > 0) return "Tap the paper to put down a dot.";
  if (proposal && !proposal.picked) return "Tap the + to add your new dot. You can slide it first.";
  if (proposal)
    return proposal.choices.length > 0
      ? "Tap the dots to go round, then press Done."
      : "Press Done if this is your line.";
  if (picked !== null)
    return `Now tap a glowing dot${spots[picked].reach.includes(picked) ? ", or the same dot for a loop" : ""}.`;
  if (hint) return hint.verdict || LOOKING;
  if (!can_draw) return thinking ? (verdict ?? "") : "Paused. Press Redo to go on.";
  if (exercise)
    return exercise.stage === "open"
      ? ""
      : exercise.stage === "wrong"
        ? "Or keep drawing, to see why."
        : "Your turn.";
  if (view.study)
    return view.study.is_sparring ? "The computer answers your moves." : "Draw a move for either side.";
  if (verdict) return verdict;
  if (lines.length === 0 && forecast) return forecast;
  const goal = lines.length === 0 ? ` The last line ${view.setup.misere ? "loses" : "wins"}.` : "";
  return `Draw a line from a dot to a dot.${goal}`;
}
