/** @import { Command, Settings, Theme, View } from "messages" */

import { button, find } from "../dom.js";

/** @typedef {Exclude<keyof Settings, "theme">} Switch */

/** The settings, wherever their switches are, and the menu's buttons. */
export class Menu {
  /** @type {Settings | null} */
  #settings = null;
  #theme = find("theme", HTMLSelectElement);
  #switches = [...document.querySelectorAll("input")].filter((input) => input.dataset.setting);

  /** @param {(command: Command) => void} send */
  constructor(send) {
    /** @param {Partial<Settings>} change */
    const change = (change) => {
      if (!this.#settings) return;
      this.#settings = { ...this.#settings, ...change };
      send({ type: "settings", settings: this.#settings });
    };
    this.#theme.addEventListener("change", () => change({ theme: /** @type {Theme} */ (this.#theme.value) }));
    for (const input of this.#switches) {
      input.addEventListener("change", () => change({ [String(input.dataset.setting)]: input.checked }));
    }
  }

  /** @param {View} view */
  show({ settings, resigner, lines, exercise, to_place }) {
    this.#settings = settings;
    this.#theme.value = settings.theme;
    for (const input of this.#switches)
      input.checked = settings[/** @type {Switch} */ (input.dataset.setting)];
    document.documentElement.dataset.theme = settings.theme;
    document.documentElement.classList.toggle("pencil", !settings.coloured);
    button("resign").disabled = button("to-resign").disabled = resigner === null;
    button("analyse").disabled = exercise !== null || to_place > 0;
    button("to-share").disabled = button("analyse").disabled;
    // The outlines of a lesson's lands would not move with the picture.
    button("tidy").disabled = lines.length === 0 || Boolean(exercise?.lands.length);
  }
}
