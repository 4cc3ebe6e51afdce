/** A refusal, beside the card or the field that it is about. It keeps to the felt. */

import { h } from "../elements/dom.ts";
import { prose } from "../elements/prose.ts";
import { sightOf } from "../elements/sight.ts";
import type { View } from "../elements/view.ts";
import { hasSubject, type Refusal } from "../model/refusal.ts";
import { beside } from "../table/beside.ts";
import type { Box } from "../table/geometry.ts";
import type { Table } from "../table/table.ts";

export class RefusalBubble {
  readonly element: HTMLElement;
  private readonly bubble: HTMLElement;

  constructor(
    private readonly view: View,
    private readonly table: Table,
  ) {
    const text = () => this.refusal?.text() ?? "";
    this.bubble = prose(h("p.ft-refusal", { hidden: () => !this.refusal }), text);
    this.element = h("div", { role: "alert" }, this.bubble);
  }

  place(): void {
    const { refusal, bubble, table } = this;
    if (!refusal) return;
    const { root } = this.view;
    const [board, sight] = [root.getBoundingClientRect(), sightOf(root)];
    const felt = table.element.getBoundingClientRect();
    bubble.style.maxWidth = `min(26em, ${felt.width - 8}px)`;
    const y = Math.max(felt.top, Math.min(sight.y, felt.bottom - bubble.offsetHeight));
    const height = Math.min(felt.bottom, sight.y + sight.height) - y;
    const size = { width: bubble.offsetWidth, height: bubble.offsetHeight };
    const piles = table.tour.map((pile) => table.extentOf(pile));
    const spot = beside(this.subjects(refusal), piles, size, { ...felt.toJSON(), y, height });
    bubble.style.translate = `${spot.x - board.x}px ${spot.y - board.y}px`;
  }

  private get refusal(): Refusal | null {
    const { refusal } = this.view.state;
    return refusal && hasSubject(refusal) ? refusal : null;
  }

  private subjects({ card, pile, field }: Refusal): Box[] {
    const { table, view } = this;
    if (pile) return [...(card === undefined ? [] : [table.boxOf(pile, card)]), table.boxOf(pile)];
    // On a narrow board, the field for a deal is in a menu that has closed by now.
    const fields = [...view.root.querySelectorAll(`[data-field=${field}]:not(.ft-menu *)`)];
    const boxes = [...fields, ...view.root.children].map((each) => each.getBoundingClientRect());
    return boxes.filter((box) => box.width).slice(0, 1);
  }
}
