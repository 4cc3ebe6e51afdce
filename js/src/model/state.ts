/** What every view of one board shows: Python's frame, and what the page has done since. */

import {
  type Command,
  type Frame,
  type Piles,
  SETTINGS,
  type SettingTraits,
  type Status,
} from "../generated/wire.ts";
import type { Move } from "./encoding.ts";
import { after, History, lineThrough, type Node } from "./history.ts";
import { Inputs, type Needs } from "./inputs.ts";
import { Link, type Model, type Pending, type Traits } from "./link.ts";
import { type Refusal, subjectOf } from "./refusal.ts";
import { Replay } from "./replay.ts";
import { Texts } from "./texts.ts";

/** More moves at once than this are a jump, unless they are one action. */
const FEW_MOVES = 12;

export interface Scene {
  /** With the cards that have been dropped, and that Python has not answered for. */
  piles: Piles;
  stock: number;
  node: Node;
  /** The piles on the way from the scene before, to be shown one move at a time. */
  via: Piles[];
}

/** How a game is shown where there is no Python. */
export interface ReplayOptions {
  /** It has the page's keys and address. */
  isAlone?: boolean;
  /** It is a cell's output, and is scrolled into sight as a board is. */
  inNotebook?: boolean;
  /** The list of moves ends at the step that is shown. */
  hidesMoves?: boolean;
  /** If it is a part of a longer game: the number of its first step there. */
  first?: number;
  /** Words for the toolbar. */
  label?: string;
}

export class State {
  readonly link: Link;
  readonly replay: Replay = new Replay(this);
  readonly inputs: Inputs = new Inputs(this);
  readonly texts = new Texts(() => this.model.get("language"));
  readonly views = new Set<() => void>();
  frame: Frame;
  history: History;
  scene: Scene;
  /** Where the page has gone in the history, until Python follows. */
  cursor: { line: Node[]; step: number } | null = null;
  /** It stands until the player tries something else. */
  refusal: Refusal | null = null;
  /** On the clock. The page counts them, and Python keeps them. */
  seconds = 0;
  #replayed = -1;

