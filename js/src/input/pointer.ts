/** Mouse and touch. What is hit is judged by where cards come to rest, not where they glide. */

import type { View } from "../elements/view.ts";
import { type FaceUp, PILES } from "../generated/wire.ts";
import { type CardId, cardsOf, isFoundation, type Pile } from "../model/encoding.ts";
import { overlap, type Point } from "../table/geometry.ts";
import type { Table } from "../table/table.ts";
import { DOUBLE_CLICK } from "./double-clicks.ts";

const SLIP = 5; // pixels that a click may move

interface Press extends Point {
  pointer: number;
  pile: Pile;
  index: number;
  card?: CardId;
  moved: boolean;
}

export function listenToPointer(view: View, table: Table): void {
  const { state } = view;
  const { element, hand } = table;
  let press: Press | null = null;
  /** The last click, if it could be the first of two. */
  let first: { card?: CardId; pile: Pile; time: number; sentHome: boolean } | null = null;

  element.addEventListener("pointerdown", (event) => {
    if (event.button || !event.isPrimary || view.pen.taken) return;
    if ((event.target as Element).closest(".ft-button")) return;
    state.replay.stop();
    if (state.refusal) state.refuse(null);
    const point = table.locate(event);
    const hit = table.geometry.hit(point, state.scene.piles);
    table.moveFocus(hit?.pile ?? table.focus.pile);
    if (!hit) return hand.release();
    const card = cardsOf(state.scene.piles, hit.pile)[hit.index];
    press = { ...point, ...hit, card, pointer: event.pointerId, moved: false };
  });

  element.addEventListener("pointermove", (event) => {
    if (press?.pointer !== event.pointerId) return;
    if (!event.buttons) return cancel(); // released where we could not see it
    const by = travel(press, event);
    const slip = event.pointerType === "touch" ? 2 * SLIP : SLIP;
    if (!press.moved && press.pile !== "stock" && Math.hypot(by.x, by.y) > slip) {
      press.moved = true;
      element.setPointerCapture(event.pointerId);
      table.dragging = stillThere(press) && hand.lift(press.pile, press.index);
    }
    if (table.dragging && hand.held) table.cards.drag(hand.held.cards, by);
  });

  element.addEventListener("pointerup", (event) => {
    if (press?.pointer !== event.pointerId) return;
    const [ended, dragged] = [press, table.dragging];
    [press, table.dragging] = [null, false];
    if (dragged) hand.drop(landing(ended, event));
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
    const dragged = table.dragging;
    [press, table.dragging] = [null, false];
    if (dragged) hand.release();
  }

  function travel(from: Point, event: PointerEvent): Point {
    const { x, y } = table.locate(event);
    return { x: x - from.x, y: y - from.y };
  }

  function stillThere({ pile, index, card }: Press): boolean {
    return pile !== "stock" && index >= 0 && state.scene.piles[pile][index] === card;
  }

  function click(at: Press, time: number): void {
    const { pile, index, card } = at;
    const before = first?.pile === pile && time - first.time < DOUBLE_CLICK ? first : null;
    first = { card, pile, time, sentHome: false };
    if (pile === "stock") {
      hand.draw();
      return;
    }
    const top = state.scene.piles[pile].length - 1;
    if (before && before.card === card && index === top && stillThere(at) && !isFoundation(pile)) {
      first = { pile, time, sentHome: true };
      hand.sendHome(pile);
    } else if (before?.sentHome) {
      // The third of three clicks must leave the card beneath alone.
    } else if (hand.held && hand.held.pile !== pile) {
      hand.drop(pile);
    } else if (pile === "waste" && index >= 0 && index < top && table.wasteOverflows) {
      table.toggleWaste();
    } else {
      choose(pile, hand.canLift(pile, index) ? index : top);
    }
  }

  function choose(pile: FaceUp, index: number): void {
    if (hand.held?.cards[0] === state.scene.piles[pile][index]) hand.release();
    else if (index >= 0) hand.lift(pile, index);
  }

  /** The pile under the pointer if it takes the card, or else one that does and that it touches. */
  function landing(from: Press, event: PointerEvent): Pile {
    const { geometry } = table;
    const { piles } = state.scene;
    const pointed = geometry.hit(table.locate(event), piles)?.pile;
    const spot = geometry.spots(piles).get(from.card ?? -1) ?? from;
    const by = travel(from, event);
    const card = { x: spot.x + by.x, y: spot.y + by.y, ...geometry.card };
    const share = (pile: Pile) =>
      overlap(card, geometry.zone(pile, piles)) / card.width / card.height;
    const takes = (pile: Pile) =>
      hand.targets.some((each) => each === pile || (isFoundation(each) && isFoundation(pile)));
    if (pointed && takes(pointed)) return pointed;
    const [touched] = PILES.filter((pile) => takes(pile) && share(pile) > 0.25).sort(
      (a, b) => share(b) - share(a),
    );
    return (pointed !== from.pile && touched) || pointed || from.pile;
  }
}
