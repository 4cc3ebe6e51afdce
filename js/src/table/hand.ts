/** Picking cards up and putting them down, whether by pointer or by key.
 *
 * What moves a card is called in an input's turn, so the frame is the table that it is meant for.
 */

import type { View } from "../elements/view.ts";
import { type FaceUp, FOUNDATIONS, type Piles, RANKS } from "../generated/wire.ts";
import { cardOf, cardsOf, isFoundation, type Move, type Pile } from "../model/encoding.ts";
import type { Held } from "../model/inputs.ts";
import { suitOf } from "../model/texts.ts";

export class Hand {
  /** With `whole`, a key has named the pile and not a card. */
  held: (Held & { whole?: boolean }) | null = null;
  /** These follow the pointer, and are lifted only when they are dropped. */
  dragged: Held | null = null;

  constructor(private readonly view: View) {}

  /** The cards that the player sees in the hand. */
  get shown(): Held | null {
    const last = this.view.state.inputs.waiting.at(-1);
    return this.dragged ?? (last ? (last.lifted ?? null) : this.held);
  }

  /** The piles to light up. None are known while Python is behind. */
  get targets(): FaceUp[] {
    return this.view.state.inputs.mustWait("frame") ? [] : this.targetsOf(this.shown);
  }

  targetsOf(held: Held | null): FaceUp[] {
    return (held && this.view.state.frame.targets[held.cards[0]]) || [];
  }

  canLift(pile: Pile, index: number, piles = this.view.state.piles): boolean {
    const { live, frame } = this.view.state;
    if (!live || pile === "stock" || isFoundation(pile) || index < 0) return false;
    return index === piles[pile].length - 1 || piles[pile][index] in frame.targets;
  }

  /** Picks up a card and those upon it, or says why not. */
  lift(pile: FaceUp, index: number, whole = false): boolean {
    const { view } = this;
    const { state, texts } = view;
    if (!state.live) return false;
    const cards = state.piles[pile].slice(index);
    const [card] = cards;
    if (this.canLift(pile, index)) {
      this.held = { pile, cards, whole };
      state.refusal = null;
      view.tell("");
      return true;
    }
    if (!cards.length) view.refuse("no_card", { pile }, { pile: texts.pile(pile) });
    else if (isFoundation(pile)) view.refuse("stays_home", { pile, card });
    else
      view.refuse(
        state.frame.rules.runs ? "no_run" : "covered",
        { pile, card },
        { card: texts.card(cardOf(card)) },
      );
    return false;
  }

  /** Python judges every drop. One that the frame allows is shown meanwhile. */
  drop(pile: Pile): void {
    const { held, view } = this;
    this.held = null;
    if (!held || pile === held.pile) {
      view.draw();
    } else if (pile === "stock") {
      view.refuse("not_to_stock", { card: held.cards[0], pile });
    } else {
      const known = this.targetsOf(held);
      const target = (isFoundation(pile) && known.find(isFoundation)) || pile;
      const shown = known.includes(target) ? this.#early(held, target) : undefined;
      view.state.act({ do: "move", cards: held.cards, source: held.pile, target }, shown);
    }
  }

  /** Where runs move, the top card brings as many as fit. Only a space leaves a choice. */
  dropWhatFits(pile: FaceUp): void {
    const { held } = this;
    const { piles, frame } = this.view.state;
    if (held?.cards.length === 1 && frame.rules.runs) {
      const cards = piles[held.pile];
      const heads = cards.filter((card) => frame.targets[card]?.includes(pile));
      const head = heads.at(held.whole ? 0 : -1);
      if (head !== undefined) held.cards = cards.slice(cards.indexOf(head));
    }
    this.drop(pile);
  }

  /** How to show a drop that waits for its turn. */
  preview(held: Held, pile: Pile): Move | undefined {
    const { piles } = this.view.state.scene;
    const to = isFoundation(pile) ? homeOf(held, piles) : Number(pile) && (pile as FaceUp);
    return to && to !== held.pile ? this.#early(held, to) : undefined;
  }

  release(): void {
    this.held = null;
    this.view.draw();
  }

  /** The same, with a word for a screen reader. */
  putBack(): void {
    this.view.announce(this.view.texts.say("put_back"));
    this.release();
  }

  draw(): void {
    this.held = null;
    this.view.state.act({ do: "draw" });
  }

  sendHome(pile: FaceUp): void {
    if (this.lift(pile, this.view.state.piles[pile].length - 1)) this.drop("f1");
  }

  /** Lets go of cards that are no longer where they were picked up. */
  check(): void {
    const { piles, scene } = this.view.state;
    if (this.held && !liesOnTop(this.held, piles)) this.held = null;
    if (this.dragged && !liesOnTop(this.dragged, scene.piles)) this.dragged = null;
  }

  /** A run that goes one card at a time is not shown early. */
  #early({ pile, cards }: Held, to: FaceUp): Move | undefined {
    const move = { card: cards[0], count: cards.length, from: pile, to, joined: false };
    return move.count === 1 || this.view.state.frame.rules.runs ? move : undefined;
  }
}

/** With no cards: is the pile empty? */
export function liesOnTop({ pile, cards }: Held, piles: Piles): boolean {
  return String(cardsOf(piles, pile).slice(-cards.length)) === String(cards);
}

/** The foundation that has come as far as a single card. */
function homeOf({ cards }: Held, piles: Piles): FaceUp | undefined {
  if (cards.length > 1) return undefined;
  const [rank, suit] = cardOf(cards[0]);
  return FOUNDATIONS.find((it) => suitOf(it) === suit && piles[it].length === RANKS.indexOf(rank));
}
