/** Picking cards up and putting them down, whether by pointer or by key. */

import type { View } from "../elements/view.ts";
import type { FaceUp } from "../generated/wire.ts";
import { type CardId, cardOf, isFoundation, type Pile } from "../model/encoding.ts";

export class Hand {
  held: { pile: FaceUp; cards: CardId[] } | null = null;

  constructor(private readonly view: View) {}

  /** The piles that take the held cards. None are known while Python is behind. */
  get targets(): FaceUp[] {
    const { settled, frame } = this.view.state;
    return (settled && this.held && frame.targets[this.held.cards[0]]) || [];
  }

  canLift(pile: Pile, index: number): boolean {
    const { live, scene, frame } = this.view.state;
    if (!live || pile === "stock" || isFoundation(pile) || index < 0) return false;
    const cards = scene.piles[pile];
    return index === cards.length - 1 || cards[index] in frame.targets;
  }

  /** Picks up a card and those upon it, or says why not. */
  lift(pile: FaceUp, index: number): boolean {
    const { view } = this;
    const { state, texts } = view;
    if (!state.live) return false;
    const cards = state.scene.piles[pile].slice(index);
    const [card] = cards;
    if (this.canLift(pile, index)) {
      this.held = { pile, cards };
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

  /** Python judges every drop. One that is not known to fail is shown meanwhile. */
  drop(pile: Pile): void {
    const { held, view } = this;
    const { state } = view;
    this.held = null;
    if (!held || pile === held.pile) {
      view.draw();
      return;
    }
    const [card] = held.cards;
    if (pile === "stock") {
      view.refuse("not_to_stock", { card, pile });
      return;
    }
    const known = state.frame.targets[card] ?? [];
    const to = (isFoundation(pile) && known.find(isFoundation)) || pile;
    const likely = known.includes(to) || (!state.settled && Number(to) > 0);
    // A run that goes one card at a time is not shown early.
    const count = held.cards.length;
    const early = likely && (count === 1 || state.frame.rules.runs);
    const shown = early ? { card, count, from: held.pile, to, joined: false } : undefined;
    state.act({ do: "move", cards: held.cards, source: held.pile, target: to }, shown);
  }

  /** A pile's key names no card, so where runs move, the top card brings as many as fit. */
  dropWhatFits(pile: FaceUp): void {
    const { scene, frame, settled } = this.view.state;
    if (this.held?.cards.length === 1 && settled && frame.rules.runs) {
      const cards = scene.piles[this.held.pile];
      const head = cards.findLastIndex((card) => frame.targets[card]?.includes(pile));
      this.held.cards = cards.slice(head); // the top card, if none fits
    }
    this.drop(pile);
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
    if (this.lift(pile, this.view.state.scene.piles[pile].length - 1)) this.drop("f1");
  }

  /** Lets go of cards that are no longer where they were picked up. */
  check(): void {
    const { held } = this;
    const lying = held && this.view.state.scene.piles[held.pile].slice(-held.cards.length);
    if (String(lying) !== String(held?.cards)) this.held = null;
  }
}
