/** @import { Command, Event as SessionEvent } from "messages" */
/** @import { Reply } from "./requests.js" */
/** @import { LinkListener } from "./socket.js" */

import { address } from "../address.js";
import { PendingMove } from "./pending-move.js";
import { Requests } from "./requests.js";
import { SocketLink } from "./socket.js";
import { keepInTab, tabState } from "./tab-storage.js";
import { work } from "./work.js";
import { WorkerLink } from "./worker.js";

/** The line to this tab's own session, on either host. It keeps the tab's place through a reload or a restart. */
export class SoloLink {
  #listener;
  #aspect;
  #line;
  #requests = new Requests();
  #move = new PendingMove("");
  #bookmark = tabState().bookmark;
  /** The first view of a tab that has come to review a room's game would be of another game. */
  #skipsView = false;

  /**
   * @param {boolean} isStatic
   * @param {() => number} aspect
   * @param {LinkListener} listener
   */
  constructor(isStatic, aspect, listener) {
    this.#listener = listener;
    this.#aspect = aspect;
    let roomGame = address().review?.game;
    /** @type {LinkListener} */
    const own = {
      opened: () => {
        this.#move.interrupt();
        listener.opened();
        const is_learning = address().exercise !== undefined;
        this.send({ type: "hello", aspect: aspect(), bookmark: this.#bookmark, is_learning });
        this.#skipsView = roomGame !== undefined;
        if (roomGame) this.send({ type: "past", request: { review: roomGame } });
        roomGame = undefined;
      },
      event: (event) => this.#receive(event),
      lost: (message) => {
        this.#requests.abandon();
        listener.lost(message);
      },
    };
    this.#line = isStatic ? new WorkerLink(own) : new SocketLink("socket", own);
    // Another tab may have played on meanwhile.
    const check = () => !document.hidden && this.#bookmark && this.greet();
    addEventListener("focus", check);
    document.addEventListener("visibilitychange", check);
  }

  connect() {
    this.#line.connect();
  }

  /** Asks how things stand. */
  greet() {
    if (this.#line.isOpen) this.send({ type: "hello", aspect: this.#aspect() });
  }

  /** @type {(command: Command, onReply?: (event: SessionEvent) => void) => void} */
  send(command, onReply) {
    const answered = this.#move.note(command);
    this.#line.send(
      this.#requests.number(command, (reply) => {
        answered(reply);
        onReply?.(reply);
      }),
    );
  }

  /**
   * The reply to a command, or null if the connection is lost first.
   * @param {Command} command
   */
  ask(command) {
    return this.#requests.await((onReply) => work.inTurn(() => this.send(command, onReply)));
  }

  /** @param {Reply} event */
  #receive(event) {
    this.#requests.hear(event);
    this.#move.hear(event);
    if (event.type !== "view") return this.#listener.event(event);
    this.#bookmark = event.bookmark;
    if (this.#skipsView) {
      this.#skipsView = false;
      return;
    }
    const again = this.#move.follow(event.view);
    this.#listener.event(event);
    // A look at a room's game does not take the tab away from its own.
    if (!address().review) keepInTab({ bookmark: event.bookmark });
    for (const command of again) this.send(command);
  }
}
