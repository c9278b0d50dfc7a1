/** @import { Command, Event as SessionEvent } from "messages" */

import { element, find, showText } from "../dom.js";
import { tell } from "../words.js";
import { copyOnPress } from "./clipboard.js";
import { showDialog } from "./dialogs.js";

/** Begins as a move does, perhaps after its number, and has no word and no other move in it. */
const ONE_MOVE = /^[^\p{L}\d]*(\d+[.)]+\s*)?\d+!*\s*\(\s*\d[^\p{L}(]*$/u;
const MAX_MOVE = 2_000;

/** Play by post: a move is typed or pasted in club notation, and the last one is copied. */
export class Post {
  #send;
  #dialog = find("post", HTMLDialogElement);
  #box = find("post-move", HTMLInputElement);
  #last = find("last-move", HTMLInputElement);

  /** @param {(command: Command, onReply?: (event: SessionEvent) => void) => void} send */
  constructor(send) {
    this.#send = send;
    copyOnPress("copy-last-move", this.#last);
    element("post-form").addEventListener("submit", (event) => {
      event.preventDefault();
      this.#play(this.#box.value.slice(0, MAX_MOVE));
    });
    this.#box.addEventListener("input", () => showText("post-note", ""));
    // It comes before the opening of a game, and works in a room too.
    addEventListener("paste", (event) => this.#paste(event), { capture: true });
  }

  refresh() {
    this.#box.value = "";
    showText("post-note", "");
    this.#showLast();
  }

  /**
   * Plays a text if it is one move, and says whether it was.
   * @param {string} text
   */
  take(text) {
    const isMove = text.length <= MAX_MOVE && ONE_MOVE.test(text);
    if (isMove) this.#play(text);
    return isMove;
  }

  /** A move that takes long must not keep the board and Undo covered. A refusal brings the dialog back. */
  makeWay() {
    if (this.#dialog.open) showDialog(null);
  }

  /** @param {ClipboardEvent} event */
  #paste(event) {
    const isTyping = event.target instanceof Element && event.target.matches(":read-write");
    if (isTyping || !this.take(event.clipboardData?.getData("text/plain") ?? "")) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  /** @param {string} text */
  #play(text) {
    this.#send({ type: "typed_move", text }, (reply) => {
      if (reply.type !== "refused") return showDialog(null);
      if (!this.#dialog.open) this.#showLast();
      showDialog("post");
      this.#box.value = text.trim();
      this.#box.focus();
      showText("post-note", tell(reply.message));
    });
  }

  #showLast() {
    element("post-last").hidden = true;
    this.#send({ type: "export", form: "text" }, (reply) => {
      if (reply.type !== "text") return;
      this.#last.value = reply.last_move ?? "";
      element("post-last").hidden = reply.last_move === null;
    });
  }
}
