/** @import { ExerciseView, LearnRequest, Place, View } from "messages" */

import { button, element, make, showText } from "../dom.js";
import { onPress } from "../press.js";
import { say } from "../words.js";

/** @returns {Place | null} The lesson or puzzle that the address names. They count from 1 there. */
function placeInAddress() {
  const [, kind, number] = /^#(lesson|puzzle)=([1-9]\d{0,3})$/.exec(location.hash) ?? [];
  if (!kind) return null;
  return kind === "lesson" ? { lesson: [Number(number) - 1, 0] } : { puzzle: Number(number) - 1 };
}

/** @param {Place | undefined} place */
function fragmentOf(place) {
  if (!place) return "";
  return "lesson" in place ? `#lesson=${place.lesson[0] + 1}` : `#puzzle=${place.puzzle + 1}`;
}

/** The words of a lesson or a puzzle above the board, and its buttons below. */
export class Coach {
  #ask;
  /** @type {ExerciseView | null} */
  #exercise = null;
  #begin;
  #hasShown = false;

  /**
   * @param {(request: LearnRequest) => void} ask
   * @param {(place: Place) => void} begin
   */
  constructor(ask, begin) {
    this.#ask = ask;
    this.#begin = begin;
    addEventListener("hashchange", () => this.#followAddress());
    onPress(button("leave"), () => ask("leave"));
    onPress(button("retry"), () => ask("retry"));
    button("first-lesson").addEventListener("click", () => begin({ lesson: [0, 0] }));
    onPress(button("next"), () => this.#exercise?.next && begin(this.#exercise.next));
    button("finish").addEventListener("click", () => ask("leave"));
  }

  /** @param {View} view */
  show({ exercise, proposal, hint, can_undo }) {
    const before = this.#exercise;
    this.#exercise = exercise;
    if (!this.#hasShown && placeInAddress()) this.#followAddress();
    // So the address is always a link to what is on the board.
    else if (exercise || placeInAddress())
      history.replaceState(null, "", location.pathname + location.search + fragmentOf(exercise?.place));
    this.#hasShown = true;
    document.body.classList.toggle("learning", exercise !== null);
    element("coach").hidden = element("course").hidden = !exercise;
    const [stage, isBusy] = [exercise?.stage, proposal !== null || hint !== null];
    const isDone = !isBusy && stage !== "open" && stage !== "wrong" && stage !== undefined;
    button("next").hidden = !isDone || !exercise?.next;
    button("finish").hidden = !isDone || Boolean(exercise?.next);
    button("retry").hidden = isBusy || (stage !== "wrong" && stage !== "slipped") || !can_undo;
    button("retry").classList.toggle("main", stage === "wrong");

    const options = stage === "right" ? [] : (exercise?.options ?? []);
    if (exercise?.text !== before?.text || options.length !== element("answers").children.length) {
      element("answers").replaceChildren(...options.map((option, index) => this.#answer(option, index)));
    }
    for (const [index, answer] of [...element("answers").children].entries())
      answer.classList.toggle("wrong", index === exercise?.answer);
    element("answers").hidden = options.length === 0;
    if (!exercise) return;
    element("coach").className = exercise.stage;
    showText("course-title", exercise.title);
    showText("course-count", say("coach.count", { step: exercise.count[0], total: exercise.count[1] }));
    showText("coach-text", exercise.text);
    // A keyboard's place must not go with the button that it pressed.
    if (isDone && before?.options.length && before.stage !== "right")
      button(exercise.next ? "next" : "finish").focus();
  }

  #followAddress() {
    const place = placeInAddress();
    if (place && location.hash !== fragmentOf(this.#exercise?.place)) this.#begin(place);
  }

  /** @type {(option: string, index: number) => HTMLElement} */
  #answer(option, index) {
    const answer = make("button", "", option);
    onPress(answer, () => this.#ask({ answer: index }));
    return answer;
  }
}
