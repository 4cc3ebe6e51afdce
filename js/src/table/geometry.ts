/** Where the cards lie, in pixels from the table's corner. Constants are in card widths. */

import { COLUMNS, FACE_UP, PILES, type Piles } from "../generated/wire.ts";
import { type CardId, isFoundation, type Pile } from "../model/encoding.ts";

export interface Point {
  x: number;
  y: number;
}
export interface Box extends Point {
  width: number;
  height: number;
}
export interface Spot extends Point {
  pile: Pile;
  index: number;
}

/** What the board has for the table, in pixels. */
export interface Space {
  width: number;
  /** The height beside a short message. It sets the cards' size, so that they hold still. */
  room: number;
  /** What the warnings leave of the room. The cards shrink to stay within it. */
  limit: number;
  /** What a long message leaves of that. The columns close up to stay within it. */
  free: number;
}

const HEIGHT = 1.36;
const GAP = 0.13;
const NUMBERS = 18; // pixels, for the columns' numbers
const TOP_ROW = 10; // places: the stock, the score and the foundations
const CARD = { smallest: 8, smallestFull: 50, largest: 180 }; // pixels
/** The least and most of what a covered card shows, and of a column's room. */
const FULL = { down: [0.2, 0.34], across: [0.15, 0.26], column: [3.5, 4.4] };
const COMPACT = { down: [0.42, 0.52], across: [0.47, 0.56], column: [4.3, 5.6] };

/** A card's usual width, whether it needs the compact face, and the height that the table likes. */
export function cardSize(width: number, room: number, columns: number) {
  const widest = width / (Math.max(columns, TOP_ROW) * 1.1 + GAP);
  const fitting = ({ column }: typeof FULL) =>
    Math.min(widest, (room - NUMBERS) / (2 * HEIGHT + column[0] + 4 * GAP), CARD.largest);
  const compact = fitting(FULL) < CARD.smallestFull;
  const fan = compact ? COMPACT : FULL;
  const card = Math.floor(Math.max(fitting(fan), CARD.smallest));
  return { compact, width: card, table: NUMBERS + card * (2 * HEIGHT + fan.column[1] + 4 * GAP) };
}

/** What does not fit is made to: first the columns close up, and only then do the cards shrink. */
export class Geometry {
  readonly card: { width: number; height: number };
  readonly compact: boolean;
  /** The height that the table asks for. A message does not change it. */
  readonly height: number;
  /** The pixels that a message may take, since the columns can close up by as much. */
  readonly slack: number;
  readonly #fan: typeof FULL;
  readonly #pitch: number;
  /** The height that a column has, in pixels. */
  readonly #column: number;
  readonly #left: number;
  /** The last place of a row, from 0. */
  readonly #last: number;

  constructor(
    { width, room, limit, free }: Space,
    private readonly wasteOpen: boolean,
    private readonly columns: number,
    piles: Piles,
  ) {
    const places = Math.max(columns, TOP_ROW);
    const usual = cardSize(width, room, columns);
    this.#last = places - 1;
    this.compact = usual.compact;
    this.#fan = this.compact ? COMPACT : FULL;
    this.#pitch = Math.min((width - GAP * usual.width) / places, usual.width * 1.42);

    const needed = () => this.#columnTop(piles) + this.#closedUp(piles) + this.#gap;
    this.card = cardOf(usual.width);
    const roomy = this.#columnTop(piles) + this.#fan.column[1] * usual.width + this.#gap;
    this.height = Math.floor(Math.min(room, Math.max(needed(), roomy)));
    while (needed() > limit && this.card.width > CARD.smallest) {
      this.card = cardOf(this.card.width - 1);
    }
    this.slack = Math.max(0, Math.floor(limit - needed()));
    const spare = free - this.#columnTop(piles) - this.#gap;
    this.#column = Math.floor(Math.min(spare, this.#fan.column[1] * this.card.width));
    this.#left = (width - this.#last * this.#pitch - this.card.width) / 2;
  }

