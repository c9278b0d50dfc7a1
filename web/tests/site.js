// A static host for the built site, under a sub-path. It compresses, and notes what it sends.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { gzipSync } from "node:zlib";

const PATH = "/games/sprouts/";
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".json": "application/json",
  ".svg": "image/svg+xml",
  ".png": "image/png",
};

export class StaticHost {
  /** The compressed bytes of each file that was asked for. */
  sent = new Map();
  /** May change a file's name or hold it up, and then may change its bytes. */
  find = async (name) => name;
  edit = (_, bytes) => bytes;
  #server;

  constructor(folder) {
    this.#server = createServer(async (request, response) => {
      const path = new URL(request.url, "http://host").pathname;
      const name = path.startsWith(PATH) ? path.slice(PATH.length) || "index.html" : "missing";
      const bytes = await readFile(join(folder, await this.find(name))).catch(() => null);
      if (!bytes) return response.writeHead(404).end();
      const body = gzipSync(this.edit(name, bytes), { level: name.endsWith(".wasm") ? 6 : 1 });
      this.sent.set(name, body.length);
      response
        .writeHead(200, {
          "content-type": TYPES[extname(name)] ?? "application/octet-stream",
          "content-encoding": "gzip",
        })
        .end(body);
    });
  }

  /** Returns the site's address. */
  async start(port) {
    await once(this.#server.listen(port, "127.0.0.1"), "listening");
    return `http://127.0.0.1:${this.#server.address().port}${PATH}`;
  }

  async stop() {
    if (!this.#server.listening) return;
    this.#server.close();
    this.#server.closeAllConnections();
    await once(this.#server, "close");
  }
}
