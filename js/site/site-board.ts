/** A board of the first page. It is drawn at once, and comes to life when Python has opened it. */

import { mount } from "../src/board.ts";
import type { Command } from "../src/generated/wire.ts";
import type { Move } from "../src/model/encoding.ts";
import type { Model, Traits } from "../src/model/link.ts";
import { State } from "../src/model/state.ts";
import { type Key, Texts, type Values } from "../src/model/texts.ts";
import { atRest } from "./first-sight.ts";
import type { Choices } from "./memory.ts";
import type { Request, SiteTraits } from "./python/messages.ts";
import { say, type Word } from "./words.ts";

const OTHER_GAMES: Command["do"][] = ["new", "rules", "deal", "open", "load"];
/** Choices in menus, which mean the same whatever lies on the table. The last one is kept. */
const CHOICES: Command["do"][] = [...OTHER_GAMES, "lesson", "practice"];
/** The board's words about cells and notebooks, for which the site has its own. */
const REWORDED: (Key & Word)[] = [
  "silent",
  "run_again",
  "copy_and_run",
  "run_cell",
  "keys_help",
  "keys_left",
];

interface Unanswered {
  table: string;
  moves: Command[];
}

/** What a board needs of its page. */
export interface Page {
  ask(request: Request): void;
  choose(choices: Choices): void;
  /** The player has tried something too early. It may have been `kept`. */
  tooEarly(kept: boolean): void;
  openGuide(): void;
  toOwnBoard(command: Command): void;
}

export class SiteBoard implements Model {
  readonly element = document.createElement("div");
  readonly traits: SiteTraits;
  isReady = false;
  private readonly listeners = new EventTarget();
  private readonly state: State;
  private written: Partial<Traits> = {};
  private chosen?: Command;
  private strategies = 0;

  constructor(
    readonly name: string,
    first: Traits,
    private readonly page: Page,
    parent: HTMLElement,
  ) {
    this.traits = atRest(first);
    this.state = new GuardedState(this);
    for (const type of ["pointerdown", "click", "keydown", "beforeinput"]) {
      this.element.addEventListener(type, (event) => this.guard(event), true);
    }
    parent.append(this.element);
    mount(this.state, this.element);
  }

  get<Name extends keyof Traits>(name: Name): Traits[Name] {
    return this.traits[name];
  }

  set<Name extends keyof Traits>(name: Name, value: Traits[Name]): void {
    if (name === "panel" && value === "guide" && !this.isReady) this.page.openGuide();
    else if (name === "panel") this.write({ [name]: value });
    else if (name !== "_seen") this.page.choose({ [name]: value });
  }

  on(event: string, listener: () => void): void {
    this.listeners.addEventListener(event, listener);
  }

  save_changes(): void {
    if (!this.isReady || !Object.keys(this.written).length) return;
    this.page.ask({ board: this.name, traits: this.written });
    this.written = {};
  }

  send(command: unknown): void {
    if (this.isReady) this.page.ask({ board: this.name, command });
  }

  /** A dropped card is shown in its new place before Python has stored the move. */
  get unanswered(): Unanswered {
    const moves = this.state.link.pending.filter((it) => it.shown).map((it) => it.command);
    return { table: this.table, moves };
  }

  /** Takes the page's choices, which all its boards share. */
  follow({ strategy, ...settings }: Choices): void {
    this.write(settings);
    this.save_changes();
    if (strategy === undefined) return;
    this.traits._frame.strategy = strategy;
    const command = { do: "strategy", index: strategy };
    this.send({ ...command, page: "site", number: ++this.strategies, revision: 0 });
  }

  /** From Python. What the player has chosen meanwhile stands. */
  receive(traits: Partial<Traits>): void {
    this.update({ ...traits, ...this.written });
  }

  start(choices: Choices, unanswered?: Unanswered): void {
    this.isReady = true;
    this.state.link.pending = [];
    this.follow(choices);
    if (unanswered?.table === this.table) for (const move of unanswered.moves) this.act(move);
    if (this.chosen) this.act(this.chosen);
  }

  act(command: Command): void {
    this.state.act(command);
  }

  /** So that the keys work with no click. In a frame, the focus is the other page's to give. */
  focus(): void {
    if (top !== self || this.element.matches(":focus-within")) return;
    this.element.querySelector<HTMLElement>(".ft-board")?.focus({ preventScroll: true });
  }

  /** Says whether the command is dealt with here, and is not for the board's Python. */
  intercept(command: Command): boolean {
    if (this.name.startsWith("shared") && OTHER_GAMES.includes(command.do)) {
      this.page.toOwnBoard(command); // this one is for a game that does not count
      return true;
    }
    if (command.do === "strategy") this.page.choose({ strategy: command.index });
    else if (this.isReady) return false;
    else if (CHOICES.includes(command.do)) this.chosen = command;
    if (!["strategy", "safe", "sync"].includes(command.do)) {
      this.page.tooEarly(this.chosen === command);
    }
    return true;
  }

  private get table(): string {
    const { deal, step, piles, side } = this.traits._frame;
    return JSON.stringify([deal, step, piles, side]);
  }

  private write(traits: Partial<Traits>): void {
    Object.assign(this.written, traits);
    this.update(traits);
  }

  private update(traits: Partial<Traits>): void {
    Object.assign(this.traits, traits);
    for (const name of Object.keys(traits))
      this.listeners.dispatchEvent(new Event(`change:${name}`));
  }

  /** A card that was picked up too early would still be in the hand, and a comment be lost. */
  private guard(event: Event): void {
    const target = event.target as Element;
    const isOnTable = target.closest(".ft-table, .ft-timeline");
    const { key = "", ctrlKey, metaKey } = event as KeyboardEvent;
    const isTyped = /^\S$/.test(key) && !target.matches("input, textarea, select");
    const isWritten = event.type === "beforeinput" && target.matches("textarea");
    if (this.isReady || key === "Tab" || ctrlKey || metaKey) return;
    if (!(isOnTable || isTyped || isWritten)) return;
    if (isWritten) event.preventDefault();
    event.stopPropagation();
    this.page.tooEarly(false);
  }
}

class SiteTexts extends Texts {
  constructor(private readonly model: Model) {
    super(() => model.get("language"));
  }

  override say(key: Key, values?: Values): string {
    const word = REWORDED.find((it) => it === key);
    return word ? say(this.model.get("language"), word) : super.say(key, values);
  }
}

class GuardedState extends State {
  override readonly texts = new SiteTexts(this.model);

  constructor(private readonly board: SiteBoard) {
    super(board, true);
  }

  override send(command: Command, shown?: Move, revision?: number): void {
    if (!this.board.intercept(command)) {
      super.send(command, shown, revision);
      return;
    }
    if (!this.board.isReady) this.cursor = null;
    this.update();
  }
}
