/** Reads moves as ft_widget/records/links/moves.py writes them. Only Python knows if they are legal. */

import { COLUMNS, FOUNDATIONS, RANKS } from "../../src/generated/wire.ts";
import { type CardId, isFoundation, type Move, type Pile } from "../../src/model/encoding.ts";
import type { Decoder } from "./coding.ts";

/** Every pile, with its top card last. */
export type Cards = Record<Pile, CardId[]>;

export function play(cards: Cards, { from, to, count }: Move): Cards {
  const moved = cards[from].slice(-count);
  return { ...cards, [from]: cards[from].slice(0, -count), [to]: [...cards[to], ...moved] };
}

/** Gives the function that reads the next move, from the cards as they lie after the `last`. */
export function moveReader(coder: Decoder, width: number): (cards: Cards, last: Move) => Move {
  const [columns, choose] = [COLUMNS.slice(0, width), habits(coder)];
  return (cards, last) => {
    /** Places in a sorted deck, from the top. */
    const places = (pile: Pile) =>
      cards[pile]
        .slice(-RANKS.length)
        .map((card) => card >> 1)
        .reverse();
    const tops = columns.map((it) => places(it).at(0));
    const homes = FOUNDATIONS.map((it, at) => (at >> 1) * RANKS.length + cards[it].length - 1);
    const neighbour = (place: number) => {
      if (homes.includes(place - 1)) return "home";
      return tops.includes(place + 1) ? "column" : tops.includes(undefined) ? "space" : "";
    };
    const tie = (pile: Pile) =>
      pile === last.from ? "left" : pile === last.to && !isFoundation(pile) ? "reached" : "";

    const sources = [...columns, "waste", "stock"] as const;
    const from = choose(
      sources.filter((it) => cards[it].length),
      (pile) => {
        const [top, under] = places(pile);
        const place = pile === "waste" ? pile : under === top + 1;
        return [pile === "stock" ? pile : `from ${place} ${neighbour(top)}`, tie(pile)];
      },
    );
    const moveTo = (to: Move["to"], count: number) => {
      return { card: cards[from][cards[from].length - count], count, from, to, joined: false };
    };
    if (from === "stock") return moveTo("waste", 1);

    const own = places(from);
    const question = (at: number) => `deeper ${own[at + 1] === own[at] + 1} ${neighbour(own[at])}`;
    let depth = 0;
    while (depth + 1 < own.length && coder.answer(question(depth))) depth++;

    const targets = [...columns, ...FOUNDATIONS];
    const to = choose(
      targets.filter((it) => it !== from),
      (pile) => {
        const top = [...tops, ...homes][targets.indexOf(pile)];
        const gap = top === undefined ? "none" : [1, -1].indexOf(top - own[depth]);
        return [`to ${isFoundation(pile)} ${gap}`, tie(pile)];
      },
    );
    return moveTo(to, depth + 1);
  };
}

/** Weighs each pile by how often its kind has been chosen when it could be. */
function habits(coder: Decoder) {
  const counts = new Map<string, { offered: number; chosen: number }>();
  const countOf = (kind: string) => {
    const count = counts.get(kind) ?? { offered: 0, chosen: 0 };
    counts.set(kind, count);
    return count;
  };
  const rate = (guess: number, { offered, chosen }: ReturnType<typeof countOf>) =>
    Math.floor((4096 * chosen + 4 * guess) / (offered + 4));
  return <Name>(piles: Name[], kindOf: (pile: Name) => [looks: string, tie: string]): Name => {
    const kinds = piles.map(kindOf).map(([looks, tie]) => [looks, `${looks}, ${tie}`].map(countOf));
    const index = coder.choice(kinds.map((both) => 1 + both.reduce(rate, 256)));
    for (const kind of kinds.flat()) kind.offered++;
    for (const kind of kinds[index]) kind.chosen++;
    return piles[index];
  };
}
