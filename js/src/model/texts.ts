/** The page's words, from the files that Python reads too. */

import { TEXTS } from "../generated/languages.ts";
import { type Command, type Language, type Mark, type Piles, SUITS } from "../generated/wire.ts";
import { cardOf, isFoundation, type Move, type Pile } from "./encoding.ts";
import type { Held } from "./inputs.ts";

export type Key = keyof typeof TEXTS.en.board;
export type Values = Record<string, string | number>;

export const SIGNS = "♣♠♥♦";

/** The words on the controls that send these commands. */
const CONTROLS: Partial<Record<Command["do"], Key>> = {
  again: "again",
  solution: "solution",
  next: "next",
  draw: "draw",
  undo: "undo",
  redo: "redo",
  finish: "finish",
  follow: "play_plan",
  choose: "play_plan",
  "play on": "play_on",
  safe: "auto_home",
  seek: "timeline",
  visit: "moves",
  mark: "pen",
  hint: "hint",
  nudge: "nudge",
  ask: "ask",
  solve: "can_win",
  new: "new_game",
  rules: "new_game",
  deal: "deal",
  load: "load",
  keep: "keep",
  "keep variation": "keep",
  back: "my_game",
};

export class Texts {
  constructor(private readonly language: () => Language) {}

  say(key: Key, values: Values = {}): string {
    return complete(TEXTS[this.language()].board[key], values);
  }

  /** The same, for an element to refresh. */
  of(key: Key, values?: () => Values): () => string {
    return () => this.say(key, values?.());
  }

  suit(letter: string): string {
    return this.#word(letter);
  }

  /** A card as it is written: "10♥", or "hjerter 10". */
  card(card: string): string {
    return this.#named(this.#writing.card, card);
  }

  /** A card in words, for a screen reader. */
  spoken(card: string): string {
    return this.#named(this.#word("name"), card);
  }

  number(value: number): string {
    return String(value).replace(".", this.#writing.decimal);
  }

  percent(value: number): string {
    return complete(this.#writing.percent, { number: this.number(value) });
  }

  pile(pile: Pile): string {
    if (isFoundation(pile)) return this.say("foundation", { suit: this.#word(suitOf(pile)) });
    return pile === "stock" || pile === "waste" ? this.say(pile) : this.say("column", { pile });
  }

  move({ card, count, from, to }: Move, name = (text: string) => this.spoken(text)): string {
    const values = { card: name(cardOf(card)), from: this.pile(from), to: this.pile(to) };
    if (count > 1) return this.say("moved_run", { ...values, more: count - 1 });
    return this.say(from === "stock" ? "drew" : "moved", values);
  }

  /** A move that the player tried. Any foundation stands for them all. */
  drop({ pile, cards }: Held, to: Pile): string {
    const values = { card: this.card(cardOf(cards[0])), from: this.pile(pile) };
    return this.say("dropped", {
      ...values,
      to: isFoundation(to) ? this.say("a_foundation") : this.pile(to),
    });
  }

  /** A command as the player knows it. A comment is quoted, so that it can be copied. */
  command(command: Command): string {
    if (command.do === "comment") return `“${command.text}”`;
    if (command.do !== "move") return this.say(CONTROLS[command.do] ?? "a_button");
    return this.drop({ pile: command.source, cards: command.cards }, command.target);
  }

  mark(mark: Mark, piles: Piles): string {
    const [from, to] = mark.map((spot) => this.spot(spot, piles));
    return this.say(to ? "arrow" : "ring", { from, to });
  }

  spot([pile, place]: Mark[number], piles: Piles): string {
    const card = pile === "stock" || isFoundation(pile) ? undefined : piles[pile][place];
    return card === undefined
      ? this.pile(pile)
      : `${this.spoken(cardOf(card))}, ${this.pile(pile)}`;
  }

  get #writing() {
    return TEXTS[this.language()].language;
  }

  #named(template: string, [letter, suit]: string): string {
    const index = letter.replace("T", "10");
    const rank = /[AJQK]/.test(letter) ? this.#word(letter) : index;
    const label = index + SIGNS[SUITS.indexOf(suit)];
    return complete(template, { label, rank, suit: this.#word(suit) });
  }

  #word(key: string): string {
    return TEXTS[this.language()].cards[key as keyof typeof TEXTS.en.cards];
  }
}

export function suitOf(foundation: Pile): string {
  return SUITS[(Number(foundation[1]) - 1) >> 1];
}

export function complete(template: string, values: Values): string {
  const text = template.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
  // Where a card's name is a word, it needs a capital to open the sentence.
  return template.startsWith("{card}") ? text[0].toUpperCase() + text.slice(1) : text;
}
