/** @import { Command, Event as TableEvent, RoomCommand, Setup, View } from "messages" */
/** @import { Point } from "../board/geometry.js" */
/** @import { LinkListener } from "./socket.js" */

import { remember, remembered } from "../notebook.js";
import { say } from "../words.js";
import { SocketLink } from "./socket.js";

/** A command with no answer after this long went into a connection that has died without a word. */
const PATIENCE_MS = 10_000;

/** How often, and with how many points at most, the others are told of a line that is being drawn. */
const PEN_MS = 60;
const PEN_POINTS = 500;

const address = () => location.origin + location.pathname;

/** The name of the room in the page's address, if there is one. */
export const roomInAddress = () => /^#room=(\w*)/.exec(location.hash)?.[1];

/**
 * Makes a room and goes there.
 * @type {(setup: Setup, aspect: number, failed: (message: string) => void) => void}
 */
export function createRoom(setup, aspect, failed) {
  const link = new SocketLink("room", {
    opened: () => link.send({ type: "create", setup, aspect, address: address() }),
    event(event) {
      link.close();
      if (event.type === "invitation") location.hash = `room=${event.invitation.room}`;
      else if (event.type === "error") failed(event.message);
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
  /** @type {Command[]} The move so far. It is sent again after a break, and the serial sees that it counts once. */
  #unsettled = [];
  #watchdog = 0;
  /** @type {{ points: Point[], is_new: boolean } | null} */
  #pen = null;

  /**
   * @param {string} room
   * @param {LinkListener & { shutOut(message: string): void }} listener
   */
  constructor(room, listener) {
    this.#listener = listener;
    this.#socket = new SocketLink("room", {
      opened: () => {
        this.#isIn = false;
        this.#socket.send({ type: "enter", room, address: address() });
      },
      event: (event) => this.#receive(event),
      lost: () => listener.lost(say("trouble.room_lost")),
    });
    // A device that has slept or changed its network may hold a dead connection, and must not miss a move.
    const check = () => !document.hidden && this.#isIn && this.send({ type: "hello", aspect: 1 });
    addEventListener("online", check);
    document.addEventListener("visibilitychange", check);
  }

  connect() {
    this.#socket.connect();
  }

  /** @param {Command} command */
  send(command) {
    if (command.type === "settings") {
      remember({ settings: command.settings });
      if (this.#view) this.#show(this.#view, { frames: [], new_line: null, traced: false });
      return;
    }
    if (["stroke", "pick", "cancel", "undo"].includes(command.type)) this.#unsettled = [];
    if (["stroke", "pick", "other_side", "enclose", "confirm", "resign"].includes(command.type))
      this.#unsettled.push(command);
    if (command.type === "stroke") this.#pen = null;
    this.ask({ type: "play", serial: this.#serial, command });
  }

  /** @param {RoomCommand} command */
  ask(command) {
    this.#watchdog ||= setTimeout(() => {
      this.#watchdog = 0;
      this.#socket.close();
      this.#socket.connect();
    }, PATIENCE_MS);
    this.#socket.send(command);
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

  /** @param {TableEvent} event */
  #receive(event) {
    clearTimeout(this.#watchdog);
    this.#watchdog = 0;
    if (event.type === "view") {
      if (event.view.room?.serial !== this.#serial) this.#unsettled = [];
      // It may be this browser that has taken a seat, in another tab.
      if (this.#seat === null && (event.view.room?.open.length ?? 0) < (this.#view?.room?.open.length ?? 0))
        this.send({ type: "hello", aspect: 1 });
      return this.#show(event.view, event.motion);
    }
    if (event.type === "seat") this.#seat = event.seat;
    if (event.type === "refused" && this.#unsettled.pop()?.type === "stroke") this.draw(null, true);
    if (event.type === "error" && !this.#isIn) {
      this.#socket.close();
      return this.#listener.shutOut(event.message);
    }
    if (event.type !== "pen" || this.#view?.mover !== this.#seat) this.#listener.event(event);
    if (event.type === "invitation") {
      this.#isIn = true;
      this.#listener.opened();
      for (const command of this.#unsettled) this.ask({ type: "play", serial: this.#serial, command });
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
    if (can_draw && settings.auto_place && view.proposal && this.#unsettled.at(-1)?.type === "stroke")
      this.send({ type: "confirm", at: null });
  }
}
