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
  is_stale(): boolean;
}

export class Runner {
  constructor(normal: string, misere: string);
  answer(question: string): string | undefined;
}
