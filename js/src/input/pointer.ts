/** Mouse and touch. What is hit is judged by where cards come to rest, not where they glide.
 *
 * A pointer means the cards that it touched. If they are not there in its turn, it is refused.
 */

import type { View } from "../elements/view.ts";
import { type FaceUp, PILES } from "../generated/wire.ts";
import { type CardId, cardOf, cardsOf, isFoundation, type Pile } from "../model/encoding.ts";
import type { Held, Input } from "../model/inputs.ts";
import { overlap, type Point } from "../table/geometry.ts";
import { liesOnTop } from "../table/hand.ts";
import type { Table } from "../table/table.ts";
import { DOUBLE_CLICK } from "./double-clicks.ts";

const SLIP = 5; // pixels that a click may move

interface Press extends Point {
  pointer: number;
  pile: Pile;
  /** The card that was touched, and those upon it. */
  cards: CardId[];
  moved: boolean;
}

export function listenToPointer(view: View, table: Table): void {
  const { state, texts, pen } = view;
  const { inputs } = state;
  const { element, hand } = table;
  let press: Press | null = null;
  /** The last click, if it could be the first of two. */
  let first: { card?: CardId; pile: Pile; time: number; sentHome: boolean } | null = null;

  element.addEventListener("pointerdown", (event) => {
    if (event.button || !event.isPrimary || pen.taken) return;
    if ((event.target as Element).closest(".ft-button")) return;
    state.replay.stop();
    if (state.refusal) state.refuse(null);
    const point = table.locate(event);
    const hit = table.geometry.hit(point, state.scene.piles);
    if (hit && !inputs.waiting.length) table.moveFocus(hit.pile);
    else view.focusTable(); // the keys that wait need the focus where it is
    if (!hit) return inputs.add({ name: "", needs: "turn", run: () => hand.release() });
    const cards = cardsOf(state.scene.piles, hit.pile).slice(hit.index);
    press = { ...point, pile: hit.pile, cards, pointer: event.pointerId, moved: false };
  });

  element.addEventListener("pointermove", (event) => {
    if (press?.pointer !== event.pointerId) return;
    if (!event.buttons) return cancel(); // released where we could not see it
    const by = travel(press, event);
    const slip = event.pointerType === "touch" ? 2 * SLIP : SLIP;
    if (!press.moved && press.pile !== "stock" && Math.hypot(by.x, by.y) > slip) {
      press.moved = true;
      element.setPointerCapture(event.pointerId);
      startDrag({ pile: press.pile, cards: press.cards });
    }
    if (hand.dragged) table.cards.drag(hand.dragged.cards, by);
  });

  element.addEventListener("pointerup", (event) => {
    if (press?.pointer !== event.pointerId) return;
    const [ended, { dragged }] = [press, hand];
    press = hand.dragged = null;
    if (dragged) drop(dragged, landings(ended, event));
    else if (!ended.moved) click(ended, event.timeStamp);
  });

  element.addEventListener("pointercancel", cancel);
  // The notebook would move focus to the cell, and a long touch would open a menu.
  element.addEventListener("mousedown", (event) => event.preventDefault());
  element.addEventListener("contextmenu", (event) => {
    if (!press) return;
    event.preventDefault();
    event.stopPropagation();
  });

  function cancel(): void {
    press = hand.dragged = null;
    view.draw();
  }

  function travel(from: Point, event: PointerEvent): Point {
    const { x, y } = table.locate(event);
    return { x: x - from.x, y: y - from.y };
  }

  function inTurn(pile: Pile, input: Omit<Input, "needs">): void {
    const run = () => {
      table.moveFocus(pile);
      input.run();
    };
    inputs.add({ ...input, needs: "frame", run });
  }

  /** While Python is behind, the page cannot tell what may be lifted, so the drop is judged. */
  function startDrag(seen: Held): void {
    if (!liesOnTop(seen, state.scene.piles)) return;
    const mayLift = seen.cards.length > 0 && !isFoundation(seen.pile);
    if (inputs.mustWait("frame") ? mayLift : hand.lift(seen.pile, indexOf(seen))) {
      hand.dragged = seen;
      if (!inputs.waiting.length) hand.held = null;
      view.draw();
    }
  }

  function drop(seen: Held, landing: Landing): void {
    const to = landing.pointed ?? seen.pile;
    inTurn(seen.pile, {
      name: texts.drop(seen, to),
      shown: hand.preview(seen, to),
      run() {
        if (!isThere(seen)) return;
        if (pen.taken) pen.mark([seen.pile, indexOf(seen)], [to, -1]);
        else if (hand.lift(seen.pile, indexOf(seen))) hand.drop(bestOf(landing, seen));
      },
    });
  }

  function click({ pile, cards }: Press, time: number): void {
    const [card] = cards;
    const before = first?.pile === pile && time - first.time < DOUBLE_CLICK ? first : null;
    first = { card, pile, time, sentHome: false };
    if (pile === "stock") {
      const run = () => (pen.taken ? pen.mark([pile, -1]) : hand.draw());
      inTurn(pile, { name: texts.say("draw"), run });
    } else if (before && before.card === card && cards.length === 1 && !isFoundation(pile)) {
      first = { pile, time, sentHome: true };
      drop({ pile, cards }, { pointed: "f1", touched: [] });
    } else if (!before?.sentHome) {
      touch({ pile, cards }); // the third of three clicks must leave the card beneath alone
    }
  }

  /** A single click puts down what is held, or else picks up. */
  function touch(seen: Held): void {
    const { pile, cards } = seen;
    const held = hand.shown;
    const opensWaste = pile === "waste" && cards.length > 1 && table.wasteOverflows;
    inTurn(pile, {
      name: cards.length ? texts.card(cardOf(cards[0])) : texts.pile(pile),
      shown: held ? hand.preview(held, pile) : undefined,
      lifted: held || !cards.length || isFoundation(pile) ? undefined : seen,
      run() {
        if (pen.taken) pen.mark([pile, indexOf(seen)]);
        else if (hand.held && hand.held.pile !== pile) hand.drop(pile);
        else if (opensWaste) table.toggleWaste();
        else if (isThere(seen)) choose(pile, indexOf(seen));
        // The next click was meant to put these cards down, and would pick others up.
        else inputs.drop(texts.say("followed"));
      },
    });
  }

  function choose(pile: FaceUp, touched: number): void {
    const index = hand.canLift(pile, touched) ? touched : state.piles[pile].length - 1;
    if (hand.held?.cards[0] === state.piles[pile][index]) hand.release();
    else if (index >= 0) hand.lift(pile, index);
  }

  function indexOf({ pile, cards }: Held): number {
    return state.piles[pile].length - cards.length;
  }

  /** Refuses cards that are not as the player saw them. */
  function isThere(seen: Held): boolean {
    if (liesOnTop(seen, state.piles)) return true;
    const { pile, cards } = seen;
    view.refuse("pile_changed", { pile, card: cards[0] }, { pile: texts.pile(pile) });
    return false;
  }

  /** The pile under the pointer, and those that the card touches, the most covered first. */
  function landings(from: Press, event: PointerEvent): Landing {
    const { geometry } = table;
    const { piles } = state.scene;
    const spot = geometry.spots(piles).get(from.cards[0]) ?? from;
    const by = travel(from, event);
    const card = { x: spot.x + by.x, y: spot.y + by.y, ...geometry.card };
    const share = (pile: Pile) =>
      overlap(card, geometry.zone(pile, piles)) / card.width / card.height;
    return {
      pointed: geometry.hit(table.locate(event), piles)?.pile,
      touched: PILES.filter((pile) => share(pile) > 0.25).sort((a, b) => share(b) - share(a)),
    };
  }

  /** The pile under the pointer if it takes the cards, or else one that does and that they touch. */
  function bestOf({ pointed, touched }: Landing, held: Held): Pile {
    const takes = (pile: Pile) =>
      hand.targetsOf(held).some((it) => it === pile || (isFoundation(it) && isFoundation(pile)));
    if (pointed && (pointed === held.pile || takes(pointed))) return pointed;
    return touched.find(takes) ?? pointed ?? held.pile;
  }
}

interface Landing {
  pointed?: Pile;
  touched: Pile[];
}
