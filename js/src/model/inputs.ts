/** What the player has done that must wait for Python, and what became of it.
 *
 * The page knows no rules, so it cannot tell what a key means until the move before it has been
 * answered. Inputs therefore run in order, each on the table that a patient player would have seen.
 */

import type { FaceUp } from "../generated/wire.ts";
import type { CardId, Move } from "./encoding.ts";

/** What an input waits for. Each kind includes the one before it. */
export type Needs =
  | "turn" // the inputs before it have run
  | "position" // the page knows where they led, as it does at once for a step along the timeline
  | "frame" // Python has said which cards can move there
  | "hint"; // a hint that was asked for has come

export interface Held {
  pile: FaceUp;
  cards: CardId[];
}

export interface Input {
  /** For the player, while it waits or if it fails. One that moves nothing needs no name. */
  name: string;
  needs: Needs;
  run(): void;
  /** For one that must never be lost: this is done when the others are dropped. */
  instead?(): void;
  /** To show while it waits. These have no say in what it does. */
  shown?: Move;
  lifted?: Held;
}

/** What the inputs need of the board's state. */
interface Stage {
  readonly link: { readonly sent: number };
  has(needs: Needs): boolean;
  prepare(needs: Needs): void;
  update(): void;
}

const TIME_TO_READ = 5_000;

export class Inputs {
  waiting: Input[] = [];
  running: Input | null = null;
  /** Those that were not played, in the order that they were given. */
  missed: { name: string; why: string; order: number }[] = [];
  #missedAt = 0;

  constructor(private readonly state: Stage) {}

  /** Did the running input have to wait? The player may be busy elsewhere by now. */
  get late(): boolean {
    return this.running === this.waiting[0];
  }

  /** Those that wait, after the one that is running. */
  get later(): Input[] {
    return this.waiting.filter((input) => input !== this.running);
  }

  mustWait(needs: Needs): boolean {
    return this.waiting.length > 0 || !this.state.has(needs);
  }

  /** Runs an input now if it can, or else in its turn. */
  add(input: Input): void {
    if (this.running) {
      input.run(); // it is a part of that one
      return;
    }
    if (this.missed.length && Date.now() - this.#missedAt > TIME_TO_READ) this.forget();
    if (!this.waiting.length && this.#tryToRun(input)) return;
    this.waiting.push(input);
    this.state.update();
  }

  /** After each frame. An input stays in the queue while it runs, so that its card holds still. */
  advance(): void {
    const [first] = this.waiting;
    while (this.waiting.length && this.#tryToRun(this.waiting[0])) {}
    if (first !== this.waiting[0]) this.state.update();
  }

  /** Gives up all that wait. With a cause, the player is told which they were. */
  drop(why?: string): void {
    const dropped = this.later;
    this.waiting = this.waiting.filter((input) => input === this.running);
    for (const { name, instead } of dropped) {
      if (instead) instead();
      else if (why) this.miss(name, why);
    }
  }

  /** `order` is a command's number. An input that was never sent comes after those that were. */
  miss(name: string, why: string, order = this.state.link.sent + 0.5): void {
    if (!name) return;
    this.missed = [...this.missed, { name, why, order }].sort((a, b) => a.order - b.order);
    this.#missedAt = Date.now();
  }

  forget(): void {
    this.missed = [];
    this.state.update();
  }

  #tryToRun(input: Input): boolean {
    this.state.prepare(input.needs);
    if (!this.state.has(input.needs)) return false;
    this.running = input;
    try {
      input.run();
    } finally {
      this.waiting = this.later;
      this.running = null;
    }
    return true;
  }
}
