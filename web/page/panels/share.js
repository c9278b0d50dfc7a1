/** @import { Command, Form } from "messages" */

import { button, element, find, make } from "../dom.js";
import { copyOnPress } from "./clipboard.js";
import { showTrouble } from "./trouble.js";

/** A PNG has this many pixels to one of the SVG. */
const PNG_SCALE = 2;

/** The game as a link, a record, a file or a picture. */
export class Share {
  #link = find("share-link", HTMLInputElement);
  #record = find("share-record", HTMLTextAreaElement);
  /** @type {boolean[]} For each file that is asked for and has not come, whether it is to become a PNG. */
  #asked = [];

  /** @param {(command: Command) => void} send */
  constructor(send) {
    copyOnPress("copy-link", this.#link);
    copyOnPress("copy-record", this.#record);
    /** @type {Record<string, Form>} */
    const forms = {
      "save-game": "saved_game",
      "save-svg": "picture",
      "save-png": "picture",
      "save-handout": "handout",
    };
    for (const [id, form] of Object.entries(forms)) {
      button(id).addEventListener("click", () => {
        this.#asked.push(id === "save-png");
        send({ type: "export", form });
      });
    }
    button("print").addEventListener("click", () => print());
  }

  clear() {
    this.#asked = [];
    this.#link.value = this.#record.value = "";
  }

  /** @type {(record: string, link: string, isAside: boolean) => void} */
  show(record, link, isAside) {
    element("share-aside").hidden = !isAside;
    this.#link.value = new URL(link, location.href).href;
    this.#record.value = record;
  }

  /** @type {(name: string, text: string) => Promise<void>} */
  async save(name, text) {
    const file = new Blob([text], { type: name.endsWith(".svg") ? "image/svg+xml" : "application/json" });
    if (!this.#asked.shift()) return download(name, file);
    const png = await rasterise(file).catch(() => null);
    if (png) download(name.replace(/svg$/, "png"), png);
    else showTrouble("This browser could not make a PNG. An SVG picture will work.", "Carry on", () => {});
  }
}

/** @type {(name: string, file: Blob) => void} */
function download(name, file) {
  const link = Object.assign(make("a"), { href: URL.createObjectURL(file), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** @type {(svg: Blob) => Promise<Blob | null>} */
async function rasterise(svg) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(svg) });
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const canvas = Object.assign(make("canvas"), {
    width: PNG_SCALE * image.width,
    height: PNG_SCALE * image.height,
  });
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve) => canvas.toBlob(resolve));
}
