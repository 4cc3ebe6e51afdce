/** Text with its cards in their suits' colours. */

import { SUITS } from "../generated/wire.ts";
import { SIGNS } from "../model/texts.ts";
import { fill, h } from "./dom.ts";

export function prose<E extends Element>(element: E, text: () => string): E {
  return fill(element, text, inked);
}

export function inked(text: string): (Node | string)[] {
  return text.split(/((?:10|[2-9AJQK])[♣♠♥♦])/).map((part, index) => {
    const suit = SUITS[SIGNS.indexOf(part.slice(-1))];
    return index % 2 ? h(`b.ft-ink-${suit}`, {}, part) : part;
  });
}
