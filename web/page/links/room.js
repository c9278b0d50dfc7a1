/** @import { Command, Event as SessionEvent, RoomCommand, Setup, View } from "messages" */
/** @import { Point } from "../board/geometry.js" */
/** @import { Reply } from "./requests.js" */
/** @import { LinkListener } from "./socket.js" */

import { remember, remembered } from "../remembered.js";
import { say, tell } from "../words.js";
import { PendingMove } from "./pending-move.js";
import { Requests } from "./requests.js";
import { SocketLink } from "./socket.js";

/** A command with no answer after this long went into a connection that has died without a word. */
const PATIENCE_MS = 10_000;

/** How often, and with how many points at most, the others are told of a line that is being drawn. */
const PEN_MS = 60;
const PEN_POINTS = 500;

/** @param {Command} [command] */
const isDrawn = (command) => command?.type === "stroke" || command?.type === "loop";

const pageAddress = () => location.origin + location.pathname;

/**
 * Makes a room and goes there.
 * @type {(setup: Setup, aspect: number, failed: (message: string) => void) => void}
 */
export function createRoom(setup, aspect, failed) {
  const link = new SocketLink("room", {
    opened: () => link.send({ type: "create", setup, aspect, address: pageAddress() }),
    event(event) {
      link.close();
      if (event.type === "invitation") location.hash = `room=${event.invitation.room}`;
      else if (event.type === "error") failed(tell(event.message));
    },
    lost(message) {
      link.close();
      failed(message);
    },
  });
}

/** The line to a room. Everyone there is sent the same view, and this makes it the visitor's own. */
export class RoomLink {
  #listener;
  #socket;
  #isIn = false;
  /** @type {number | null} */
  #seat = null;
  /** @type {View | null} */
  #view = null;
  #requests = new Requests();
  #move;
  #watchdog = 0;
  /** @type {{ points: Point[], is_new: boolean } | null} */
  #pen = null;

  /**
   * @param {string} room
   * @param {LinkListener & { shutOut(message: string): void }} listener
   */
  constructor(room, listener) {
    this.#listener = listener;
    this.#move = new PendingMove(room);
    this.#socket = new SocketLink("room", {
      opened: () => {
        this.#isIn = false;
        this.#socket.send({ type: "enter", room, address: pageAddress() });
      },
      event: (event) => this.#receive(event),
      lost: () => listener.lost(say("trouble.room_lost")),
    });
    // A device that has slept or changed its network may hold a dead connection, and must not miss a move.
    const check = () => !document.hidden && this.#isIn && this.greet();
    addEventListener("online", check);
    document.addEventListener("visibilitychange", check);
  }

  connect() {
    this.#socket.connect();
  }

  /** Asks how things stand. */
  greet() {
    this.send({ type: "hello", aspect: 1 });
  }

  /** @type {(command: Command, onReply?: (event: SessionEvent) => void) => void} */
  send(command, onReply) {
    if (command.type === "settings") {
      remember({ settings: command.settings });
      if (this.#view) this.#show(this.#view, { frames: [], new_line: null, traced: false });
      return;
    }
    if (isDrawn(command)) this.#pen = null;
    const answered = this.#move.note(command);
    this.ask({ type: "play", serial: this.#serial, command }, (reply) => {
      if (isDrawn(command) && reply.type === "refused") this.draw(null, true);
      answered(reply);
      onReply?.(reply);
    });
  }

  /** @type {(command: RoomCommand, onReply?: (event: SessionEvent) => void) => void} */
  ask(command, onReply) {
    this.#watchdog ||= setTimeout(() => {
      this.#watchdog = 0;
      this.#socket.close();
      this.#socket.connect();
    }, PATIENCE_MS);
    this.#socket.send(this.#requests.number(command, onReply));
  }

  /**
   * Shows the others a line as it is drawn. No point stands for a line that is dropped.
   * @type {(point: Point | null, isNew: boolean) => void}
   */
  draw(point, isNew) {
    if (!this.#pen) {
      setTimeout(() => {
        if (this.#pen)
          this.#socket.send({ type: "pen", ...this.#pen, points: this.#pen.points.slice(-PEN_POINTS) });
        this.#pen = null;
      }, PEN_MS);
    }
    if (!this.#pen || isNew) this.#pen = { points: [], is_new: isNew };
    if (point) this.#pen.points.push(point);
  }

  get #serial() {
    return this.#view?.room?.serial ?? 0;
  }

  /** @param {Reply} event */
  #receive(event) {
    clearTimeout(this.#watchdog);
    this.#watchdog = 0;
    this.#requests.hear(event);
    this.#move.hear(event);
    if (event.type === "view") {
      const again = this.#move.follow(event.view);
      // It may be this browser that has taken a seat, in another tab.
      if (this.#seat === null && (event.view.room?.open.length ?? 0) < (this.#view?.room?.open.length ?? 0))
        this.greet();
      this.#show(event.view, event.motion);
      for (const command of again) this.send(command);
      return;
    }
    if (event.type === "seat") this.#seat = event.seat;
    if (event.type === "error" && !this.#isIn) {
      this.#socket.close();
      return this.#listener.shutOut(tell(event.message));
    }
    if (event.type !== "pen" || this.#view?.mover !== this.#seat) this.#listener.event(event);
    if (event.type === "invitation") {
      this.#isIn = true;
      this.#listener.opened();
      this.#move.interrupt();
      this.greet();
    }
  }

  /** @type {(view: View, motion: import("messages").Motion) => void} */
  #show(view, motion) {
    this.#view = view;
    const [seat, settings] = [
      this.#seat,
      { ...view.settings, show_regions: false, ...remembered().settings },
    ];
    const can_draw = view.can_draw && view.mover === seat;
    const own = {
      ...view,
      can_draw,
      settings,
      numbered: settings.show_numbers,
      regions: settings.show_regions ? view.regions : [],
      can_undo:
        (can_draw && view.proposal !== null) || (seat !== null && (view.room?.can_take_back[seat] ?? false)),
      resigner: seat !== null && !view.result && !view.players[seat].resigned ? seat : null,
      room: view.room && { ...view.room, seat },
    };
    this.#listener.event({ type: "view", view: own, motion });
    if (can_draw && settings.auto_place && view.proposal && isDrawn(this.#move.last))
      this.send({ type: "confirm", at: null });
  }
}
