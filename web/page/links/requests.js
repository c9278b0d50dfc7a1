/** @import { Event as SessionEvent } from "messages" */

/** @typedef {SessionEvent & { reply_to?: number }} Reply */

/**
 * Numbers commands, and hands each reply to whoever asked for it.
 * @template [E=SessionEvent]
 */
export class Requests {
  #count = 0;
  /** @type {Map<number, (event: E) => void>} */
  #askers = new Map();
  /** @type {Set<(event: null) => void>} */
  #awaited = new Set();

  /**
   * @template {object} T
   * @param {T} command
   * @param {(event: E) => void} [onReply]
   */
  number(command, onReply) {
    const id = ++this.#count;
    if (onReply) this.#askers.set(id, onReply);
    return { ...command, id };
  }

  /**
   * The reply to a command, or null if the connection is lost first.
   * @param {(onReply: (event: E) => void) => void} send
   * @returns {Promise<E | null>}
   */
  await(send) {
    return new Promise((resolve) => {
      this.#awaited.add(resolve);
      send((event) => {
        this.#awaited.delete(resolve);
        resolve(event);
      });
    });
  }

  abandon() {
    for (const resolve of this.#awaited) resolve(null);
    this.#awaited.clear();
  }

  /** @param {E & { reply_to?: number }} event */
  hear(event) {
    const asker = this.#askers.get(event.reply_to ?? 0);
    this.#askers.delete(event.reply_to ?? 0);
    asker?.(event);
  }
}
