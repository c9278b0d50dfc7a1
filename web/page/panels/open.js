/** @import { Command, Offer, View } from "messages" */
/** @import { Post } from "./post.js" */

import { address, replaceFragment } from "../address.js";
import { button, element, find, showText } from "../dom.js";
import { partsOf, textOf } from "../files.js";
import { say } from "../words.js";
import { showDialog } from "./dialogs.js";
import { showOffers } from "./offers.js";

/** The header of a file of many games, under any title. */
const ARCHIVE = /^.{0,4000}"format":\s*"sprouts-games"/s;

/** A longer text is no record, and would only make the box slow. */
const MAX_SHOWN = 20_000;

/** Opens a saved game, a record, a link or a position string: from its dialog, or dropped, pasted or in the address. */
export class Opener {
  #send;
  #aspect;
  #post;
  #importGames;
  #dialog = find("open", HTMLDialogElement);
  #box = find("open-text", HTMLTextAreaElement);
  /** @type {string[] | null} The parts of the text that is on its way. */
  #parts = null;
  #game = "";
  /** @type {number | undefined} Which of several games in that text. */
  #chosen;

  /**
   * @param {(command: Command) => void} send
   * @param {() => number} aspect
   * @param {Post} post
   * @param {(file: Blob) => void} importGames
   */
  constructor(send, aspect, post, importGames) {
    this.#importGames = importGames;
    this.#post = post;
    this.#send = send;
    this.#aspect = aspect;
    const chooser = find("open-file", HTMLInputElement);
    button("open-go").addEventListener("click", () => this.#open(this.#box.value));
    button("open-choose").addEventListener("click", () => chooser.click());
    chooser.addEventListener("change", async () => {
      await this.#read(chooser.files?.[0]);
      chooser.value = "";
    });
    this.#box.addEventListener("input", () => {
      showText("open-note", "");
      showOffers([]);
    });
    this.#dialog.addEventListener("close", () => {
      if (this.#parts) send({ type: "cancel" });
      this.#rest("");
      showOffers([]);
    });
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => this.#take(event, event.dataTransfer));
    addEventListener("paste", (event) => this.#take(event, event.clipboardData));
    addEventListener("hashchange", () => this.#followAddress());
  }

  /** @param {View} view */
  show({ game }) {
    const before = this.#game;
    this.#game = game;
    if (!before) this.#followAddress();
    else if (this.#parts && game !== before) {
      this.#rest("");
      this.#box.value = "";
      this.#dialog.close();
    }
  }

  /** @param {number} part */
  received(part) {
    this.#sendPart(part + 1);
  }

  /** @param {Offer[]} games Those of the text that was on its way. */
  offer(games) {
    const text = this.#parts?.join("");
    if (text === undefined) return;
    this.#rest(say("offer.choose", { count: games.length }));
    element("open-note").classList.remove("refusal");
    showOffers(games, (game) => this.#open(text, game));
  }

  /**
   * Shows why the text was refused, with the place selected. Says whether one was on its way.
   * @param {string} message
   * @param {unknown} [cause] For a record it has the line and the column, and for a string the place.
   */
  refuse(message, cause) {
    if (!this.#parts) return false;
    this.#rest(message);
    const {
      line,
      column = 1,
      place,
    } = /** @type {{ line?: number, column?: number, place?: number }} */ (cause ?? {});
    if (place && this.#box.value) {
      this.#box.focus();
      this.#box.setSelectionRange(place - 1, place);
    } else if (line && this.#box.value) {
      const start = this.#box.value
        .split("\n", line - 1)
        .reduce((sum, text) => sum + text.length + 1, column - 1);
      this.#box.focus();
      this.#box.setSelectionRange(start, start + this.#box.value.slice(start).search(/\s|$/));
    }
    return true;
  }

  /** @type {(event: Event, data: DataTransfer | null) => void} */
  #take(event, data) {
    const [file, text] = [
      data?.files[0],
      data?.getData("text/plain") || data?.getData("text/uri-list") || "",
    ];
    const isTyping = event.target instanceof Element && event.target.matches(":read-write");
    if (!file && (!text.trim() || (isTyping && (event.target !== this.#box || text.length <= MAX_SHOWN))))
      return;
    event.preventDefault();
    if (file) this.#read(file);
    else this.#open(text);
  }

  #followAddress() {
    const { link } = address();
    if (!link) return;
    // Otherwise a reload would open it again, and not the game as it has gone on.
    replaceFragment("");
    this.#open(link);
  }

  /** @param {File | undefined} file */
  async #read(file) {
    if (!file) return;
    const { text, refusal } = await textOf(file);
    if (!refusal) return this.#open(text);
    showDialog("open");
    this.#rest(refusal);
  }

  /** @type {(text: string, game?: number) => void} */
  #open(text, game) {
    if (!this.#parts && this.#post.take(text)) return;
    if (ARCHIVE.test(text)) return this.#importGames(new Blob([text]));
    showDialog("open");
    if (this.#parts) return;
    this.#chosen = game;
    if (game === undefined) showOffers([]);
    this.#box.value = text.length <= MAX_SHOWN && !/^\s*\{\s*"|\0/.test(text) ? text : "";
    this.#parts = partsOf(text);
    button("open-go").disabled = true;
    element("open-note").className = "";
    showText("open-note", say("open.drawing"));
    this.#sendPart(0);
  }

  /** @param {number} part */
  #sendPart(part) {
    const parts = this.#parts ?? [];
    if (part >= parts.length) return;
    this.#send({
      type: "open",
      text: parts[part],
      part,
      is_last: part === parts.length - 1,
      game: this.#chosen,
      aspect: this.#aspect(),
    });
  }

  /** @param {string} refusal */
  #rest(refusal) {
    this.#parts = null;
    button("open-go").disabled = false;
    element("open-note").className = "refusal";
    showText("open-note", refusal);
  }
}
