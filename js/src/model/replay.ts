/** Cards that move while the player watches: a replay, a scrub, or a strategy playing on. */

import {
  type Command,
  FASTEST_READ,
  type Frame,
  GLANCE_TIME,
  LETTER_TIME,
  LONGEST_READ,
  MOVE_TIME,
} from "../generated/wire.ts";
import type { Node } from "./history.ts";
import type { Inputs, Needs } from "./inputs.ts";
import type { Link, Model } from "./link.ts";
import type { Key, Texts } from "./texts.ts";

const PLAN = 700; // to look at the arrows before they are played

/** What a replay needs of the board's state. */
interface Stage {
  readonly model: Model;
  readonly link: Link;
  readonly inputs: Inputs;
  readonly texts: Texts;
  readonly frame: Frame;
  readonly line: Node[];
  readonly step: number;
  readonly length: number;
  readonly settled: boolean;
  show(step: number): void;
  send(command: Command): void;
  update(): void;
}

export class Replay {
  mode: "replay" | "scrub" | "strategy" | null = null;
  #timer = 0;
  #hintedAt = -1;

  constructor(private readonly state: Stage) {}

  get holdsCursor(): boolean {
    return this.mode === "replay" || this.mode === "scrub";
  }

  play(): void {
    this.#inTurn("play", "turn", () => this.start());
  }

  /** At once, as when Python asks for it. */
  start(): void {
    const { state } = this;
    this.halt();
    if (!state.length) return;
    this.mode = "replay";
    state.show(state.step < state.length ? state.step : 0);
    // Whoever has paused further on has read what is there.
    this.#later(MOVE_TIME / 2 + (state.step ? 0 : this.#reading()), () => this.#advance());
  }

  scrub(step: number): void {
    if (this.state.inputs.waiting.length) {
      this.seek(step); // the player will have let go before its turn
      return;
    }
    this.halt();
    this.mode = "scrub";
    this.state.show(step);
  }

  /** Infinity is the end of the line. */
  seek(step: number): void {
    this.#inTurn("timeline", "position", () => this.#go(step));
  }

  stepBy(steps: 1 | -1): void {
    this.#inTurn(steps > 0 ? "forward" : "back", "position", () =>
      this.#go(this.state.step + steps),
    );
  }

  letStrategyPlay(): void {
    this.#inTurn("play_on", "frame", () => {
      this.mode = "strategy";
      this.#hintedAt = -1;
      this.playOn();
      this.state.update();
    });
  }

  /** After each frame: play the strategy's plan, or ask for the next one. */
  playOn(): void {
    const { state } = this;
    const { plan, thinking, status, revision } = state.frame;
    if (this.mode !== "strategy" || !state.settled || thinking || this.#timer) return;
    if (plan?.line) {
      const wait = PLAN * plan.arrows.length ** 0.5;
      this.#later(wait, () => state.send({ do: "play on", line: plan.line }));
    } else if (status === "playing" && this.#hintedAt !== revision) {
      this.#hintedAt = revision;
      state.send({ do: "plan" });
    } else {
      this.stop(); // the game is over, or the strategy has resigned or failed
    }
  }

  /** Stop, and have Python follow to the step that is shown. */
  stop(): void {
    if (!this.mode) return;
    const { state, holdsCursor } = this;
    this.halt();
    if (holdsCursor) state.send({ do: "seek", step: state.step });
    else state.update();
  }

  halt(): void {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.mode = null;
  }

  #inTurn(name: Key, needs: Needs, run: () => void): void {
    this.state.inputs.add({ name: this.state.texts.say(name), needs, run });
  }

  #go(step: number): void {
    this.halt();
    this.state.show(step);
    this.state.send({ do: "seek", step: this.state.step });
  }

  #advance(): void {
    const { state } = this;
    const next = state.line[state.step + 1];
    state.show(state.step + 1);
    const ended = state.step === state.length;
    if (ended) this.halt();
    // One report at a time, so that none pile up behind a busy kernel.
    if (ended || !state.link.pending.length) {
      state.send({ do: "watch", step: state.step, interruptions: state.frame.interruptions });
    }
    if (ended) return;
    const move = next.children[0].joined ? MOVE_TIME / 2 : MOVE_TIME;
    this.#later(move + this.#reading(), () => this.#advance());
  }

  /** The rest on a comment or marks. It grows with a high speed, which `later` divides it by. */
  #reading(): number {
    const { line, step, model } = this.state;
    const { comment, marks } = line[step];
    if (!comment && !marks.length) return 0;
    const time = GLANCE_TIME + Math.min(comment.length * LETTER_TIME, LONGEST_READ);
    return time * Math.max(1, model.get("speed") / FASTEST_READ);
  }

  #later(milliseconds: number, then: () => void): void {
    this.#timer = setTimeout(() => {
      this.#timer = 0;
      then();
    }, milliseconds / this.state.model.get("speed"));
  }
}
