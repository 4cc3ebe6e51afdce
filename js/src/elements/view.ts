/** What the parts of one view share. A board can have several views, each with its own hand. */

import type { Arrows, Panel } from "../generated/wire.ts";
import type { Traits } from "../model/link.ts";
import type { Refusal, Subject } from "../model/refusal.ts";
import type { State } from "../model/state.ts";
import type { Key, Texts, Values } from "../model/texts.ts";
import { Pen } from "./pen.ts";

export class View {
  readonly pen: Pen = new Pen(this);
  /** The plan that the player points at. */
  preview: (() => Arrows | undefined) | null = null;
  /** A refusal that found no place on the felt, so the message line has it. */
  unplaced: Refusal | null = null;
  /** A selector for what the Guide panel is to turn to, once the guide has come. */
  wantedPage = "";
  speech = "";
  /** These two are set once the table is there. */
  focusTable = () => {};
  fit = () => {};
  #remark = { text: "", about: "" };

  constructor(
    readonly state: State,
    readonly parent: HTMLElement,
    readonly draw: () => void,
  ) {}

  get<Name extends keyof Traits>(name: Name): Traits[Name] {
    return this.state.model.get(name);
  }

  get texts(): Texts {
    return this.state.texts;
  }

  get root(): HTMLElement {
    return this.parent.querySelector(".ft-board") ?? this.parent;
  }

  /** A panel under the table may be out of sight, so the page scrolls to it. */
  openPanel(name: Panel): void {
    this.state.set("panel", name);
    this.fit();
    if (!this.root.matches("[data-layout=narrow], [data-panel-added]")) return;
    this.root.querySelector(".ft-panel")?.scrollIntoView({ block: "nearest" });
  }

  /** Refuse what the page can tell is pointless, without asking Python. */
  refuse(key: Key, subject: Subject, values?: Values): void {
    this.state.refuse({ ...subject, text: () => this.texts.say(key, values) });
  }

  /** A remark of the page's own. It lasts until a card moves, or Python has something to say. */
  get note(): string {
    if (this.#remark.about !== this.#topic) this.#remark.text = "";
    return this.#remark.text;
  }

  tell(text: string): void {
    this.#remark = { text, about: this.#topic };
    this.draw();
  }

  /** For a screen reader alone. It skips text that has not changed, so a repeat gets a space. */
  announce(text: string): void {
    this.speech = text === this.speech ? `${text}\u00a0` : text;
  }

  get #topic(): string {
    const { revision, message, plan, thinking, question } = this.state.frame;
    return [this.state.step, revision, message?.number, plan?.reason, thinking, question].join();
  }
}
