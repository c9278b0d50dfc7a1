// What `crates/wasm` exports. The site's build makes `engine.js`.

export default function init(source: { module_or_path: WebAssembly.Module }): Promise<unknown>;

export class Referee {
  constructor(game: string | undefined, settings: string | undefined, progress: string | undefined, seed: bigint);
  faults(): string;
  handle(command: string): string;
  list(games: string): string;
  resume(game: string): string;
  changes(): string;
  note_stored(): void;
  moment(): bigint;
  question(): string | undefined;
  pause(): number;
  conclude(answer: string): string | undefined;
}

export class Thinker {
  constructor(normal: string, misere: string);
  answer(question: string): string | undefined;
}
