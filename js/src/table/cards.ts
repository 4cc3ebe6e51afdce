/** The cards. Each is put in its place at once; gliding there is only for the eye. */

import { assign } from "../elements/dom.ts";
import type { Piles } from "../generated/wire.ts";
import { type CardId, cardOf } from "../model/encoding.ts";
import { cardFace } from "./card-art.ts";
import type { Geometry, Point, Spot } from "./geometry.ts";

const GLIDE = 210;
const FLYING = 200; // a layer above every pile
/** Between the moves of one action: the least, the most, and the total to aim for. */
const PAUSES = { least: 55, most: 190, total: 1_900 };

interface Card {
  element: HTMLElement;
  /** Null in the stock. */
  spot: Spot | null;
  /** Kept here, since asking the element makes the browser work out styles. */
  motions: Animation[];
  dragged?: boolean;
}
interface Leg {
  start: number;
  spot: Spot | null;
}

export class Cards {
  readonly layer = Object.assign(document.createElement("div"), { className: "ft-cards" });
  readonly #cards = new Map<CardId, Card>();
  readonly #calm = matchMedia("(prefers-reduced-motion: reduce)");
  #stock: Point = { x: 0, y: 0 };

  constructor() {
    this.layer.setAttribute("aria-hidden", "true"); // the piles speak for their cards
    for (let id = 0; id < 104; id++) {
      const element = Object.assign(document.createElement("div"), { className: "ft-card" });
      this.#cards.set(id, { element: this.layer.appendChild(element), spot: null, motions: [] });
    }
  }

  paint(compact: boolean, fourColor: boolean): void {
    for (const [id, { element }] of this.#cards) {
      element.style.backgroundImage = cardFace(cardOf(id), compact, fourColor);
    }
  }

  /** Lays out the last of `stages`. `pace` is 1 for a normal glide, and 0 for none. */
  show(geometry: Geometry, stages: Piles[], pace: number, held: CardId[]): void {
    const piles = stages[stages.length - 1];
    const layouts = stages.map((stage) => geometry.spots(stage));
    const spots = layouts[layouts.length - 1];
    const pause = pauseAmong(stages.length);
    this.#stock = geometry.zone("stock", piles);

    const moved = [...this.#cards].some(([id, card]) => !same(card.spot, spots.get(id) ?? null));
    const trips = [...this.#cards].flatMap(([id, card]) => {
      if (held.includes(id)) return [];
      const legs = legsOf(card.spot, layouts, id, pause);
      // A card in mid-action must not go on with it once the table has changed.
      const moving = moved && card.motions.length > 0;
      if (!legs.length && !moving && !card.dragged) return [];
      if (!legs.length) legs.push({ start: 0, spot: card.spot });
      const shown = pace && (moving || card.dragged) && getComputedStyle(card.element).transform;
      return [{ card, legs, from: shown || this.#transform(card.spot), was: card.spot }];
    });
    for (const [id, card] of this.#cards) this.#mark(id, card, spots.get(id) ?? null, piles);
    for (const { card, legs, from, was } of trips) {
      const flies = card.dragged;
      this.#rest(card);
      if (pace && !this.#calm.matches) this.#glide(card, from, flies ? null : was, legs, pace);
    }
  }

  /** Cards in the hand follow the pointer with no delay. */
  drag(ids: CardId[], by: Point): void {
    for (const [index, id] of ids.entries()) {
      const card = this.#cards.get(id);
      if (!card?.spot) continue;
      if (!card.dragged) this.#rest(card);
      card.dragged = true;
      card.element.classList.add("ft-dragged");
      card.element.style.zIndex = String(2 * FLYING + index);
      card.element.style.transform = translate(card.spot.x + by.x, card.spot.y + by.y);
    }
  }

  highlight(name: string, ids: (CardId | undefined)[]): void {
    for (const [id, { element }] of this.#cards) element.classList.toggle(name, ids.includes(id));
  }

  /** The page's public hooks. A card that has gone back to the stock has none. */
  #mark(id: CardId, card: Card, spot: Spot | null, piles: Piles): void {
    const { element } = card;
    if (spot?.pile !== card.spot?.pile) {
      assign(element, "data-card", spot && cardOf(id));
      assign(element, "data-in", spot?.pile);
    }
    const top = spot?.pile !== "stock" && spot !== null && piles[spot.pile].at(-1) === id;
    element.toggleAttribute("data-top", top);
    card.spot = spot;
  }

  #rest(card: Card): void {
    const { element, spot } = card;
    for (const motion of card.motions.splice(0)) motion.cancel();
    card.dragged = false;
    element.classList.remove("ft-dragged");
    element.style.transform = this.#transform(spot);
    element.style.zIndex = String(layerOf(spot));
  }

  #glide(card: Card, from: string, was: Spot | null, legs: Leg[], pace: number): void {
    const { element, motions } = card;
    const duration = legs[legs.length - 1].start + GLIDE;
    // Layers change on cue, since animating them would keep the main thread busy in every frame.
    const cue = (time: number, layer: number) => {
      const change = () => element.style.setProperty("z-index", String(layer));
      if (time)
        motions.push(Object.assign(element.animate(null, time / pace), { onfinish: change }));
      else change();
    };
    const path: Keyframe[] = [{ transform: from, offset: 0 }];
    cue(0, layerOf(was));
    for (const [index, { start, spot }] of legs.entries()) {
      const end = Math.min(start + GLIDE, legs[index + 1]?.start ?? duration);
      const { transform } = path[path.length - 1];
      path.push({ transform, offset: start / duration, easing: "cubic-bezier(.3,.1,.2,1)" });
      path.push({ transform: this.#transform(spot), offset: end / duration });
      const flies = (index ? legs[index - 1].spot : was)?.pile !== spot?.pile;
      cue(start, (flies ? FLYING : 0) + layerOf(spot));
      if (flies) cue(end, layerOf(spot));
    }
    const motion = element.animate(path, duration / pace);
    motion.onfinish = () => this.#rest(card);
    motions.push(motion);
  }

  /** In the stock a card is edge on, so that it turns over as it is drawn. */
  #transform(spot: Spot | null): string {
    const { x, y } = spot ?? this.#stock;
    return translate(x, y, spot ? 1 : 0);
  }
}

/** How long it takes to show so many moves. */
export function glideTime(moves: number): number {
  return (moves - 1) * pauseAmong(moves) + GLIDE;
}

function pauseAmong(moves: number): number {
  return Math.max(PAUSES.least, Math.min(PAUSES.most, PAUSES.total / moves));
}

function legsOf(from: Spot | null, layouts: Map<CardId, Spot>[], id: CardId, pause: number): Leg[] {
  const spots = layouts.map((layout) => layout.get(id) ?? null);
  return spots.flatMap((spot, stage) =>
    same(spot, stage ? spots[stage - 1] : from) ? [] : [{ start: stage * pause, spot }],
  );
}

function same(a: Spot | null, b: Spot | null): boolean {
  return a?.x === b?.x && a?.y === b?.y && a?.index === b?.index;
}

function layerOf(spot: Spot | null): number {
  return 1 + (spot?.index ?? 0);
}

function translate(x: number, y: number, width = 1): string {
  return `translate(${x}px, ${y}px) scaleX(${width})`;
}
