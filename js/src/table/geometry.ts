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

const HEIGHT = 1.36;
const GAP = 0.13;
const NUMBERS = 18; // pixels, for the columns' numbers
const TOP_ROW = 10; // places: the stock, the score and the foundations
const LARGEST = 180; // pixels
/** The least and most of what a covered card shows and of a column's room; the smallest card. */
const FULL = { down: [0.2, 0.34], across: [0.15, 0.26], column: [3.5, 4.4], smallest: 50 };
const COMPACT = { down: [0.42, 0.52], across: [0.47, 0.56], column: [4.2, 5.6], smallest: 24 };

export class Geometry {
  readonly card: { width: number; height: number };
  readonly compact: boolean;
  private readonly fan: typeof FULL;
  private readonly pitch: number;
  /** The height that a column has, in pixels. */
  private readonly column: number;
  private readonly left: number;
  /** The last place of a row, from 0. */
  private readonly last: number;

  /** `room` is the height that the window has for the table. */
  constructor(
    tableWidth: number,
    room: number,
    private readonly wasteOpen: boolean,
    private readonly columns: number,
  ) {
    const places = Math.max(columns, TOP_ROW);
    this.last = places - 1;
    const widest = tableWidth / (places * 1.1 + GAP);
    this.compact = widest < FULL.smallest;
    this.fan = this.compact ? COMPACT : FULL;
    const [least, most] = this.fan.column;
    const tallest = (room - NUMBERS) / (2 * HEIGHT + least + 4 * GAP);
    const width = Math.floor(Math.min(widest, Math.max(tallest, this.fan.smallest), LARGEST));
    this.card = { width, height: Math.round(width * HEIGHT) };
    const spare = room - NUMBERS - 2 * this.card.height - 4 * this.gap;
    this.column = Math.floor(Math.max(least * width, Math.min(spare, most * width)));
    this.pitch = Math.min((tableWidth - GAP * width) / places, width * 1.42);
    this.left = (tableWidth - this.last * this.pitch - width) / 2;
  }

  /** How many of the waste's cards can be read in one row. */
  get wasteRow(): number {
    return 1 + Math.floor((this.last * this.pitch) / (this.fan.across[0] * this.card.width));
  }

  /** A place in the top row, from 0. */
  topRow(place: number): Point {
    return { x: Math.round(this.left + place * this.pitch), y: this.gap };
  }

  /** Midway between the stock and the foundations. */
  get score(): Box {
    return { ...this.topRow((this.last - 7) / 2), ...this.card };
  }

  height(piles: Piles): number {
    return this.zone("1", piles).y + this.columnHeight(piles) + this.gap;
  }

  /** As much of the height as has cards on it. */
  used(piles: Piles): number {
    const count = Math.max(1, ...COLUMNS.map((name) => piles[name].length));
    const { y } = this.offset("1", count - 1, count);
    return Math.floor(this.zone("1", piles).y + y + this.card.height + this.gap);
  }

  /** The area that belongs to a pile. */
  zone(pile: Pile, piles: Piles): Box {
    const { card, gap } = this;
    const wasteTop = 2 * gap + card.height;
    const rows = this.wasteOpen ? Math.ceil(piles.waste.length / this.wasteRow) || 1 : 1;
    const wasteHeight = rows * (card.height + gap) - gap;
    if (pile === "waste") {
      const { x } = this.topRow(0);
      return {
        x,
        y: wasteTop,
        width: this.topRow(this.last).x - x + card.width,
        height: wasteHeight,
      };
    }
    if (pile === "stock") return { ...this.topRow(0), ...card };
    if (isFoundation(pile)) return { ...this.topRow(this.last - 8 + Number(pile[1])), ...card };
    const y = wasteTop + wasteHeight + gap + NUMBERS;
    const { x } = this.topRow(Number(pile) - 1 + (this.last + 1 - this.columns) / 2);
    return { x, y, width: card.width, height: this.columnHeight(piles) };
  }

  spots(piles: Piles): Map<CardId, Spot> {
    const spots = new Map<CardId, Spot>();
    for (const pile of FACE_UP) {
      const corner = this.zone(pile, piles);
      for (const [index, card] of piles[pile].entries()) {
        const { x, y } = this.offset(pile, index, piles[pile].length);
        spots.set(card, { x: corner.x + Math.round(x), y: corner.y + Math.round(y), pile, index });
      }
    }
    return spots;
  }

  /** The pile at a point, and the index of the card that shows there, or -1. */
  hit(point: Point, piles: Piles): { pile: Pile; index: number } | null {
    const margin = (this.pitch - this.card.width) / 2;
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

  private get gap(): number {
    return Math.max(4, Math.round(GAP * this.card.width));
  }

  /** Steady, unless a column has too many cards to read in it. */
  private columnHeight(piles: Piles): number {
    const covered = Math.max(...COLUMNS.map((name) => piles[name].length)) - 1;
    return Math.max(
      this.column,
      Math.ceil((HEIGHT + covered * this.fan.down[0]) * this.card.width),
    );
  }

  private offset(pile: Pile, index: number, count: number): Point {
    const { width, height } = this.card;
    const spread = ([least, most]: number[], room: number, cards: number) =>
      Math.max(least * width, Math.min(most * width, room / (cards - 1)));
    if (isFoundation(pile)) return { x: 0, y: 0 };
    if (pile !== "waste") {
      return { x: 0, y: index * spread(this.fan.down, this.column - height, count) };
    }
    const [row, span] = [this.wasteRow, this.last * this.pitch];
    const step = spread(this.fan.across, span, Math.min(count, row));
    if (count <= row || this.wasteOpen) {
      return { x: (index % row) * step, y: Math.floor(index / row) * (height + this.gap) };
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

function contains(box: Box, { x, y }: Point, margin = 0): boolean {
  const across = x >= box.x - margin && x < box.x + box.width + margin;
  return across && y >= box.y && y < box.y + box.height;
}
