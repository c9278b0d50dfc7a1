/** @import { Command, Event as SessionEvent, View } from "messages" */

import { keepInTab, tabState } from "./tab-storage.js";
import { work } from "./work.js";

const BEGINS = ["stroke", "loop", "pick", "resign"];
const GOES_ON = ["other_side", "enclose", "confirm"];

/**
 * The commands of a move that is not yet in the game. They are sent again after a lost connection or a reload, if the
 * position is still the one that they were for, so the move is made and counts once.
 */
export class PendingMove {
  #room;
  #at = "";
  /** @type {Command[]} */
  #commands = [];
  /** @type {Set<Command>} */
  #unanswered = new Set();
  #isInterrupted = true;

  /** @param {string} room Empty for the player's own games. */
  constructor(room) {
    this.#room = room;
    ({ at: this.#at = "", commands: this.#commands = [] } = tabState().move ?? {});
  }

  get last() {
    return this.#commands.at(-1);
  }

  /**
   * Notes a command that is being sent. Gives what to call with its reply.
   * @type {(command: Command) => (reply: SessionEvent) => void}
   */
  note(command) {
    const worked = work.note(command, () => this.#keep([]));
    if (![...BEGINS, ...GOES_ON].includes(command.type)) return worked;
    this.#keep([...(BEGINS.includes(command.type) ? [] : this.#commands), command]);
    this.#unanswered.add(command);
    return (reply) => {
      worked();
      this.#unanswered.delete(command);
      if (reply.type !== "view" || command.type === "resign")
        this.#keep(this.#commands.filter((other) => other !== command));
    };
  }

  /**
   * A move that has made the session fail, or that it could not read, would fare no better if sent again.
   * @param {SessionEvent} event
   */
  hear(event) {
    if (event.type !== "error" || !["crashed", "message_unreadable"].includes(event.message.code)) return;
    this.#unanswered.clear();
    this.#keep([]);
    work.abandon();
  }

  /** The connection is a new one, and knows nothing of the move. */
  interrupt() {
    this.#isInterrupted = true;
  }

  /**
   * Notes a view, and gives the commands that must be sent again.
   * @param {View} view
   */
  follow({ game, stamp, proposal }) {
    const [at, wasInterrupted] = [`${this.#room} ${game} ${stamp}`, this.#isInterrupted];
    // A resignation from a room's game stands, whatever has been played since.
    const resigns =
      this.#room && this.last?.type === "resign" && this.#at.startsWith(`${this.#room} ${game} `);
    const again = wasInterrupted && (at === this.#at || resigns) ? this.#commands : [];
    const isOver = at !== this.#at || (!proposal && this.#unanswered.size === 0);
    this.#at = at;
    this.#isInterrupted = false;
    if (wasInterrupted) this.#unanswered.clear();
    if ((wasInterrupted || isOver) && this.#commands.length > 0) this.#keep([]);
    return again;
  }

  /** @param {Command[]} commands */
  #keep(commands) {
    this.#commands = commands;
    keepInTab({ move: { at: this.#at, commands } });
  }
}
