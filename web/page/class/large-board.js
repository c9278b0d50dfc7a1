/** @import { Tally, TeacherView, Tile } from "messages" */
/** @import { Ask } from "./names.js" */

import { button, element, find, make, showText } from "../dom.js";
import { showDialog } from "../panels/dialogs.js";
import { pictureOf } from "../thumbnail.js";
import { say } from "../words.js";
import { confirmThen } from "./confirm.js";
import { namesAt, resultOf } from "./names.js";

/** The size of its dots, against those on a pupil's sheet. */
const DOTS = 0.9;

/** One board for the whole class to see, live or at an earlier move. Nothing here changes its game. */
export class LargeBoard {
  #ask;
  #dialog = find("large", HTMLDialogElement);
  /** @type {TeacherView | null} */
  #view = null;
  /** @type {Map<string, Tile>} */
  #tiles = new Map();
  #room = "";
  /** @type {Tally | null} The board's first game, while that is shown in place of a rematch. */
  #first = null;
  /** @type {number | null} The moves that are shown, unless it follows the game. */
  #moves = null;

  /**
   * @param {Ask} ask
   * @param {string} code
   */
  constructor(ask, code) {
    this.#ask = ask;
    const strides = { Home: -Infinity, ArrowLeft: -1, ArrowRight: 1, End: Infinity };
    for (const [key, stride] of Object.entries(strides)) {
      button(`step-${key}`).addEventListener("click", () => this.#step(stride));
      this.#dialog.addEventListener("keydown", (event) => event.key === key && this.#step(stride));
    }
    button("first-game").addEventListener("click", () => {
      this.#first = this.#first ? null : (this.#board?.result ?? null);
      this.#step(Infinity);
    });
    button("break-up").addEventListener("click", () =>
      confirmThen("wall.break_up", say("wall.break_up_note"), () =>
        ask({ type: "break_up", room: this.#room }),
      ),
    );
    button("analyse").addEventListener("click", async () => {
      const reply = await ask({ type: "review", room: this.#room, game: this.#first?.game ?? null });
      if (reply?.type === "kept") location.assign(`./#review=${reply.id}&teaching=${code}`);
    });
  }

  /** @param {string} room */
  open(room) {
    [this.#room, this.#moves, this.#first] = [room, null, null];
    this.#render();
    showDialog("large");
  }

  /** @param {TeacherView} view */
  show(view) {
    this.#view = view;
    for (const room of this.#tiles.keys())
      if (!view.boards.some((board) => board.room === room)) this.#tiles.delete(room);
    if (this.#dialog.open) this.#render();
  }

  /** @param {Tile} tile */
  showTile(tile) {
    this.#tiles.set(tile.room, tile);
    if (!this.#dialog.open || tile.room !== this.#room || this.#first) return;
    if (tile.moves <= (this.#moves ?? 0)) this.#moves = null;
    this.#render();
  }

  get #board() {
    return this.#view?.boards.find(({ room }) => room === this.#room);
  }

  /** @param {number} stride */
  async #step(stride) {
    const [room, first] = [this.#room, this.#first];
    const last = (first ?? this.#tiles.get(room))?.moves ?? 0;
    const moves = Math.min(Math.max((this.#moves ?? last) + stride, 0), last);
    this.#moves = moves < last || first ? moves : null;
    const reply =
      this.#moves === null ? null : await this.#ask({ type: "look", room, game: first?.game ?? null, moves });
    if (reply?.type === "looked" && moves === this.#moves && room === this.#room)
      element("large-picture").replaceChildren(pictureOf(reply.picture, DOTS));
    this.#render();
  }

  #render() {
    const [tile, board] = [this.#tiles.get(this.#room), this.#board];
    if (!tile || !board || !this.#view) return this.#dialog.close();
    button("break-up").hidden = board.result !== null;
    button("first-game").hidden = (board.result?.game ?? tile.game) === tile.game;
    showText("first-game", say(this.#first ? "wall.to_rematch" : "wall.to_first"));
    const names = namesAt(board, this.#view.pupils);
    const chips = names.map((name, seat) => {
      const chip = make("span", `p${seat}`);
      chip.append(make("i", "swatch"), name);
      return chip;
    });
    element("large-title").replaceChildren(...chips);
    if (this.#moves === null) element("large-picture").replaceChildren(pictureOf(tile.picture, DOTS));
    const now =
      tile.mover === null ? resultOf(tile.winners, names) : say("turn.playing", { name: names[tile.mover] });
    showText(
      "large-note",
      this.#moves === null
        ? say("wall.live", { now, count: tile.moves })
        : say("wall.earlier", { moves: this.#moves, total: (this.#first ?? tile).moves }),
    );
  }
}
