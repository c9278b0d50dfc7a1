/** @import { Place, Syllabus, Topic } from "messages" */

import { draw, element, find, make } from "../dom.js";
import { say, tell } from "../words.js";

/**
 * Lists the lessons and the puzzles, with a tick for each that is done.
 * @type {(syllabus: Syllabus, begin: (place: Place) => void, print: (puzzle: number) => void) => void}
 */
export function showSyllabus({ lessons, sets }, begin, print) {
  /** @type {(topic: Topic, label: string) => HTMLElement} */
  const item = ({ title, place, done }, label) => {
    const [item, start] = [make("li"), make("button", done ? "done" : "", tell(title))];
    start.ariaLabel = done ? say("learn.done", { title: label }) : label;
    if (done) draw(draw(start, "svg"), "use", { href: "#i-check" });
    start.addEventListener("click", () => {
      find("learn", HTMLDialogElement).close();
      begin(place);
    });
    item.append(start);
    return item;
  };
  element("lessons").replaceChildren(...lessons.map((lesson) => item(lesson, tell(lesson.title))));

  for (const misere of [false, true]) {
    const folds = sets
      .filter((set) => set.misere === misere)
      .map(({ grade, puzzles }) => {
        const [fold, heading, list] = [
          make("details"),
          make("summary", "", tell(grade)),
          make("ol", "puzzles"),
        ];
        const solved = puzzles.filter((puzzle) => puzzle.done).length;
        heading.append(make("span", "", say("learn.solved", { solved, total: puzzles.length })));
        list.append(
          ...puzzles.map((puzzle) =>
            item(
              puzzle,
              say(misere ? "learn.misere_puzzle" : "learn.puzzle", { grade, title: puzzle.title }),
            ),
          ),
        );
        const [sheet, [{ place }]] = [make("button", "quiet", say("learn.print")), puzzles];
        sheet.addEventListener("click", () => "puzzle" in place && print(place.puzzle));
        fold.append(heading, list, sheet);
        fold.open = solved < puzzles.length && (solved > 0 || (!misere && puzzles === sets[0].puzzles));
        return fold;
      });
    element(misere ? "misere-puzzles" : "normal-puzzles").replaceChildren(...folds);
  }
}
