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
import { Link, type Model, type Traits } from "./link.ts";
import { type Refusal, subjectOf } from "./refusal.ts";
import { Replay } from "./replay.ts";

/** More moves at once than this are a jump, unless they are one action. */
const FEW_MOVES = 12;

export interface Scene {
  piles: Piles;
  stock: number;
  node: Node;
  /** The piles on the way from the scene before, to be shown one move at a time. */
  via: Piles[];
}

export class State {
  readonly link: Link;
  readonly replay: Replay = new Replay(this);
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
  private replayed = -1;

  /** `live` is false on a page that has no Python behind it. */
  constructor(
    readonly model: Model,
    readonly live: boolean,
  ) {
    this.link = new Link(model, () => this.update());
    this.frame = model.get("_frame");
    this.history = new History(model.get("_game_data"));
    this.scene = this.compose();
    model.on("change:_frame", () => this.receive());
    model.on("comm_live_update", () => this.link.poll());
    for (const name of [...SETTINGS, "panel"]) model.on(`change:${name}`, () => this.update());
    this.receive();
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

  /** Is the frame what the table shows, so that its targets and its advice hold? */
  get settled(): boolean {
    return this.live && !this.cursor && !this.link.waiting;
  }

  /** On a page with no Python, which would have made a side game of it. */
  get inVariation(): boolean {
    return !this.live && this.line.at(-1) !== this.history.main.at(-1);
  }

  get status(): Status {
    if (!this.cursor) return this.frame.status;
    return this.scene.node === this.history.main.at(-1) ? this.history.game.ending : "playing";
  }

  /** The player steps in. `shown` is a move to show before Python confirms it. */
  act(command: Command, shown?: Move): void {
    this.replay.stop();
    this.send(command, shown);
  }

  send(command: Command, shown?: Move): void {
    this.refusal = null;
    if (this.live) this.link.send(command, this.seconds, shown);
    this.update();
  }

  refuse(refusal: Refusal | null): void {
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
    this.replay.stop();
    this.cursor = { line: lineThrough(node), step: node.step };
    this.send({ do: "visit", ...this.history.route(node) });
  }

  leaveVariation(): void {
    this.visit(this.history.main[this.history.route(this.scene.node).step]);
  }

  update(): void {
    const [before, scene] = [this.scene, this.compose()];
    this.scene = { ...scene, via: this.between(before, scene) };
    for (const draw of this.views) draw();
  }

  close(): void {
    this.replay.halt();
    this.link.stop();
  }

  private receive(): void {
    const [before, frame] = [this.frame, this.model.get("_frame")];
    const game = this.model.get("_game_data");
    if (game !== this.history.game) this.history = new History(game);
    const waited = this.link.pending.length > 0;
    this.frame = frame;
    const refused = this.link.receive(frame);
    this.seconds = Math.max(frame.game === before.game ? this.seconds : 0, frame.seconds);

    const moved = frame.revision !== before.revision;
    const interrupted =
      frame.interruptions !== before.interruptions && this.replay.mode === "replay";
    if (interrupted || (moved && frame.author !== this.link.page)) {
      this.replay.halt();
      this.cursor = this.refusal = null;
    } else if (!this.link.pending.length && !this.replay.holdsCursor) {
      this.cursor = null;
    }
    if (refused) {
      const text = () => this.frame.refusal?.text ?? "";
      this.refusal = { ...subjectOf(refused), text, line: frame.refusal?.line };
    }
    if (frame.replay && this.replayed !== frame.revision) {
      this.replayed = frame.revision;
      this.replay.play();
    }
    this.update();
    this.replay.playOn();
    // Only a written trait makes marimo run the cells that read the board.
    if (moved && (waited || frame.author === this.link.page)) {
      this.model.set("_seen", frame.revision);
      this.link.save();
    }
  }

  private compose(): Scene {
    const { line, step } = this;
    let { piles, stock } = this.cursor ? this.history.replay(line, step) : this.frame;
    for (const { shown } of this.link.pending) {
      if (shown && shown.from !== "stock" && piles[shown.from].at(-shown.count) === shown.card) {
        piles = after(piles, [shown]);
      }
    }
    return { piles, stock, node: line[step] ?? this.history.root, via: [] };
  }

  private between(before: Scene, scene: Scene): Piles[] {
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
