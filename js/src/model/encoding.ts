/** Cards and moves as numbers, the way that ft_widget/board/encoding.py writes them. */

import {
  COLUMNS,
  FACE_UP,
  type FaceUp,
  FOUNDATIONS,
  type Frame,
  PILES,
  type Piles,
  RANKS,
  SUITS,
} from "../generated/wire.ts";

export type Pile = (typeof PILES)[number];
/** Twice a card's place in a sorted deck, plus one for its twin. */
export type CardId = number;

/** As in a suit, the jack, the queen and the king stand for 11, 12 and 13. */
export const COLUMN_KEYS = "1234567890jqk";

export interface Move {
  /** Of a run, the highest. */
  card: CardId;
  count: number;
  from: Pile;
  to: FaceUp;
  /** It continues the action of the move before. */
  joined: boolean;
}

export function readMove(code: number): Move {
  const [digits, base] = [code >> 1, PILES.length];
  const cards = Math.floor(digits / base / base);
  return {
    card: cards % 104,
    count: 1 + Math.floor(cards / 104),
    from: PILES[Math.floor(digits / base) % base],
    to: FACE_UP[digits % base],
    joined: code % 2 === 1,
  };
}

export function codeOf({ card, count, from, to, joined }: Move): number {
  const [cards, base] = [(count - 1) * 104 + card, PILES.length];
  return ((cards * base + PILES.indexOf(from)) * base + PILES.indexOf(to)) * 2 + Number(joined);
}

/** A card's text, such as "TH". */
export function cardOf(id: CardId): string {
  const place = id >> 1;
  return RANKS[place % RANKS.length] + SUITS[Math.floor(place / RANKS.length)];
}

export function columnsOf({ rules }: Frame): FaceUp[] {
  return COLUMNS.slice(0, rules.columns);
}

/** The page never learns those of the stock. */
export function cardsOf(piles: Piles, pile: Pile): CardId[] {
  return pile === "stock" ? [] : piles[pile];
}

export function cardsHome(piles: Piles): number {
  return FOUNDATIONS.reduce((sum, pile) => sum + piles[pile].length, 0);
}

export function isFoundation(pile: Pile): boolean {
  return pile[0] === "f";
}

/** A move as a record has it, such as "w-f". */
export function notation({ from, to, count }: Move): string {
  const name = (pile: Pile) => (Number(pile) ? pile : pile[0]);
  return from === "stock" ? "draw" : `${name(from)}-${name(to)}${count > 1 ? `/${count}` : ""}`;
}
