/** What the parts of one view share. A board can have several views, each with its own hand. */

import type { Plan, Traits } from "./protocol.ts";
import type { State } from "./state.ts";
import { Texts } from "./texts.ts";

export class View {
  readonly texts = new Texts(() => this.get("language"));
  /** The plan that the player points at. */
  preview: (() => Plan | undefined) | null = null;
  /** A remark of the page's own, until the player does something else. */
  note = "";
  speech = "";

  constructor(
    readonly state: State,
    readonly parent: HTMLElement,
    readonly draw: () => void,
  ) {}

  get<Name extends keyof Traits>(name: Name): Traits[Name] {
    return this.state.model.get(name);
  }

  tell(note: string): void {
    this.note = note;
    this.draw();
  }

  /** For a screen reader alone. It skips text that has not changed, so a repeat gets a space. */
  announce(text: string): void {
    this.speech = text === this.speech ? `${text}\u00a0` : text;
  }
}
