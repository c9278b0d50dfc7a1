// What `crates/wasm` exports. The site's build makes `engine.js`.

import type { Store } from "./store.js";

export default function init(source: { module_or_path: WebAssembly.Module }): Promise<unknown>;

export class Tab {
  constructor(store: Store, seed: bigint);
  handle(command: string): Promise<string[]>;
  accept(job: Job, answer: string | undefined): Promise<string[]>;
  take_job(): Job | undefined;
}

export class Job {
  question(): string;
  pause(): number;
  book(): string | undefined;
  is_stale(): boolean;
}

export class Runner {
  constructor(normal: string, misere: string);
  add_book(bytes: Uint8Array): boolean;
  answer(question: string): string | undefined;
}
