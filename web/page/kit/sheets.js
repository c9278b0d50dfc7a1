// The three sheets of a lesson: its plan, the pupils' worksheet, and the answers.

/** @import { Drawing } from "./figure.js" */

import { make } from "../dom.js";
import { say } from "../words.js";
import { figureOf } from "./figure.js";

/**
 * A step, a question or a task of `plans.json`. Its words take their numbers from its claims, which a test checks.
 * @typedef {object} Item
 * @property {number} [minutes]
 * @property {boolean} [has_devices] It has a note for a class with devices.
 * @property {Record<string, [question: string, subject: unknown, value: unknown]>} [claims]
 * @property {string[]} [pictures]
 * @property {string[]} [solution] The pictures among the answers, where they differ.
 * @property {"write" | "draw"} [space]
 * @property {string[]} [table] The claims that make its rows. The first is given.
 */

/** @typedef {{ name: string, aims: number, steps: Item[], questions: Item[], tasks: Item[] }} Plan */
/** @typedef {{ plans: Plan[], records: Record<string, string>, pictures: Record<string, Drawing> }} Kit */

/** @type {<K extends keyof HTMLElementTagNameMap>(tag: K, className: string, ...children: (Node | string)[]) => HTMLElementTagNameMap[K]} */
function holding(tag, className, ...children) {
  const parent = make(tag, className);
  parent.append(...children);
  return parent;
}

/** @param {Item} item */
const valuesOf = ({ claims = {} }) =>
  Object.fromEntries(Object.entries(claims).map(([name, claim]) => [name, claim[2]]));

/** @type {(plan: Plan, kit: Kit) => HTMLElement[]} */
export function sheetsOf(plan, kit) {
  /** @type {(kind: string, index: number, item?: Item, ending?: string) => string} */
  const words = (kind, index, item = {}, ending = "") =>
    say(`kit.${plan.name}.${kind}.${index + 1}${ending}`, valuesOf(item));
  /** @type {(kind: string, aside: string, ...parts: HTMLElement[]) => HTMLElement} */
  const sheet = (kind, aside, ...parts) => {
    const title = holding(
      "h2",
      "",
      make("small", "", say(`kit.${kind}`)),
      " ",
      say(`kit.${plan.name}.title`),
    );
    return holding("section", `sheet ${kind}`, holding("div", "top", title, make("p", "", aside)), ...parts);
  };
  /** @param {string} name */
  const heading = (name) => make("h3", "", say(`kit.${name}`));

  let minute = 0;
  const steps = plan.steps.map((step, index) => {
    const from = minute;
    minute += step.minutes ?? 0;
    const text = holding("p", "", words("step", index, step));
    if (step.has_devices)
      text.append(" ", make("i", "", say("kit.devices", { note: words("step", index, step, ".devices") })));
    return holding("li", "", make("b", "", say("kit.span", { from, to: minute })), text);
  });
  const aims = Array.from({ length: plan.aims }, (_, index) => make("li", "", words("aim", index)));
  const questions = plan.questions.map((item, index) =>
    holding(
      "li",
      "",
      make("b", "", words("question", index, item)),
      " ",
      words("question", index, item, ".answer"),
    ),
  );
  /** @param {boolean} isAnswered */
  const tasks = (isAnswered) =>
    plan.tasks.map((task, index) => {
      const text = holding("div", "text", make("p", "", words("task", index, task)));
      if (isAnswered) text.append(make("p", "answer", words("task", index, task, ".answer")));
      else if (task.space === "write") text.append(holding("div", "ruled", make("i"), make("i")));
      const isForPlay = task.space === "draw" && !isAnswered;
      const names = isAnswered ? (task.solution ?? task.pictures) : task.pictures;
      const figures = (names ?? []).map((name) => {
        const label = say("kit.picture", { record: kit.records[name] });
        return figureOf(kit.pictures[name], { label, isNumbered: isAnswered, isForPlay });
      });
      const beside = holding("div", "beside", ...figures, ...(task.table ? [tableOf(task, isAnswered)] : []));
      return holding("li", isForPlay ? "to-play" : "", text, beside);
    });

  const ages = say(`kit.${plan.name}.ages`);
  return [
    sheet(
      "plan",
      ages,
      ...[heading("aims"), holding("ul", "aims", ...aims)],
      ...[heading("rules_title"), make("p", "", say("kit.rules"))],
      ...[heading("steps"), holding("ol", "steps", ...steps)],
      ...[heading("questions"), holding("ol", "questions", ...questions)],
    ),
    sheet("worksheet", say("kit.name"), holding("ol", `tasks ${plan.name}`, ...tasks(false))),
    sheet("answers", ages, holding("ol", "tasks", ...tasks(true))),
  ];
}

/** @type {(task: Item, isAnswered: boolean) => HTMLTableElement} */
function tableOf(task, isAnswered) {
  const rows = (task.table ?? []).map((name, row) => {
    const values = /** @type {number[]} */ (valuesOf(task)[name]);
    const cells = values.map((value) => make("td", "", isAnswered || row === 0 ? String(value) : ""));
    return holding("tr", "", make("th", "", say(`kit.row.${name}`)), ...cells);
  });
  return holding("table", "", holding("tbody", "", ...rows));
}
