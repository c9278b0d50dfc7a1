/** @import { Command } from "messages" */
/** @import { LinkListener } from "./socket.js" */

import { say } from "../words.js";

/** The line to the table on the static site, where a worker stands in for the server. */
export class WorkerLink {
  /** @type {Worker | null} */
  #worker = null;
  #listener;
  #isInstalled = false;

  /** @param {LinkListener} listener */
  constructor(listener) {
    this.#listener = listener;
    this.connect();
  }

  connect() {
    if (this.#worker) return;
    const seed = new URLSearchParams(location.search).get("seed") ?? "";
    const worker = new Worker(new URL("../site/referee.js", import.meta.url), { type: "module", name: seed });
    const fail = () => {
      worker.terminate();
      this.#worker = null;
      this.#listener.lost(say("trouble.worker"));
    };
    worker.onerror = fail;
    worker.onmessage = ({ data }) => {
      if (data === null) return fail();
      this.#listener.event(JSON.parse(data));
      this.#install();
    };
    this.#worker = worker;
    queueMicrotask(() => this.#listener.opened());
  }

  /** @param {Command} command */
  send(command) {
    this.#worker?.postMessage(JSON.stringify(command));
  }

  /** The rest of the site is fetched for use offline once the first move can be drawn. Where that is refused, the site still works. */
  #install() {
    if (this.#isInstalled) return;
    this.#isInstalled = true;
    navigator.serviceWorker?.register("offline.js").catch(() => {});
  }
}
