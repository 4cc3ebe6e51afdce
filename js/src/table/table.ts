/** The felt: piles, cards, arrows, and what lights up. */

import { button } from "../elements/buttons.ts";
import { fill, h, watch } from "../elements/dom.ts";
import type { View } from "../elements/view.ts";
import { type Arrow, FACE_UP, FOUNDATIONS, type Mark, PILES, UNSEEN } from "../generated/wire.ts";
import {
  type CardId,
  COLUMN_KEYS,
  cardOf,
  cardsHome,
  cardsOf,
  columnsOf,
  isFoundation,
  type Pile,
} from "../model/encoding.ts";
import { actionOf } from "../model/history.ts";
import { marksShown } from "../model/marks.ts";
import { suitOf } from "../model/texts.ts";
import { arrows, marks } from "./arrows.ts";
import { cardBack, suitIcon } from "./card-art.ts";
import { Cards } from "./cards.ts";
import { type Box, Geometry, type Point, type Space } from "./geometry.ts";
import { Hand } from "./hand.ts";

export class Table {
  readonly element: HTMLElement;
  readonly cards = new Cards();
  readonly hand: Hand;
  /** The keyboard's place: a pile, and how many cards below its top. */
  focus: { pile: Pile; depth: number } = { pile: "stock", depth: 0 };
  readonly #piles = new Map(PILES.map((pile) => [pile, this.#pile(pile)]));
  #size: Space = { width: 0, room: 0, limit: 0, free: 0 };
  #wasteOpen = false;
  #measured?: { given: unknown[]; geometry: Geometry };