  /** How many of the waste's cards can be read in one row. */
  get wasteRow(): number {
    return 1 + Math.floor((this.#last * this.#pitch) / (this.#fan.across[0] * this.card.width));
  }

  /** A place in the top row, from 0. */
  topRow(place: number): Point {
    return { x: Math.round(this.#left + place * this.#pitch), y: this.#gap };
  }

  /** Midway between the stock and the foundations. */
  get score(): Box {
    return { ...this.topRow((this.#last - 7) / 2), ...this.card };
  }

  /** As much of the height as has cards on it. */
  used(piles: Piles): number {
    const count = longest(piles);
    const { y } = this.#offset("1", count - 1, count);
    return Math.floor(this.#columnTop(piles) + y + this.card.height + this.#gap);
  }

  /** The area that belongs to a pile. */
  zone(pile: Pile, piles: Piles): Box {
    const [card, gap] = [this.card, this.#gap];
    if (pile === "waste") {
      const { x } = this.topRow(0);
      const width = this.topRow(this.#last).x - x + card.width;
      return { x, y: 2 * gap + card.height, width, height: this.#wasteHeight(piles) };
    }
    if (pile === "stock") return { ...this.topRow(0), ...card };
    if (isFoundation(pile)) return { ...this.topRow(this.#last - 8 + Number(pile[1])), ...card };
    const height = Math.max(this.#column, this.#closedUp(piles));
    const { x } = this.topRow(Number(pile) - 1 + (this.#last + 1 - this.columns) / 2);
    return { x, y: this.#columnTop(piles), width: card.width, height };
  }

  spots(piles: Piles): Map<CardId, Spot> {
    const spots = new Map<CardId, Spot>();
    for (const pile of FACE_UP) {
      const corner = this.zone(pile, piles);
      for (const [index, card] of piles[pile].entries()) {
        const { x, y } = this.#offset(pile, index, piles[pile].length);
        spots.set(card, { x: corner.x + Math.round(x), y: corner.y + Math.round(y), pile, index });
      }
    }
    return spots;
  }

  /** The pile at a point, and the index of the card that shows there, or -1. */
  hit(point: Point, piles: Piles): { pile: Pile; index: number } | null {
    const margin = (this.#pitch - this.card.width) / 2;
    const shown = PILES.filter((each) => !(Number(each) > this.columns));
    const pile = shown.find((each) => contains(this.zone(each, piles), point, margin));
    if (!pile) return null;
    const spots = this.spots(piles);
    const shows = (card: CardId) => contains({ ...point, ...spots.get(card), ...this.card }, point);
    return { pile, index: pile === "stock" ? -1 : piles[pile].findLastIndex(shows) };
  }

  /** The part of a card that no other covers, or the slot of a pile that has no such card. */
  showing(pile: Pile, index: number, piles: Piles): Box {
    const cards = pile === "stock" || isFoundation(pile) ? [] : piles[pile];
    const spots = this.spots(piles);
    const { x, y } = spots.get(cards[index]) ?? this.zone(pile, piles);
    const next = spots.get(cards[index + 1]);
    const box = { x, y, ...this.card };
    if (pile !== "waste") return next ? { ...box, height: next.y - y } : box;
    return next?.y === y ? { ...box, width: next.x - x } : box;
  }

  get #gap(): number {
    return Math.max(4, Math.round(GAP * this.card.width));
  }

  #wasteHeight(piles: Piles): number {
    const rows = this.wasteOpen ? Math.ceil(piles.waste.length / this.wasteRow) || 1 : 1;
    return rows * (this.card.height + this.#gap) - this.#gap;
  }

  #columnTop(piles: Piles): number {
    return 3 * this.#gap + this.card.height + this.#wasteHeight(piles) + NUMBERS;
  }

  /** The least height in which the longest column can be read. */
  #closedUp(piles: Piles): number {
    return this.card.height + Math.ceil((longest(piles) - 1) * this.#fan.down[0] * this.card.width);
  }

  #offset(pile: Pile, index: number, count: number): Point {
    const { width, height } = this.card;
    const spread = ([least, most]: number[], room: number, cards: number) =>
      Math.max(least * width, Math.min(most * width, room / (cards - 1)));
    if (isFoundation(pile)) return { x: 0, y: 0 };
    if (pile !== "waste") {
      return { x: 0, y: index * spread(this.#fan.down, this.#column - height, count) };
    }
    const [row, span] = [this.wasteRow, this.#last * this.#pitch];
    const step = spread(this.#fan.across, span, Math.min(count, row));
    if (count <= row || this.wasteOpen) {
      return { x: (index % row) * step, y: Math.floor(index / row) * (height + this.#gap) };
    }
    // Too many for one row: the oldest are squeezed together, until the pile is opened.
    const squeezed = count - row + 3;
    const x = index < squeezed ? (3 * index) / squeezed : 3 + index - squeezed;
    return { x: x * step, y: 0 };
  }
}

export function overlap(a: Box, b: Box): number {
  const across = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
  const down = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
  return Math.max(across, 0) * Math.max(down, 0);
}

function cardOf(width: number): { width: number; height: number } {
  return { width, height: Math.round(width * HEIGHT) };
}

function longest(piles: Piles): number {
  return Math.max(1, ...COLUMNS.map((name) => piles[name].length));
}

function contains(box: Box, { x, y }: Point, margin = 0): boolean {
  const across = x >= box.x - margin && x < box.x + box.width + margin;
  return across && y >= box.y && y < box.y + box.height;
}
