/** @import { Message, View } from "messages" */
/** @import { Tool } from "../board/editing.js" */
/** @import { Task } from "../links/work.js" */

import { face } from "../art.js";
import { button, element, make, showText } from "../dom.js";
import { say, sayAround, tell } from "../words.js";
import { isLoss } from "./ending.js";
import { ownSeat } from "./players.js";

/** The bottom bar: what to do next, in words and buttons. It also speaks for a screen reader. */
export class Status {
  /** @type {View | null} */
  #view = null;
  /** @type {number | null} */
  #picked = null;
  #isZoomed = false;
  /** @type {Tool} */
  #tool = "draw";
  /** @type {Task | null} */
  #task = null;

  /** @param {View} view */
  show(view) {
    const isNews = tell(view.last_step ?? "") !== tell(this.#view?.last_step ?? "");
    const isNewGame = view.game !== this.#view?.game && !view.exercise;
    this.#view = view;
    this.#render();
    const { proposal, hint } = view;
    if (proposal) {
      const [way, ways] = proposal.way;
      const help = view.can_draw && say(ways > 1 ? "speech.ways" : "speech.one_way", { way, ways });
      speak(proposal.description, help);
    } else if (hint && view.result) speak(hint.verdict ?? say("detail.looking_back"));
    else if (hint) speak(say(hint.ink ? "speech.hint" : "detail.looking", hint));
    else {
      const news = isNews ? [view.last_step, view.result ? null : view.verdict] : [];
      const { kind, ...args } = situation(view);
      const state = kind ? say(`spoken.${kind}`, args) : view.result?.headline;
      speak(...(isNewGame ? introduction(view) : []), ...news, state, !view.exercise && view.result?.reason);
    }
  }

  /** @param {number | null} spot */
  pick(spot) {
    this.#picked = spot;
    this.#render();
    if (spot === null || !this.#view) return;
    speak(
      say("speech.picked", { dot: spot + 1, reach: this.#view.spots[spot].reach.map((other) => other + 1) }),
    );
  }

  /**
   * Shows that the session is taking long.
   * @param {Task} task
   */
  work(task) {
    const words = say(`working.${task.kind}`);
    this.#task = task;
    this.#render();
    showText("at-work-text", words);
    showWork(true);
    speak(words, task.canUndo && say("working.can_undo"));
  }

  /** @param {boolean} hasView If so, Undo must stay at hand through the motion that leads there. */
  rest(hasView) {
    this.#task = null;
    showWork(false);
    if (!hasView) this.#render();
  }

  /** @param {Tool} tool */
  use(tool) {
    this.#tool = tool;
    this.#render();
  }

  /** @param {boolean} isZoomed */
  zoom(isZoomed) {
    if (isZoomed === this.#isZoomed) return;
    this.#isZoomed = isZoomed;
    if (this.#view && !element("prompt").classList.contains("refusal")) this.#render();
  }

  /** @param {string} message */
  refuse(message) {
    this.tell(message);
    element("prompt").classList.add("refusal");
  }

  /** @param {string} message */
  tell(message) {
    element("prompt").classList.remove("refusal");
    showDetail(message);
    speak(message);
  }

  explainLives() {
    const isPlain = document.documentElement.classList.contains("plain");
    this.tell(say(isPlain ? "lives.specks" : "lives.leaves"));
  }

  #render() {
    const view = this.#view;
    if (!view) return;
    element("prompt").className = (view.exercise ? view.exercise.stage === "right" : view.result)
      ? "result"
      : "";
    // Where a long name does not fit, it is the name that is cut short and not the news after it.
    const [before, name, after] = headline(view);
    element("headline").replaceChildren(before, make("span", "", name), after);
    const isAboutTool = view.review?.is_composing && this.#picked === null;
    if (this.#task) showDetail(this.#task.canUndo ? say("working.can_undo") : "");
    else if (isAboutTool) showDetail(say(`tool_help.${this.#tool}`));
    else showDetail(tell(detail(view, this.#picked, this.#isZoomed)));
    showTally(view);

    const isDrawing = view.proposal !== null && view.can_draw;
    const isBusy =
      isDrawing || (view.hint !== null && !view.result) || view.to_place > 0 || this.#picked !== null;
    const hasComputer = view.players.some((player) => player.computer);
    const isFresh =
      view.lines.length === 0 &&
      !view.result &&
      !view.can_redo &&
      !view.exercise &&
      !hasComputer &&
      !view.setup.start;
    const isWorking = this.#task !== null;
    for (const id of ["cancel", "confirm", "other-side", "take-hint"]) button(id).disabled = isWorking;
    button("undo").disabled = !(this.#task?.canUndo ?? view.can_undo);
    button("redo").disabled = !view.can_redo || isWorking;
    button("redo").hidden = view.proposal !== null || (view.result !== null && !view.can_redo);
    button("hint").disabled = !view.can_draw || view.hint !== null || isWorking;
    // The first screen has only what is needed to begin.
    button("hint").hidden =
      view.proposal !== null ||
      view.result !== null ||
      (isFresh && !view.hint) ||
      view.exercise?.has_opponent === false;
    button("show-how").hidden = !isFresh || !view.can_draw || view.proposal !== null || view.hint !== null;
    button("take-hint").hidden = !view.hint?.ink;
    button("cancel").hidden = !isBusy;
    button("confirm").hidden = !isDrawing;
    button("other-side").hidden = !isDrawing || (view.proposal?.way[1] ?? 1) === 1;
    button("new").hidden = isBusy;
    button("play-computer").hidden = isBusy;
    button("play-computer").classList.toggle("invites", isFresh);
    button("play-computer").querySelector("svg")?.remove();
    button("play-computer").prepend(face(view.opponent));
    button("rematch").hidden = !view.result || view.room?.seat === null;
  }
}

/** @param {boolean} isAtWork */
function showWork(isAtWork) {
  element("at-work").hidden = !document.body.classList.toggle("at-work", isAtWork);
}

/** @param {string} text */
function showDetail(text) {
  for (const id of ["detail", "far-detail"]) showText(id, text);
}

/** @param {View} view */
function showTally({ lives, moves_left: [least, most], settings, mover }) {
  const bounds = least === most ? say("tally.moves", { count: most }) : say("tally.bounds", { least, most });
  showText("lives", say("tally.lives", { count: lives }));
  showText("bounds", settings.show_bounds && mover !== null && most > 0 ? bounds : "");
}

/** @param {(Message | string | false | null | undefined)[]} sentences */
function speak(...sentences) {
  // A new node is spoken even when its words are the same as before.
  element("speech").replaceChildren(
    make("span", "", sentences.flatMap((sentence) => (sentence ? tell(sentence) : [])).join(" ")),
  );
}

/**
 * What the top bar shows of a game.
 * @param {View} view
 */
const introduction = ({ players }) => [
  say("speech.players", { names: players.map((player) => player.name) }),
  !element("variation").hidden && `${element("variation").textContent}.`,
];

/**
 * Which headline is due, with its arguments. A result brings its own.
 * @param {View} view
 */
function situation({ result, to_place, mover, players, thinking, exercise, room, review }) {
  if (review?.is_composing) return { kind: "composing" };
  if (exercise && exercise.stage !== "open") return { kind: exercise.stage };
  if (exercise && exercise.options.length > 0) return { kind: "question" };
  if (result) return { kind: null };
  if (mover === null) return { kind: "to_place", count: to_place };
  const name = players[mover].name;
  if (thinking) return { kind: players[mover].resigned ? "standing_in" : "thinking", name };
  return { kind: "turn", name: ownSeat({ room }) === mover ? { code: "you" } : name };
}

/**
 * The text before, of and after the name in the headline.
 * @param {View} view
 */
function headline(view) {
  const { kind, ...args } = situation(view);
  if (kind) return sayAround(`headline.${kind}`, args, "name");
  return sayAround(`core.${view.result?.headline.code}`, view.result?.headline ?? {}, "name");
}

/**
 * @param {View} view
 * @param {number | null} picked
 * @param {boolean} isZoomed
 */
function detail(view, picked, isZoomed) {
  const { result, to_place, proposal, hint, verdict, spots, lines, can_draw, thinking, forecast, exercise } =
    view;
  if (exercise && !exercise.has_opponent && !can_draw) return "";
  if (result && hint) return hint.verdict ?? say("detail.looking_back");
  if (result) return isLoss(view) ? say("detail.good_game", result) : result.reason;
  if (view.room && !can_draw) {
    if (view.room.open.includes(view.mover ?? -1)) return say("detail.open_seat");
    return view.room.seat === null ? say("detail.watching") : "";
  }
  if (proposal?.listed) return proposal.description;
  if (to_place > 0) return say("detail.place");
  if (proposal && !proposal.picked) return say("detail.new_dot");
  if (proposal) return proposal.choices.length > 0 ? say("detail.enclose") : say("detail.confirm");
  if (picked !== null)
    return say(spots[picked].reach.includes(picked) ? "detail.second_or_loop" : "detail.second");
  if (hint) return hint.verdict || say("detail.looking");
  if (!can_draw) return thinking ? (verdict ?? "") : say("detail.paused");
  if (exercise?.stage === "open") return isZoomed ? say("detail.zoomed") : "";
  if (exercise) return say(exercise.stage === "wrong" ? "detail.see_why" : "detail.your_turn");
  if (view.review) return view.review.is_sparring ? say("detail.sparring") : say("detail.either_side");
  if (verdict) return verdict;
  if (lines.length === 0 && forecast) return forecast;
  if (lines.length > 0) return say(isZoomed ? "detail.zoomed" : "detail.draw");
  return say(view.setup.misere ? "detail.first_misere" : "detail.first");
}
