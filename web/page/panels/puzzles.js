/** @import { Idea, Place, PuzzleSet, Syllabus } from "messages" */

import { icon, picture } from "../art.js";
import { dateOf, today } from "../days.js";
import { button, element, make, showText } from "../dom.js";
import { say } from "../words.js";

/** @typedef {(place: Place, idea?: Idea) => void} Begin */

/**
 * The puzzle of the day, the next that suits the player, one for each idea, and then all of them.
 * @type {(syllabus: Syllabus, begin: Begin, print: (puzzle: number) => void) => void}
 */
export function showPuzzles({ today: { is_solved }, next, ideas, sets }, begin, print) {
  const date = dateOf(today(), "medium");
  showText("daily-note", is_solved ? say("learn.done", { title: date }) : date);
  button("daily").onclick = () => begin({ daily: today() });
  for (const [index, id] of ["next-normal", "next-misere"].entries())
    button(id).onclick = () => begin({ puzzle: next[index] ?? 0 });
  const cards = ideas.map(([idea, puzzle]) => {
    const card = make("button");
    card.append(picture(`p-${idea}`), make("span", "", say(`idea.${idea}`)));
    card.addEventListener("click", () => begin({ puzzle: puzzle ?? 0 }, idea));
    return card;
  });
  element("ideas").replaceChildren(...cards);
  element("puzzle-sets").replaceChildren(...sets.map((set) => fold(set, begin, print)));
}

/** @type {(set: PuzzleSet, begin: Begin, print: (puzzle: number) => void) => HTMLElement} */
function fold({ grade, misere, sheets }, begin, print) {
  const name = say(misere ? "puzzles.misere_set" : "puzzles.set", { grade });
  const [fold, heading, all] = [make("details"), make("summary", "", name), sheets.flat()];
  heading.append(
    make(
      "span",
      "",
      say("learn.solved", { solved: all.filter(([, done]) => done).length, total: all.length }),
    ),
  );
  fold.append(heading);
  /** @param {[number, boolean]} puzzle */
  const item = (puzzle) => {
    const [[row, done], number] = [puzzle, all.indexOf(puzzle) + 1];
    const [item, start, title] = [
      make("li"),
      make("button", done ? "done" : "", String(number)),
      say("puzzles.one", { name, number }),
    ];
    start.ariaLabel = done ? say("learn.done", { title }) : title;
    if (done) start.append(icon("check"));
    start.addEventListener("click", () => begin({ puzzle: row }));
    item.append(start);
    return item;
  };
  // There are over a thousand, so a set's buttons are made when it is first opened.
  const fill = () => {
    for (const sheet of sheets) {
      const [list, first] = [make("ol", "puzzles"), all.indexOf(sheet[0]) + 1];
      const printer = make(
        "button",
        "quiet",
        say("puzzles.print", { first, last: first + sheet.length - 1 }),
      );
      list.append(...sheet.map(item));
      printer.prepend(icon("print"));
      printer.addEventListener("click", () => print(sheet[0][0]));
      fold.append(list, printer);
    }
  };
  fold.addEventListener("toggle", fill, { once: true });
  return fold;
}
