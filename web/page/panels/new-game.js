/** @import { Command, Level, Seat, Setup } from "messages" */

import { button, element, find, showText } from "../dom.js";
import { remembered } from "../remembered.js";
import { say } from "../words.js";

// The engine checks the form. These only shape it.
const MAX_PLAYERS = 6;
const USUAL_LIMIT_PER_SPOT = 8;

/** @param {string} id */
const input = (id) => find(id, HTMLInputElement);

/** The form for a new game. */
export class NewGame {
  #send;
  #isForRoom = false;
  #form = find("setup", HTMLFormElement);
  #first = find("first", HTMLSelectElement);
  #lines = find("lines", HTMLSelectElement);

  /**
   * @param {(command: Command) => void} send
   * @param {(setup: Setup, isForRoom: boolean) => void} start
   */
  constructor(send, start) {
    this.#send = send;
    this.#form.addEventListener("input", () => this.#refresh());
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#form.closest("dialog")?.close();
      start(this.#read(), this.#isForRoom);
    });
    for (const [id, step] of Object.entries({ fewer: -1, more: 1 })) {
      button(id).addEventListener("click", () => {
        input("spots").stepUp(step);
        this.#refresh();
      });
    }
    button("add-seat").addEventListener("click", () => {
      this.#addSeat({ name: "", computer: null });
      this.#refresh();
    });
  }

  /** @type {(setup: Setup, isForRoom: boolean) => void} */
  fill(setup, isForRoom) {
    this.#isForRoom = isForRoom;
    this.#form.classList.toggle("for-room", isForRoom);
    showText("new-game-title", isForRoom ? say("setup.friend_title") : say("setup.title"));
    showText("start", isForRoom ? say("setup.invite") : say("setup.start"));
    // The usual limit is left blank, so that it follows the number of dots.
    const hasOwnLimit = setup.move_limit !== null && setup.move_limit !== USUAL_LIMIT_PER_SPOT * setup.spots;
    input("spots").valueAsNumber = setup.spots;
    input("misere").checked = setup.misere;
    input("crossing").checked = setup.crossing;
    input("limit").value = hasOwnLimit ? String(setup.move_limit) : "";
    this.#lines.value = `${setup.start_lines},${setup.new_lines}`;
    find("variations", HTMLDetailsElement).open = setup.misere || setup.crossing || setup.start_lines === 4;
    element("seats").replaceChildren();
    const friends = [remembered().name ?? "", ""].map((name) => ({ name, computer: null }));
    for (const seat of isForRoom ? friends : setup.seats) this.#addSeat(seat);
    this.#refresh(this.#first.value === "random" ? "random" : String(isForRoom ? 0 : setup.first));
  }

  /** @param {string | null} message */
  forecast(message) {
    element("forecast").textContent = message;
  }

  /** @param {Seat} seat */
  #addSeat(seat) {
    element("seats").append(find("seat", HTMLTemplateElement).content.cloneNode(true));
    const { row, name, kind, remove } = this.#seats().slice(-1)[0];
    name.value = seat.name;
    kind.value = seat.computer ?? "";
    remove.addEventListener("click", () => {
      row.remove();
      this.#refresh();
      button("add-seat").focus();
    });
  }

  #seats() {
    return [...element("seats").children].map((row) => ({
      row,
      name: row.getElementsByTagName("input")[0],
      kind: row.getElementsByTagName("select")[0],
      remove: row.getElementsByTagName("button")[0],
    }));
  }

  #refresh(first = this.#first.value) {
    const seats = this.#seats();
    const starters = seats.map(({ row, name, kind, remove }, index) => {
      row.className = `p${index}`;
      const number = index + 1;
      const isOwn = this.#isForRoom && index === seats.findIndex((seat) => !seat.kind.value);
      const person = isOwn ? "setup.own_name" : this.#isForRoom ? "setup.friend" : "setup.player";
      name.placeholder = say(kind.value ? "setup.computer" : person, { number });
      name.ariaLabel = say("setup.name_label", { number });
      kind.ariaLabel = say("setup.kind_label", { number });
      remove.ariaLabel = say("setup.remove_label", { number });
      remove.hidden = seats.length <= 2;
      return new Option(name.value.trim() || (isOwn ? say("setup.you") : name.placeholder), String(index));
    });
    this.#first.replaceChildren(...starters, new Option(say("setup.anyone"), "random"));
    this.#first.value = first;
    this.#first.value ||= "0";
    button("add-seat").hidden = seats.length >= MAX_PLAYERS;

    const isEndless = this.#lines.value === "4,4";
    element("limit-row").hidden = input("limit").disabled = !isEndless;
    input("limit").placeholder = String(USUAL_LIMIT_PER_SPOT * input("spots").valueAsNumber || "");
    if (this.#form.checkValidity()) this.#send({ type: "forecast", setup: this.#read() });
    else this.forecast(null);
  }

  /** @returns {Setup} */
  #read() {
    const [start_lines, new_lines] = this.#lines.value.split(",").map(Number);
    return {
      spots: input("spots").valueAsNumber,
      misere: input("misere").checked,
      crossing: input("crossing").checked,
      start_lines,
      new_lines,
      move_limit: (new_lines === 4 && input("limit").valueAsNumber) || null,
      seats: this.#seats().map(({ name, kind }) => ({
        name: name.value,
        computer: /** @type {Level | ""} */ (kind.value) || null,
      })),
      first: this.#first.value === "random" ? null : Number(this.#first.value),
      by_hand: input("by-hand").checked,
    };
  }
}
