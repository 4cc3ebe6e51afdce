/** Where the marks of a record lie on the table, as ft_widget/engine/marks.py finds them. */

import { COLUMNS, FOUNDATIONS, LINK, type Mark, PILES } from "../../src/generated/wire.ts";
import { cardOf, type Pile } from "../../src/model/encoding.ts";
import { BadLink } from "./coding.ts";
import { type Cards, foundationsOf, rankOf } from "./moves.ts";

type Spot = Mark[number];

const FANNED: Pile[] = [...COLUMNS, "waste"];

/** `text` is in Python's own spelling, such as "3-7 5S w:2". */
export function locateMarks(text: string, cards: Cards, columns: number): Mark[] {
  const piles = PILES.filter((pile) => !(Number(pile) > columns));
  const top = (pile: Pile): Spot => [
    pile,
    FANNED.includes(pile) ? Math.max(cards[pile].length - 1, 0) : 0,
  ];

  /** Where a card's twins lie: those in play, or else those at home, or else the stock. */
  function lying(name: string): Spot[] {
    const within = (piles: readonly Pile[]) =>
      piles.flatMap((pile) =>
        cards[pile].flatMap((card, at): Spot[] => (cardOf(card) === name ? [[pile, at]] : [])),
      );
    const home = within(FOUNDATIONS).map(([pile]) => top(pile));
    return [within(FANNED), home].find((found) => found.length) ?? [top("stock")];
  }

  function spots(name: string): Spot[] {
    if (/^[2-9ATJQK][CSHD]$/.test(name)) return lying(name);
    if (name === "f") return FOUNDATIONS.map(top);
    const [, word, place] = name.match(/^(\w+)(?::([1-9]\d*))?$/) ?? [];
    const pile = piles.find((it) => it === (word === "w" ? "waste" : word));
    if (pile && !place) return [top(pile)];
    if (pile && FANNED.includes(pile) && +place <= cards[pile].length) return [[pile, +place - 1]];
    throw new BadLink("damaged");
  }

  /** As in a move, an arrow means the twin that is on top, if one is. */
  function freeFirst(found: Spot[]): Spot[] {
    const free = found.filter(([pile, place]) => place === top(pile)[1]);
    return free.length ? free : found;
  }

  function ends([pile, place]: Spot, head: string): Spot[] {
    const card = FANNED.includes(pile) ? cards[pile][place] : undefined;
    if (head !== "f" || card === undefined) return freeFirst(spots(head));
    const [higher, lower] = foundationsOf(card);
    return [top(cards[higher].length < rankOf(card) ? higher : lower)];
  }

  function meant(word: string): Mark[] {
    const [tail, head] = (word === "draw" ? "stock-w" : word).split("-");
    if (!head) return spots(tail).map((spot) => [spot]);
    return freeFirst(spots(tail))
      .flatMap((start) => ends(start, head).map((end) => [start, end]))
      .filter(([start, end]) => String(start) !== String(end));
  }

  const words = text.split(" ");
  if (words.length > LINK.marks) throw new BadLink("too_large");
  return [...new Map(words.flatMap(meant).map((mark) => [String(mark), mark])).values()];
}
