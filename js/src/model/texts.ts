/** The page's words, from the files that Python reads too. */

import { TEXTS } from "../generated/languages.ts";
import { type Language, type Mark, type Piles, SUITS } from "../generated/wire.ts";
import { cardOf, isFoundation, type Move, type Pile } from "./encoding.ts";

export type Key = keyof typeof TEXTS.en.board;
export type Values = Record<string, string | number>;

export const SIGNS = "♣♠♥♦";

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
    return this.word(letter);
  }

  /** A card in words, for a screen reader. */
  card([rank, suit]: string): string {
    const name = /[AJQK]/.test(rank) ? this.word(rank) : rank.replace("T", "10");
    return complete(this.word("name"), { rank: name, suit: this.word(suit) });
  }

  pile(pile: Pile): string {
    if (isFoundation(pile)) return this.say("foundation", { suit: this.word(suitOf(pile)) });
    return pile === "stock" || pile === "waste" ? this.say(pile) : this.say("column", { pile });
  }

  move({ card, count, from, to }: Move, name = (text: string) => this.card(text)): string {
    const values = { card: name(cardOf(card)), from: this.pile(from), to: this.pile(to) };
    if (count > 1) return this.say("moved_run", { ...values, more: count - 1 });
    return this.say(from === "stock" ? "drew" : "moved", values);
  }

  mark(mark: Mark, piles: Piles): string {
    const [from, to] = mark.map((spot) => this.spot(spot, piles));
    return this.say(to ? "arrow" : "ring", { from, to });
  }

  spot([pile, place]: Mark[number], piles: Piles): string {
    const card = pile === "stock" || isFoundation(pile) ? undefined : piles[pile][place];
    return card === undefined ? this.pile(pile) : `${this.card(cardOf(card))}, ${this.pile(pile)}`;
  }

  private word(key: string): string {
    return TEXTS[this.language()].cards[key as keyof typeof TEXTS.en.cards];
  }
}

/** A card as people see it, such as "10♥". */
export function label([rank, suit]: string): string {
  return rank.replace("T", "10") + SIGNS[SUITS.indexOf(suit)];
}

export function suitOf(foundation: Pile): string {
  return SUITS[(Number(foundation[1]) - 1) >> 1];
}

function complete(template: string, values: Values): string {
  return template.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}