  constructor(private readonly view: View) {
    const { state, texts } = view;
    this.hand = new Hand(view);
    const home = () => cardsHome(state.scene.piles);
    const stage = () => this.#advice.filter(({ moves }) => moves.length);
    this.element = h(
      "div.ft-table",
      {
        role: "application",
        "aria-label": texts.of(state.live ? "table" : "replay_table"),
        "data-compact": () => this.geometry.compact,
        "data-pen": () => view.pen.taken,
        style: () =>
          `--card-width:${this.geometry.card.width}px;--card-height:${this.geometry.card.height}px`,
      },
      fill(
        h("div.ft-piles"),
        () => this.tour,
        (tour) => tour.flatMap((pile) => this.#piles.get(pile) ?? []),
      ),
      h(
        "div.ft-score",
        { style: () => place(this.geometry.score) },
        h("b", { hidden: () => this.wasteOverflows }, () => String(home())),
        h("span", { hidden: () => this.wasteOverflows || this.geometry.compact }, texts.of("home")),
        button(view, "open_waste", () => this.toggleWaste(), {
          icon: "unfold",
          hidden: () => !this.wasteOverflows,
          "aria-pressed": () => this.#wasteOpen,
        }),
      ),
      this.cards.layer,
      this.#markLayer("ft-marks", () => this.marks),
      this.#markLayer("ft-draft", () => (view.pen.draft.length ? [view.pen.draft] : [])),
      fill(
        h("svg.ft-arrows", { "aria-hidden": true }),
        () => [stage(), state.frame.revision, this.#size, this.#wasteOpen],
        () => (this.#size.width ? arrows(stage(), state.scene.piles, this.geometry) : []),
      ),
    );
    const look = () => [this.geometry.compact, view.get("four_color")] as const;
    watch(
      this.element,
      () => this.#size.width > 0 && look().join(),
      (known) => known && this.cards.paint(...look()),
    );
    // The arrows never change under a card in the hand, or while other words hide the hint's.
    const isBusy = () => this.hand.shown || view.pen.taken || state.refusal || state.isBehind;
    watch(
      this.element,
      () => state.frame.plan?.hasBetter && state.settled && !state.link.trouble && !isBusy(),
      (now) => now && state.send({ do: "better plan" }),
    );
  }

  get geometry(): Geometry {
    const { frame, scene } = this.view.state;
    const given = [this.#size, this.#wasteOpen, frame.rules.columns, scene.piles] as const;
    if (!this.#measured?.given.every((value, index) => value === given[index])) {
      this.#measured = { given: [...given], geometry: new Geometry(...given) };
    }
    return this.#measured.geometry;
  }

  /** The game's piles, in the order that the arrow keys visit them. */
  get tour(): Pile[] {
    return ["stock", "waste", ...columnsOf(this.view.state.frame), ...FOUNDATIONS];
  }

  /** The arrows of the plan that the player points at, or else of the hint. */
  get #advice(): Arrow[] {
    const { state, preview } = this.view;
    return (state.showsFrame && (preview?.() ?? state.frame.plan)?.arrows) || [];
  }

  /** Those of the position, a lesson's, and those of a proof. */
  get marks(): Mark[] {
    const { state } = this.view;
    const { lesson, loss } = state.frame;
    return [
      ...marksShown(state),
      ...(state.showsFrame ? [...(lesson?.marks ?? []), ...(loss ?? [])] : []),
    ];
  }

  /** The card of a hint that stops short of the move. */
  get #nudged(): CardId | undefined {
    return this.#advice.find(({ moves }) => !moves.length)?.card;
  }

  get wasteOverflows(): boolean {
    return this.view.state.scene.piles.waste.length > this.geometry.wasteRow;
  }

  toggleWaste(): void {
    this.#wasteOpen = !this.#wasteOpen;
    this.view.draw();
  }

  /** Cards glide to make way for a message, but are at once where a new size puts them. */
  resize(size: Space): void {
    const sameRoom = size.width === this.#size.width && size.room === this.#size.room;
    if (sameRoom && size.limit === this.#size.limit && size.free === this.#size.free) return;
    this.#size = size;
    if (!sameRoom) this.cards.show(this.geometry, [this.view.state.scene.piles], 0, []);
    this.view.draw();
  }

  /** Measured anew each time, since output above the board can move it unnoticed. */
  locate({ clientX, clientY }: MouseEvent): Point {
    const { x, y, width } = this.element.getBoundingClientRect();
    const zoom = width / this.element.offsetWidth;
    return { x: (clientX - x) / zoom, y: (clientY - y) / zoom };
  }

  /** Where a card lies in the window: this one if it is face up, or else the pile's top card. */
  boxOf(pile: Pile, card?: CardId): Box {
    const { piles } = this.view.state.scene;
    const [spots, corner] = [this.geometry.spots(piles), this.element.getBoundingClientRect()];
    const top = cardsOf(piles, pile).at(-1);
    const { x, y } = spots.get(card ?? top ?? -1) ?? this.geometry.zone(pile, piles);
    return { x: corner.x + x, y: corner.y + y, ...this.geometry.card };
  }

  /** The parts of the window that are in play: each column, and all that lies above them. */
  get inPlay(): Box[] {
    const { x, y, width } = this.element.getBoundingClientRect();
    const { frame, scene } = this.view.state;
    const tops = columnsOf(frame).map((pile) => this.boxOf(pile));
    return [
      { x, y, width, height: this.geometry.zone("1", scene.piles).y },
      ...tops.map((top) => ({ ...top, y, height: top.y + top.height - y })),
    ];
  }

  /** An input that has waited takes the keyboard from nothing that the player went on to. */
  moveFocus(pile: Pile): void {
    this.focus = { pile, depth: 0 };
    if (this.view.state.inputs.late && !this.element.matches(":focus-within")) return;
    this.#piles.get(pile)?.focus({ preventScroll: true });
  }

  /** `fresh` says that the scene is new, so the moves that led to it are still to be shown. */
  drawCards(fresh: boolean): void {
    if (!this.tour.includes(this.focus.pile)) this.focus = { pile: "stock", depth: 0 };
    const { hand, cards, view, focus } = this;
    const { scene, replay } = view.state;
    const { piles } = scene;
    hand.check();
    view.pen.check();
    if (view.pen.taken) hand.held = null;
    const held = hand.shown?.cards ?? [];
    const watching = replay.mode ? Math.max(1, view.get("speed") / 1.5) : 1;
    const pace = replay.mode === "scrub" ? 0 : watching;
    const stages = fresh ? [...scene.via, piles] : [piles];
    if (this.#size.width) cards.show(this.geometry, stages, pace, hand.dragged ? held : []);

    const liftable = FACE_UP.flatMap((pile) =>
      piles[pile].filter((_, i) => hand.canLift(pile, i, piles)),
    );
    cards.highlight("ft-liftable", liftable);
    cards.highlight("ft-held", held);
    cards.highlight("ft-nudged", [this.#nudged]);
    cards.highlight("ft-refused", [view.state.refusal?.card]);
    cards.highlight(
      "ft-target",
      hand.targets.map((pile) => piles[pile].at(-1)),
    );
    cards.highlight(
      "ft-last",
      this.#lastAction().map((move) => move.card),
    );
    const read = [cardsOf(piles, focus.pile).at(-1 - focus.depth)];
    cards.highlight("ft-focus", read);
  }

  #markLayer(name: string, shown: () => Mark[]): Element {
    const piles = () => this.view.state.scene.piles;
    return fill(
      h(`svg.${name}`, { "aria-hidden": true }),
      () => shown().length && [shown(), piles(), this.#size, this.#wasteOpen],
      () => (this.#size.width ? marks(shown(), piles(), this.geometry) : []),
    );
  }

  #lastAction() {
    const { node } = this.view.state.scene;
    return node.parent ? actionOf(node) : [];
  }

  #pile(pile: Pile): HTMLElement {
    const scene = () => this.view.state.scene;
    const count = () => (pile === "stock" ? scene().stock : scene().piles[pile].length);
    const key = Number(pile) > 10 && COLUMN_KEYS[Number(pile) - 1];
    const slot = h("span.ft-slot");
    if (pile === "stock") slot.innerHTML = cardBack();
    if (isFoundation(pile)) slot.innerHTML = suitIcon(suitOf(pile));
    return h(
      "button.ft-pile",
      {
        type: "button",
        "data-pile": pile,
        "data-empty": () => !count(),
        "data-target": () => this.hand.targets.some((target) => target === pile),
        "data-nudged": () => pile === "stock" && this.#nudged === UNSEEN,
        "data-left": () => this.#lastAction()[0]?.from === pile,
        "aria-label": () => this.#describe(pile, count()),
        tabindex: () => (this.focus.pile === pile ? 0 : -1),
        style: () => place(this.geometry.zone(pile, scene().piles)),
        onfocus: () => {
          if (this.focus.pile !== pile) this.focus = { pile, depth: 0 };
          queueMicrotask(this.view.draw);
        },
      },
      slot,
      Number(pile)
        ? h(
            "span.ft-number",
            {},
            h("span", {}, pile),
            key ? h("kbd", { hidden: () => !this.view.state.live }, key) : null,
          )
        : null,
      pile === "stock" ? h("span.ft-count", {}, () => String(count())) : null,
      pile === "waste" ? h("span.ft-name", {}, () => this.view.texts.pile(pile)) : null,
    );
  }

  #describe(pile: Pile, count: number): string {
    const { texts, state } = this.view;
    const top = cardsOf(state.scene.piles, pile).at(-1);
    return [
      texts.pile(pile),
      texts.say(count === 0 ? "empty" : count === 1 ? "one_card" : "cards", { count }),
      ...(top === undefined ? [] : [texts.say("on_top", { card: texts.spoken(cardOf(top)) })]),
      ...(this.hand.targets.some((target) => target === pile) ? [texts.say("takes_it")] : []),
    ].join(", ");
  }
}

function place({ x, y, width, height }: Box): string {
  return `left:${x}px;top:${y}px;width:${width}px;height:${height}px`;
}
