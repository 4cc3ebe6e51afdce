/** Cards as SVG markup, 100 by 136. The suit's ink is `currentColor`, so CSS recolours a card. */

import data from "../../ft_widget/art/cards.json";

/** A path, filled with a named paint, or traced with it if it has a pen's width. */
type Layer = { paint: string; d: string; pen?: number };
type Table<T> = Record<string, T | undefined>;

const art: {
  inks: Record<"twoColor" | "fourColor", Table<string>>;
  paints: Table<string>;
  suitPaints: Table<Table<string>>;
  suits: Table<string>;
  ranks: Table<string>;
  wideTen: string;
  pips: Table<number[][]>;
  courts: Table<Layer[]>;
  props: Table<Layer[]>;
  emblems: Table<Layer[]>;
  frame: Layer[];
  ace: Layer[];
  back: Layer[];
} = data;

/** A card such as "TH". The compact face is for cards under 60 px wide. */
export function cardFace(card: string, compact: boolean): string {
  const [rank = "", suit = ""] = card;
  return paper(compact ? compactFace(rank, suit) : fullFace(rank, suit));
}

export function cardBack(): string {
  return paper(drawing(art.back));
}

export function suitIcon(suit: string): string {
  return svg("0 0 44 44", sign(suit, 22, 22, 1));
}

export function ink(suit: string, fourColor: boolean): string {
  return art.inks[fourColor ? "fourColor" : "twoColor"][suit] ?? "currentColor";
}

function fullFace(rank: string, suit: string): string {
  const index = glyph(art.ranks[rank], 9.3, 11.4, 0.5) + sign(suit, 9.3, 27.5, 0.3);
  const corners = index + sign(suit, 89, 11.2, 0.37);
  const court = art.courts[rank];
  if (court) {
    const figure = drawing([...court, ...(art.props[rank + suit] ?? [])], suit);
    return drawing(art.frame) + bothWays(corners + figure + sign(suit, 26, 31, 0.34));
  }
  const pips = art.pips[rank]?.map(([x = 0, y = 0]) => sign(suit, x, y, y > 68 ? -0.52 : 0.52));
  return bothWays(corners) + (pips?.join("") ?? drawing(art.ace) + sign(suit, 50, 68, 1));
}

function compactFace(rank: string, suit: string): string {
  const index = glyph(rank === "T" ? art.wideTen : art.ranks[rank], 24, 25, 1.25);
  return index + sign(suit, 76, 25, 0.9) + sign(suit, 50, 90, 1.7);
}

function paper(content: string): string {
  const { paper, edge } = art.paints;
  const sheet = `<rect x=".4" y=".4" width="99.2" height="135.2" rx="6.6" fill="${paper}" stroke="${edge}" stroke-width=".8"/>`;
  return svg("0 0 100 136", sheet + content);
}

function svg(viewBox: string, content: string): string {
  const style = 'fill="currentColor" stroke-linecap="round" stroke-linejoin="round"';
  return `<svg viewBox="${viewBox}" aria-hidden="true" ${style}>${content}</svg>`;
}

function bothWays(content: string): string {
  return `${content}<g transform="rotate(180 50 68)">${content}</g>`;
}

/** Drawings are in half units around the card's centre, which keeps their numbers whole. */
function drawing(layers: Layer[], suit = ""): string {
  const paints = { ...art.paints, ...art.suitPaints[suit] };
  const paths = layers.map(({ paint, d, pen }) =>
    pen
      ? `<path d="${d}" fill="none" stroke="${paints[paint]}" stroke-width="${pen}"/>`
      : `<path d="${d}" fill="${paints[paint]}"/>`,
  );
  return `<g ${at(50, 68, 0.5)}>${paths.join("")}</g>`;
}

function glyph(d: string | undefined, x: number, y: number, scale: number): string {
  return `<path d="${d}" ${at(x, y, scale)} fill="none" stroke="currentColor" stroke-width="5"/>`;
}

function sign(suit: string, x: number, y: number, scale: number): string {
  return `<path d="${art.suits[suit]}" ${at(x, y, scale)}/>`;
}

/** A negative scale turns the shape upside down. */
function at(x: number, y: number, scale: number): string {
  return `transform="matrix(${scale} 0 0 ${scale} ${x} ${y})"`;
}
