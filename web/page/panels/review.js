/** @import { Entry, Findings, Step, StudyRequest, StudyView, View } from "messages" */

import { button, counted, element, make, showText } from "../dom.js";
import { onPress } from "../press.js";

/** Side lines are indented only this deep. */
const MAX_DEPTH = 4;

/** The moves of the game with its side lines, and who was winning after each. */
export class Review {
  #ask;
  #step;
  #showMoves;
  /** @type {StudyView | null} */
  #study = null;
  /** @type {{ entry: Entry, item: HTMLElement, go: HTMLElement, value: HTMLElement, slip: HTMLElement }[]} */
  #rows = [];
  #listed = "";

  /**
   * @param {(request: StudyRequest) => void} ask
   * @param {(step: Step) => void} step
   * @param {() => void} showMoves
   */
  constructor(ask, step, showMoves) {
    this.#showMoves = showMoves;
    this.#ask = ask;
    this.#step = step;
    onPress(button("spar"), () => ask({ try_again: this.#study?.here ?? 0 }));
    onPress(button("keep-line"), () => ask("keep_line"));
    onPress(button("play-on"), () => ask("play_on"));
    onPress(button("drop-line"), () => this.#confirmDrop(true));
    onPress(button("really-drop"), () => ask("drop_line"));
  }

  /** @type {(view: View, study: StudyView) => void} */
  show(view, study) {
    const [listed, hasMoved] = [view.game + JSON.stringify(study.entries), study.here !== this.#study?.here];
    this.#study = study;
    const isNew = listed !== this.#listed;
    if (isNew) {
      this.#listed = listed;
      this.#rows = study.entries.map((entry) => this.#row(entry));
      element("move-list").replaceChildren(...this.#rows.map((row) => row.item));
    }
    for (const { entry, go } of this.#rows) go.ariaCurrent = entry.node === study.here ? "step" : null;
    button("spar").hidden = view.result !== null || study.is_sparring;
    button("play-on").hidden = view.result !== null || (!study.is_aside && !study.can_go_forward);
    button("keep-line").hidden = !study.is_aside;
    this.#confirmDrop(false);
    if (hasMoved || isNew) this.reveal();
  }

  /** @param {boolean} isAsking */
  #confirmDrop(isAsking) {
    button("drop-line").hidden = isAsking || !this.#study?.is_aside;
    button("really-drop").hidden = !isAsking;
    if (isAsking) button("really-drop").focus();
  }

  /** Scrolls to the move that is on the board. */
  reveal() {
    const current = this.#rows.find((row) => row.entry.node === this.#study?.here);
    (current?.item ?? element("summary")).scrollIntoView({ block: "nearest" });
  }

  /** @type {(view: View, findings: Findings) => void} */
  judge({ players }, { winners, mistakes, is_working }) {
    for (const { entry, item, value, slip } of this.#rows) {
      const winner = entry.number === null ? null : winners[entry.node];
      const name = winner === null ? "" : players[winner].name;
      value.className = `value p${winner}`;
      const verdict = `${name} ${entry.ends_game ? "won" : "can win"}`;
      value.textContent = name ? verdict : entry.number === null ? "" : "unknown";
      slip.hidden = !mistakes.includes(entry.node);
      item.classList.toggle("mistake", !slip.hidden);
    }
    const proper = this.#rows
      .map((row) => row.entry)
      .filter((entry) => entry.depth === 0 && entry.number !== null);
    const values = [0, ...proper.map((entry) => entry.node)].map((node) => winners[node]);
    element("tide").replaceChildren(...values.map((winner) => make("i", `p${winner}`)));
    element("tide").hidden = proper.length === 0 || values.every((winner) => winner === null);

    const slips = proper.filter((entry) => mistakes.includes(entry.node)).map((entry) => entry.number);
    const open = values.filter((winner) => winner === null).length;
    const starter = values[0] === null ? "" : players[values[0]].name;
    const [last, settled] = [
      values.at(-1) ?? null,
      values.findLastIndex((winner) => winner !== values.at(-1)) + 1,
    ];
    const quitter = this.#rows.find(
      ({ entry }) => entry.depth === 0 && entry.number === null && mistakes.includes(entry.node),
    );
    const sentences = [
      proper.length === 0 ? "No moves yet." : starter && `${starter} had a win at the start.`,
      slips.length > 0 && `${slips.length === 1 ? "Move" : "Moves"} ${slips.join(", ")} threw a win away.`,
      slips.length === 0 && open === 0 && proper.length > 0 && "No move threw a win away.",
      open > 0 &&
        last !== null &&
        settled > 0 &&
        `From move ${settled} on, ${players[last].name.replace(/^You$/, "you")} had a proved win.`,
      quitter && `${players[quitter.entry.player].name} resigned with a win in hand.`,
      open > 0 &&
        proper.length > 0 &&
        `${counted(open, "position is", "positions are")} unknown${is_working ? " so far" : ""}.`,
    ];
    showText("summary", sentences.filter(Boolean).join(" "));
  }

  /** @param {Entry} entry */
  #row(entry) {
    const item = make("li", `${entry.depth > 0 ? "side" : ""} ${entry.starts_line ? "fork" : ""}`);
    item.style.setProperty("--depth", String(Math.min(entry.depth, MAX_DEPTH)));
    const [go, value] = [make("button", `p${entry.player}`), make("span", "value")];
    go.append(
      make("span", "number", entry.number === null ? "" : `${entry.number}.`),
      make("i", "swatch"),
      make("b", "", entry.text),
      value,
    );
    go.addEventListener("click", () => this.#step({ to: entry.node }));
    const [slip, again] = [make("p", "slip", "Threw the win away"), make("button", "quiet", "Try again")];
    again.ariaLabel =
      entry.number === null ? "Try again without resigning" : `Try again at move ${entry.number}`;
    again.addEventListener("click", () => this.#ask({ try_again: entry.after }));
    const better = make("button", "quiet", "What wins?");
    better.addEventListener("click", () => {
      this.#step({ to: entry.after });
      this.#showMoves();
    });
    slip.append(better, again);
    slip.hidden = true;
    item.append(go, slip);
    return { entry, item, go, value, slip };
  }
}
