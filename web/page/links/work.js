/** @import { Command, Event as SessionEvent, View } from "messages" */

/** The commands for which a line is routed or the picture is eased, which can take long in a big game. */
const DRAWS = ["stroke", "loop", "pick", "enclose", "confirm", "typed_move", "take_hint", "tidy"];

/** A move that is made sooner than this shows no sign of work. */
const SLOW_MS = 400;

/** @param {Command} command */
const draws = (command) =>
  DRAWS.includes(command.type) ||
  (command.type === "review" && typeof command.request === "object" && "play" in command.request);

/** @typedef {{ kind: "move" | "tidy" | "undo", canUndo: boolean }} Task */

/**
 * @typedef {object} WorkListener
 * @property {(command: Command, onReply: () => void) => void} send
 * @property {(task: Task) => void} slow
 * @property {() => void} withdrawn The move has been taken back, though the session does not know it yet.
 * @property {(hasView: boolean) => void} rested
 * @property {(view: View) => void} restore A move could not be taken back, and this is how things stand.
 */

/**
 * A person's move while the session works on it. A session takes one command at a time, so an undo meanwhile waits
 * here for the reply. That shows whether there is a move to undo or only a line to drop, and is itself not shown.
 */
class Work {
  /** @type {WorkListener | null} */
  #listener = null;
  /** @type {View | null} */
  #view = null;
  /** @type {Map<Command, () => void>} Each that has no reply yet, with what keeps it from being sent again. */
  #asked = new Map();
  /** The next event is a reply that was awaited. */
  #isAnswered = false;
  #timer = 0;
  #isSlow = false;
  /** @type {{ hasMoved: boolean, isSent: boolean, later: (() => void)[] } | null} */
  #undo = null;

  /** @param {WorkListener} listener */
  watch(listener) {
    this.#listener = listener;
  }

  /**
   * Notes a command that is being sent. Gives what to call with its reply.
   * @type {(command: Command, forget: () => void) => () => void}
   */
  note(command, forget) {
    if (!draws(command)) return () => {};
    this.#asked.set(command, forget);
    this.#timer ||= setTimeout(() => {
      this.#isSlow = true;
      this.#listener?.slow(this.#task);
    }, SLOW_MS);
    return () => {
      this.#isAnswered = this.#asked.delete(command);
    };
  }

  /** Takes back the move that is being worked on, and says whether there is one. */
  takeBack() {
    if (this.#asked.size === 0 || !this.#task.canUndo) return false;
    this.#undo = { hasMoved: false, isSent: false, later: [] };
    for (const forget of this.#asked.values()) forget();
    this.#listener?.withdrawn();
    if (this.#isSlow) this.#listener?.slow(this.#task);
    return true;
  }

  /**
   * No command may come between a move and its undo.
   * @param {() => void} send
   */
  inTurn(send) {
    if (this.#undo) this.#undo.later.push(send);
    else send();
  }

  /**
   * Notes an event, and says whether to show it.
   * @param {SessionEvent} event
   */
  hear(event) {
    const [before, isAnswer, undo, isView] = [
      this.#view,
      this.#isAnswered,
      this.#undo,
      event.type === "view",
    ];
    this.#isAnswered = false;
    if (event.type === "view") this.#view = event.view;
    if (!isAnswer) return !undo || !isView;
    if (!undo || undo.isSent) {
      if (this.#asked.size === 0) this.#rest(isView);
      return true;
    }
    undo.hasMoved ||= this.#view?.stamp !== before?.stamp;
    undo.isSent = this.#asked.size === 0;
    if (undo.isSent)
      this.#listener?.send({ type: undo.hasMoved ? "undo" : "cancel" }, () => {
        this.#isAnswered = this.#undo === undo;
      });
    return event.type === "error";
  }

  /** No reply will come. */
  abandon() {
    if (this.#timer) this.#rest(false);
  }

  /** @returns {Task} */
  get #task() {
    if (this.#undo) return { kind: "undo", canUndo: false };
    const isTidying = [...this.#asked.keys()].at(-1)?.type === "tidy";
    // Undo in a room asks for a move back, and tidying is none.
    return { kind: isTidying ? "tidy" : "move", canUndo: !(isTidying && this.#view?.room) };
  }

  /** @param {boolean} hasView */
  #rest(hasView) {
    const [undo, wasSlow] = [this.#undo, this.#isSlow];
    clearTimeout(this.#timer);
    this.#asked.clear();
    [this.#timer, this.#isSlow, this.#undo] = [0, false, null];
    if (wasSlow) this.#listener?.rested(hasView);
    if (undo && !hasView && this.#view) this.#listener?.restore(this.#view);
    for (const send of undo?.later ?? []) send();
  }
}

/** A page has one session. Its link tells this of every command, also of those that the link sends by itself. */
export const work = new Work();
