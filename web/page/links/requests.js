/** @import { Event as SessionEvent } from "messages" */

/** @typedef {SessionEvent & { reply_to?: number }} Reply */

/** Numbers commands, and hands each reply to whoever asked for it. */
export class Requests {
  #count = 0;
  /** @type {Map<number, (event: SessionEvent) => void>} */
  #askers = new Map();

  /**
   * @template {object} T
   * @param {T} command
   * @param {(event: SessionEvent) => void} [onReply]
   */
  number(command, onReply) {
    const id = ++this.#count;
    if (onReply) this.#askers.set(id, onReply);
    return { ...command, id };
  }

  /** @param {Reply} event */
  hear(event) {
    const asker = this.#askers.get(event.reply_to ?? 0);
    this.#askers.delete(event.reply_to ?? 0);
    asker?.(event);
  }
}
