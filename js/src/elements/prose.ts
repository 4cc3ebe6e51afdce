/** Text with its cards in their suits' colours. */

import { LANGUAGES, RANKS, SUITS } from "../generated/wire.ts";
import { Texts } from "../model/texts.ts";
import { fill, h } from "./dom.ts";

/** The suit of each card, by the ways in which the languages write it. */
const SUIT_OF = new Map<string, string>();
for (const language of LANGUAGES) {
  const texts = new Texts(() => language);
  for (const suit of SUITS) {
    for (const rank of RANKS) SUIT_OF.set(texts.card(rank + suit).toLowerCase(), suit);
  }
}
const CARD = new RegExp(`\\b(${[...SUIT_OF.keys()].join("|")})(?!\\w)`, "i");

export function prose<E extends Element>(element: E, text: () => string): E {
  return fill(element, text, inked);
}

export function inked(text: string): (Node | string)[] {
  return text
    .split(CARD)
    .map((part, index) =>
      index % 2 ? h(`b.ft-ink-${SUIT_OF.get(part.toLowerCase())}`, {}, part) : part,
    );
}