  /** `live` is false on a page that has no Python behind it. */
  constructor(
    readonly model: Model,
    readonly live: boolean,
    readonly options: ReplayOptions = {},
  ) {
    this.link = new Link(
      model,
      () => this.update(),
      (unanswered) => this.#giveUp(unanswered),
    );
    this.frame = model.get("_frame");
    this.history = new History(model.get("_game_data"));
    this.scene = this.#compose();
    model.on("change:_frame", () => this.#receive());
    model.on("comm_live_update", () => this.link.poll());
    for (const name of [...SETTINGS, "panel"]) model.on(`change:${name}`, () => this.update());
    this.#receive();
  }

  get line(): Node[] {
    return this.cursor?.line ?? this.history.main;
  }

  get step(): number {
    return this.cursor?.step ?? this.frame.step;
  }

  get length(): number {
    return this.line.length - 1;
  }

  /** As they lie in the game, with no card shown early. */
  get piles(): Piles {
    return this.#position.piles;
  }

  /** The step and the length, as a reader counts them. */
  get place(): { step: number; length: number } {
    const { first = 0 } = this.options;
    return { step: first + this.step, length: first + this.length };
  }

  /** Is the frame what the table shows, so that its advice holds? */
  get showsFrame(): boolean {
    return !this.cursor && !this.link.waiting;
  }

  /** And is Python there, to take a move? */
  get settled(): boolean {
    return this.live && this.showsFrame;
  }

  /** Has the player done something that Python has yet to answer? */
  get isBehind(): boolean {
    return this.link.waiting || this.inputs.waiting.length > 0;
  }

  /** Has that gone on for long enough to show? */
  get isKeptWaiting(): boolean {
    return this.isBehind && this.link.trouble !== null;
  }

  /** On a page with no Python, which would have made a side game of it. */
  get inVariation(): boolean {
    return !this.live && this.line.at(-1) !== this.history.main.at(-1);
  }

  get status(): Status {
    if (!this.cursor) return this.frame.status;
    return this.scene.node === this.history.main.at(-1) ? this.history.game.ending : "playing";
  }

  /** Can an input with these needs run? */
  has(needs: Needs): boolean {
    const { link, frame } = this;
    if (needs === "turn" || link.trouble === "dead") return true;
    if (needs === "position") return link.awaited.every((it) => staysOnLine(it.command, frame));
    const isThinking = Boolean(frame.thinking) && !frame.plan;
    return !this.live || (this.settled && !(needs === "hint" && isThinking));
  }

  /** To tell which cards can move, Python must be at the step that is shown. */
  prepare(needs: Needs): void {
    if (needs === "turn" || needs === "position") return;
    this.replay.stop();
    if (this.live && this.cursor && !this.link.waiting) this.send({ do: "seek", step: this.step });
  }

  /** The player steps in, after any inputs that wait. `shown` is a move to show meanwhile. */
  act(command: Command, shown?: Move): void {
    const { revision } = this.frame;
    const run = () => {
      this.replay.stop();
      this.send(command, shown, revision);
    };
    // What waits may be waiting for the very hint that this stops.
    if (command.do === "stop" && this.settled) run();
    else this.inputs.add({ name: this.texts.command(command), needs: "turn", run });
  }

  /** At once, for a command whose place among the player's moves does not matter. */
  send(command: Command, shown?: Move, revision = this.frame.revision): void {
    this.refusal = null;
    if (this.live) this.link.send(command, revision, this.seconds, shown);
    this.update();
  }

  refuse(refusal: Refusal | null): void {
    const { running } = this.inputs;
    if (refusal && running && this.#hasGoneOn) this.inputs.miss(running.name, refusal.text());
    this.refusal = refusal;
    this.update();
  }

  set<Name extends keyof SettingTraits>(name: Name, value: Traits[Name]): void {
    this.model.set(name, value);
    this.link.save();
    this.update();
  }

  /** Show a step of the line, without telling Python yet. */
  show(step: number): void {
    this.cursor = { line: this.line, step: Math.max(0, Math.min(step, this.length)) };
    this.update();
  }

  visit(node: Node): void {
    const run = () => {
      const target = this.history.find(node);
      this.replay.stop();
      this.cursor = { line: lineThrough(target), step: target.step };
      this.send({ do: "visit", ...this.history.route(target) });
    };
    this.inputs.add({ name: this.texts.say("moves"), needs: "position", run });
  }

  leaveVariation(): void {
    this.visit(this.history.main[this.history.route(this.scene.node).step]);
  }

  update(): void {
    const [before, scene] = [this.scene, this.#compose()];
    this.scene = { ...scene, via: this.#between(before, scene) };
    for (const draw of this.views) draw();
  }

  close(): void {
    this.replay.halt();
    this.link.stop();
  }

  get #position(): { piles: Piles; stock: number } {
    return this.cursor ? this.history.replay(this.line, this.step) : this.frame;
  }

  /** Has the player done more, which would take a refusal away before it is read? */
  get #hasGoneOn(): boolean {
    return this.link.waiting || this.inputs.later.some(({ name }) => name);
  }

  #receive(): void {
    const [before, frame] = [this.frame, this.model.get("_frame")];
    const game = this.model.get("_game_data");
    const moved = frame.revision !== before.revision;
    const byOthers = moved && frame.author !== this.link.page;
    if (game !== this.history.game) {
      this.history = new History(game);
      const { main } = this.history;
      this.cursor &&= { line: main, step: Math.min(this.cursor.step, main.length - 1) };
    }
    this.frame = frame;
    const refused = this.link.receive(frame);
    this.seconds = Math.max(frame.game === before.game ? this.seconds : 0, frame.seconds);

    const interrupted =
      frame.interruptions !== before.interruptions && this.replay.mode === "replay";
    if (interrupted || byOthers) {
      this.replay.halt();
      this.cursor = this.refusal = null;
    } else if (!this.link.pending.length && !this.replay.holdsCursor) {
      this.cursor = null;
    }
    // What waits was meant for cards that may have gone.
    if (byOthers) this.inputs.drop(this.texts.say("overtaken"));
    if (refused) this.#explain(refused);
    if (frame.replay && this.#replayed !== frame.revision) {
      this.#replayed = frame.revision;
      this.replay.start();
    }
    this.update();
    this.inputs.advance();
    this.replay.playOn();
    // Only a written trait makes marimo run the cells that read the board.
    if (moved && !byOthers) {
      this.model.set("_seen", frame.revision);
      this.link.save();
    }
  }

  #explain({ command, number }: Pending): void {
    const { stale, line } = this.frame.refusal ?? {};
    const text = () => this.frame.refusal?.text ?? "";
    if (stale || this.#hasGoneOn) {
      const why = stale ? this.texts.say("overtaken") : text();
      this.inputs.miss(this.texts.command(command), why, number);
    }
    if (!stale) this.refusal = { ...subjectOf(command), text, line };
  }

  /** The kernel has gone. The timeline does without it, and of a comment the last text counts. */
  #giveUp(unanswered: Pending[]): void {
    const why = this.texts.say("unanswered");
    for (const [index, { command, number }] of unanswered.entries()) {
      if (["seek", "visit", "watch", "sync", "clock"].includes(command.do)) continue;
      const next = unanswered[index + 1]?.command;
      if (command.do === "comment" && next?.do === "comment" && next.line === command.line)
        continue;
      this.inputs.miss(this.texts.command(command), why, number);
    }
    this.inputs.drop(why);
  }

  #compose(): Scene {
    const { line, step } = this;
    let { piles, stock } = this.#position;
    for (const { shown } of [...this.link.pending, ...this.inputs.waiting]) {
      if (shown && shown.from !== "stock" && piles[shown.from].at(-shown.count) === shown.card) {
        piles = after(piles, [shown]);
      }
    }
    return { piles, stock, node: line[step] ?? this.history.root, via: [] };
  }

  #between(before: Scene, scene: Scene): Piles[] {
    const moves = this.line.slice(before.node.step + 1, scene.node.step + 1);
    const oneAction = moves.slice(1).every((move) => move.joined);
    const shownSingly = moves.length > 1 && (oneAction || moves.length <= FEW_MOVES);
    if (!shownSingly || !this.settled) return [];
    const stages = [this.history.replay(this.line, before.node.step).piles];
    for (const [index, move] of moves.entries()) stages.push(after(stages[index], [move]));
    // The first move may be on the table already. If neither stage is, this is another line.
    const now = JSON.stringify(before.piles);
    const start = stages.slice(0, 2).findIndex((stage) => JSON.stringify(stage) === now);
    return start < 0 ? [] : stages.slice(start + 1, -1);
  }
}

/** The page can follow such a command by itself. */
function staysOnLine(command: Command, { side }: Frame): boolean {
  return command.do === "seek" || (command.do === "visit" && !command.line && !side);
}
