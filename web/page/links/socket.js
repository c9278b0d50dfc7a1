/** @import { Command, Greeting, RoomCommand } from "messages" */
/** @import { Reply } from "./requests.js" */

import { say } from "../words.js";

const RETRY_MS = [250, 500, 1000, 2000, 5000];

/** @typedef {{ opened(): void, event(event: Reply): void, lost(message: string): void }} LinkListener */

const STOPPED = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname)
  ? say("trouble.stopped")
  : say("trouble.lost");

/** The line to the server. It reconnects by itself, and never sends a command late. */
export class SocketLink {
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  #retry = 0;
  #path;
  #listener;

  /**
   * @param {"socket" | "room"} path
   * @param {LinkListener} listener
   */
  constructor(path, listener) {
    this.#path = path;
    this.#listener = listener;
    this.connect();
  }

  get isOpen() {
    return this.#socket?.readyState === WebSocket.OPEN;
  }

  connect() {
    if (this.#socket) return;
    clearTimeout(this.#retry);
    const socket = new WebSocket(new URL(this.#path, location.href).href.replace(/^http/, "ws"));
    this.#socket = socket;
    socket.onopen = () => this.#listener.opened();
    socket.onmessage = (message) => {
      const event = JSON.parse(message.data);
      if (event.type !== "error") this.#failures = 0;
      this.#listener.event(event);
    };
    socket.onclose = () => {
      this.#socket = null;
      this.#retry = setTimeout(
        () => this.connect(),
        RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)],
      );
      this.#listener.lost(STOPPED);
    };
  }

  /** Lets go of the socket, and does not come back until it is told to connect. */
  close() {
    clearTimeout(this.#retry);
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = null;
  }

  /** @param {Command | RoomCommand | Greeting} command */
  send(command) {
    if (this.isOpen) this.#socket?.send(JSON.stringify(command));
    else this.#listener.lost(STOPPED);
  }
}
