/** Sends commands to Python, and keeps track of those that it has not answered. */

import type { Command, Frame, GameData, PanelData, SettingTraits } from "../generated/wire.ts";
import type { Move } from "./encoding.ts";

export interface Traits extends SettingTraits {
  _frame: Frame;
  _game_data: GameData;
  _record: string;
  _panel_data: PanelData;
  _seen: number;
}

/** The part of anywidget's model that the board uses. */
export interface Model {
  get<Name extends keyof Traits>(name: Name): Traits[Name];
  set<Name extends keyof Traits>(name: Name, value: Traits[Name]): void;
  on(event: string, listener: () => void): void;
  save_changes(): void;
  send(message: unknown): void;
}

/** A command that Python has not answered. */
export interface Pending {
  number: number;
  command: Command;
  message: object;
  /** The move that is shown meanwhile. */
  shown?: Move;
}

/** These move no card that the player is waiting to see. */
const QUIET: Command["do"][] = ["watch", "comment", "mark", "clock"];
const POLL = 100;
const SLOW = 700;
const SILENT = 12_000;

export class Link {
  readonly page = Math.random().toString(36).slice(2, 10);
  pending: Pending[] = [];
  trouble: "waiting" | "silent" | "dead" | null = null;
  sent = 0;
  #pollTimer = 0;
  #troubleTimers: number[] = [];

  constructor(
    private readonly model: Model,
    private readonly changed: () => void,
    private readonly died: (unanswered: Pending[]) => void,
  ) {}

  get awaited(): Pending[] {
    return this.pending.filter(({ command }) => !QUIET.includes(command.do));
  }

  get waiting(): boolean {
    return this.awaited.length > 0;
  }

  /** `revision` is that of the frame on which the player made it. */
  send(command: Command, revision: number, seconds: number, shown?: Move): void {
    const [number, waited] = [++this.sent, this.waiting];
    const message = { ...command, page: this.page, number, revision, seconds };
    this.pending.push({ number, command, message, shown });
    if (this.waiting && !waited) this.#expectAnswer();
    this.#attempt(() => this.model.send(message));
  }

  poll(): void {
    this.#attempt(() => this.model.send("poll"));
  }

  save(): void {
    this.#attempt(() => this.model.save_changes());
  }

  /** Gives the command that the frame refuses, if that is news. */
  receive(frame: Frame): Pending | undefined {
    const { refusal } = frame;
    const refused = this.pending.find(({ number }) => number === refusal?.number);
    this.stop();
    this.trouble = null;
    this.pending = this.pending.filter(({ number }) => number > (frame.answered[this.page] ?? 0));
    if (this.waiting) this.#expectAnswer();
    if (frame.more) this.#pollTimer = setTimeout(() => this.poll(), POLL);
    return refusal?.page === this.page ? refused : undefined;
  }

  stop(): void {
    for (const timer of [this.#pollTimer, ...this.#troubleTimers]) clearTimeout(timer);
  }

  #expectAnswer(): void {
    this.#troubleTimers = [
      setTimeout(() => this.#report("waiting"), SLOW),
      setTimeout(() => this.#repeat(), SILENT),
    ];
  }

  /** A message that was lost would hold up every input. Python plays no command twice. */
  #repeat(): void {
    this.#report("silent");
    this.#attempt(() => {
      for (const { message } of this.pending) this.model.send(message);
    });
  }

  /** Sending throws once the kernel has gone. */
  #attempt(send: () => void): void {
    try {
      send();
    } catch {
      this.stop();
      this.died(this.pending.splice(0));
      this.#report("dead");
    }
  }

  #report(trouble: Link["trouble"]): void {
    this.trouble = trouble;
    this.changed();
  }
}
