/** The moves that a link chooses among. These are all the rules that the page knows. */

import { COLUMNS, FOUNDATIONS, type RulesData } from "../../src/generated/wire.ts";
import type { CardId, Move, Pile } from "../../src/model/encoding.ts";

/** Every pile, with its top card last. */
export type Cards = Record<Pile, CardId[]>;
export type Rules = Omit<RulesData, "name" | "title">;

/** `leaves` and `goal` are the move's kind, by which a link weighs it. */
export interface Option extends Move {
  leaves: "draw" | "waste" | "nothing" | "run" | "card";
  goal: "draw" | "home" | "first space" | "space" | "card";
}

export const rankOf = (card: CardId) => ((card >> 1) % 13) + 1;

/** The two of a card's suit, the higher first. */
export function foundationsOf(card: CardId) {
  const first = 2 * Math.floor(card / 26);
  return FOUNDATIONS.slice(first, first + 2);
}

function buildsOn(card: CardId, under: CardId): boolean {
  return rankOf(card) < 13 && under >> 1 === (card >> 1) + 1;
}

/** In the order of `Table.legal_moves`. */
export function legalMoves(cards: Cards, rules: Rules): Option[] {
  const columns = COLUMNS.slice(0, rules.columns);
  const firstSpace = columns.find((it) => !cards[it].length);
  const moves: Option[] = [];
  for (const from of [...columns, "waste"] as const) {
    const pile = cards[from];
    const free: Omit<Option, "to" | "goal">[] = [];
    for (let at = pile.length - 1; at >= 0; at--) {
      const below = !at ? "nothing" : buildsOn(pile[at], pile[at - 1]) ? "run" : "card";
      const leaves = from === "waste" ? from : below;
      free.push({ card: pile[at], count: pile.length - at, from, leaves, joined: false });
      if (leaves !== "run" || !rules.runs) break;
    }
    if (!free.length) continue;
    const { card } = free[0];
    const home = foundationsOf(card).find((it) => cards[it].length === rankOf(card) - 1);
    if (home) moves.push({ ...free[0], to: home, goal: "home" });
    for (const to of columns) {
      const top = cards[to].at(-1);
      const goal = top !== undefined ? "card" : to === firstSpace ? "first space" : "space";
      for (const move of free) {
        if (top === undefined || buildsOn(move.card, top)) moves.push({ ...move, to, goal });
      }
    }
  }
  const draw = { count: 1, from: "stock", to: "waste", leaves: "draw", goal: "draw" } as const;
  return [...moves, ...cards.stock.slice(-1).map((card) => ({ ...draw, card, joined: false }))];
}

export function play(cards: Cards, { from, to, count }: Move): Cards {
  const moved = cards[from].slice(-count);
  return { ...cards, [from]: cards[from].slice(0, -count), [to]: [...cards[to], ...moved] };
}
