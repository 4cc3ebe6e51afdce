/** Cards as SVG, 100 by 136. The suit's ink is `currentColor`. */

import data from "../../../ft_widget/pictures/cards.json";

/** A path, filled with a named paint, or traced with it if it has a pen's width. */
type Layer = { paint: string; d: string; pen?: number };
/** A shape's centre and scale, as x, y, scale. A negative scale turns it upside down. */
type Place = number[];
type Table<T> = Record<string, T | undefined>;

const art: {
  inks: Record<"twoColor" | "fourColor", Table<string>>;
  paints: Table<string>;
  suitPaints: Table<Table<string>>;
  suits: Table<string>;
  ranks: Table<string>;
  wideTen: string;
  index: Record<"rank" | "under" | "corner", Place>;
  pips: Table<Place[]>;
  courts: Table<Layer[]>;
  props: Table<Layer[]>;
  emblems: Table<Layer[]>;
  hand: Layer[];
  frame: Layer[];
  ace: Layer[];
  back: Layer[];
} = data;

/**
 * A card such as "TH", as a CSS image: a hundred of those move much faster than inline SVG.
 * Cards under 60 px wide get two images: one for when the waste covers them, over the usual one.
 */
export function cardFace(card: string, compact: boolean, fourColor: boolean): string {
  const [rank = "", suit = ""] = card;
  const ink = art.inks[fourColor ? "fourColor" : "twoColor"][suit];
  const image = (face: string) =>
    `url("data:image/svg+xml,${encodeURIComponent(paper(`<g color="${ink}">${face}</g>`))}")`;
  const faces = compact ? [coveredFace, compactFace] : [fullFace];
  return faces.map((face) => image(face(rank, suit))).join();
}

export function cardBack(): string {
  return paper(drawing(art.back));
}

export function suitIcon(suit: string): string {
  return svg("0 0 44 44", sign(suit, [22, 22, 1]));
}

/** The index lies in the strips that a covered card still shows: y < 20 and x < 16. */
function fullFace(rank: string, suit: string): string {
  const index = glyph(art.ranks[rank], art.index.rank) + sign(suit, art.index.under);
  return bothWays(index) + sign(suit, art.index.corner) + middle(rank, suit);
}

function middle(rank: string, suit: string): string {
  const court = art.courts[rank];
  if (court) {
    const figure = [...court, ...(art.props[rank + suit] ?? []), ...art.hand];
    return drawing(art.frame, suit) + bothWays(drawing(figure, suit));
  }
  const pips = (art.pips[rank] ?? []).map((place) => sign(suit, place));
  return (rank === "A" ? drawing(art.ace) : "") + pips.join("");
}

function largeRank(rank: string): string {
  return glyph(rank === "T" ? art.wideTen : art.ranks[rank], [24, 25, 1.25]);
}

function coveredFace(rank: string, suit: string): string {
  return largeRank(rank) + sign(suit, [24, 73, 0.92]);
}

function compactFace(rank: string, suit: string): string {
  const index = largeRank(rank) + sign(suit, [75, 25, 0.92]);
  const emblem = art.emblems[rank];
  if (emblem) return index + drawing(emblem) + sign(suit, [50, 101, 1.45]);
  return index + sign(suit, [50, 91, 1.8]);
}

function paper(content: string): string {
  const { paper, edge } = art.paints;
  const sheet = `<rect x=".4" y=".4" width="99.2" height="135.2" rx="6.6" fill="${paper}" stroke="${edge}" stroke-width=".8"/>`;
  return svg("0 0 100 136", sheet + content);
}

function svg(viewBox: string, content: string): string {
  const style = 'fill="currentColor" stroke-linecap="round" stroke-linejoin="round"';
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="${viewBox}" aria-hidden="true" ${style}>${content}</svg>`;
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
  return `<g ${at([50, 68, 0.5])}>${paths.join("")}</g>`;
}

function glyph(d: string | undefined, place: Place): string {
  return `<path d="${d}" ${at(place)} fill="none" stroke="currentColor" stroke-width="5"/>`;
}

function sign(suit: string, place: Place): string {
  return `<path d="${art.suits[suit]}" ${at(place)}/>`;
}

function at([x, y, scale]: Place): string {
  return `transform="matrix(${scale} 0 0 ${scale} ${x} ${y})"`;
}
