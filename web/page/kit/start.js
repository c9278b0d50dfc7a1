// The lesson kit's script. The address names the plan that is on show.

/** @import { Kit } from "./sheets.js" */

import { button, element, make } from "../dom.js";
import { loadLessonWords, loadWords, say } from "../words.js";
import { sheetsOf } from "./sheets.js";

/** @param {string} name */
async function load(name) {
  const response = await fetch(new URL(`${name}.json`, import.meta.url));
  if (!response.ok) throw new Error(`the ${name} did not come: ${response.status}`);
  return response.json();
}

/** @param {Kit} kit */
function show(kit) {
  const shown = kit.plans.find(({ name }) => `#${name}` === location.hash) ?? kit.plans[0];
  document.title = `${say("kit.title")}: ${say(`kit.${shown.name}.title`)}`;
  for (const link of element("plans").querySelectorAll("a"))
    link.setAttribute("aria-current", String(link.hash === `#${shown.name}`));
  element("sheets").replaceChildren(...sheetsOf(shown, kit));
}

/** @param {Kit} kit */
function begin(kit) {
  for (const { name } of kit.plans) {
    const link = Object.assign(make("a"), { href: `#${name}` });
    link.append(make("b", "", say(`kit.${name}.ages`)), " ", make("span", "", say(`kit.${name}.title`)));
    element("plans").append(link);
  }
  for (const [id, isForPupils] of Object.entries({ "print-all": false, "print-worksheet": true })) {
    button(id).addEventListener("click", () => {
      document.body.classList.toggle("for-pupils", isForPupils);
      print();
    });
  }
  addEventListener("afterprint", () => document.body.classList.remove("for-pupils"));
  addEventListener("hashchange", () => show(kit));
  element("printing").hidden = false;
  show(kit);
}

Promise.all([load("plans"), load("pictures"), loadWords(loadLessonWords)]).then(
  ([{ plans, pictures: records }, pictures]) => begin({ plans, records, pictures }),
  () => {
    document.body.textContent = "Sprouts could not load. Check your connection, and reload the page.";
  },
);
