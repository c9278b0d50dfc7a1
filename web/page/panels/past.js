/** @import { PastGame, PastRequest } from "messages" */

import { icon } from "../art.js";
import { button, element, find, make } from "../dom.js";
import { say, tell } from "../words.js";

/** The list of past games. */
export class Past {
  #ask;
  #list = element("past-games");

  /** @param {(request: PastRequest) => void} ask */
  constructor(ask) {
    this.#ask = ask;
    button("more-past").addEventListener("click", () => this.#askForMore());
  }

  refresh() {
    this.#list.replaceChildren();
    element("no-past").hidden = true;
    this.#askForMore();
  }

  /** @type {(games: PastGame[], hasMore: boolean) => void} */
  add(games, hasMore) {
    this.#list.append(...games.map((game) => this.#row(game)));
    button("more-past").hidden = !hasMore;
    element("no-past").hidden = this.#list.children.length > 0;
  }

  /** @param {string} id */
  remove(id) {
    [...this.#list.children].find((item) => item.getAttribute("data-id") === id)?.remove();
    element("no-past").hidden = this.#list.children.length > 0 || !button("more-past").hidden;
  }

  #askForMore() {
    button("more-past").hidden = true;
    this.#ask({ list: this.#list.children.length });
  }

  /** @param {PastGame} game */
  #row({ id, played, title, about, is_current }) {
    const [item, open, remove] = [make("li"), make("button", "game"), make("button", "round")];
    const when = new Date(1000 * played).toLocaleString(undefined, {
      dateStyle: "medium",
      timeStyle: "short",
    });
    item.dataset.id = id;
    open.append(
      make("b", "", tell(title)),
      make("small", "", tell(about)),
      make("small", "", is_current ? say("past.current") : when),
    );
    open.addEventListener("click", () => {
      find("past", HTMLDialogElement).close();
      this.#ask({ open: id });
    });
    remove.ariaLabel = say("past.delete_label", { title, when });
    remove.append(icon("bin"));
    remove.hidden = is_current;
    // The question takes the other end of the row, so that a double tap cannot answer it.
    remove.addEventListener("click", () => {
      const [yes, no] = [make("button", "danger", say("past.delete")), make("button", "", say("past.keep"))];
      yes.addEventListener("click", () => this.#ask({ remove: id }));
      no.addEventListener("click", () => {
        item.replaceChildren(open, remove);
        open.focus();
      });
      item.replaceChildren(make("span", "", say("past.really_delete")), yes, no);
      no.focus();
    });
    item.append(open, remove);
    return item;
  }
}
