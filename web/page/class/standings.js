/** @import { TeacherView } from "messages" */

import { element } from "../dom.js";
import { LOCALE } from "../words.js";
import { rowOf } from "./table.js";

/** @param {TeacherView} view */
export function showStandings({ standings, pupils, switches }) {
  element("standings").hidden = !switches.shows_standings;
  const rows = (switches.shows_standings ? standings : []).map(({ place, pupil, half_points, played }) =>
    rowOf([place, pupils[pupil].name, (half_points / 2).toLocaleString(LOCALE), played]),
  );
  element("ranks").replaceChildren(...rows);
}
