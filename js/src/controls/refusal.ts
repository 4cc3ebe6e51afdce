/** A refusal, on the free felt that is nearest to the card or the field that it is about. */

import { h, refresh } from "../elements/dom.ts";
import { prose } from "../elements/prose.ts";
import { sightOf } from "../elements/sight.ts";
import type { View } from "../elements/view.ts";
import type { Refusal } from "../model/refusal.ts";
import { beside } from "../table/beside.ts";
import type { Box } from "../table/geometry.ts";
import type { Table } from "../table/table.ts";

export class RefusalBubble {
  readonly element: HTMLElement;
  readonly #bubble: HTMLElement;

  constructor(
    private readonly view: View,
    private readonly table: Table,
  ) {
    const text = () => this.#refusal?.text() ?? "";
    this.#bubble = prose(h("p.ft-refusal", { hidden: () => !this.#refusal }), text);
    this.element = h("div", { role: "alert" }, this.#bubble);
  }

  place(): void {
    const [refusal, bubble, table] = [this.#refusal, this.#bubble, this.table];
    if (!refusal) return;
    const { root } = this.view;
    const [board, sight] = [root.getBoundingClientRect(), sightOf(root)];
    const felt = table.element.getBoundingClientRect();
    bubble.style.maxWidth = `min(26em, ${felt.width - 8}px)`;
    const y = Math.max(felt.top, Math.min(sight.y, felt.bottom - bubble.offsetHeight));
    const height = Math.min(felt.bottom, sight.y + sight.height) - y;
    const size = { width: bubble.offsetWidth, height: bubble.offsetHeight };
    const taken = [...table.inPlay, ...this.#boxesOf(".ft-ending")];
    const subject = this.#subject(refusal);
    const spot = subject && beside(subject, taken, size, { ...felt.toJSON(), y, height });
    if (spot) bubble.style.translate = `${spot.x - board.x}px ${spot.y - board.y}px`;
    else {
      this.view.unplaced = refusal;
      refresh(root);
    }
  }

  get #refusal(): Refusal | null {
    const { refusal } = this.view.state;
    return refusal === this.view.unplaced ? null : refusal;
  }

  #subject({ card, pile, field }: Refusal): Box | undefined {
    if (pile) return this.table.boxOf(pile, card);
    // On a narrow board, the field for a deal is in a menu that has closed by now.
    return field && this.#boxesOf(`[data-field=${field}]:not(.ft-menu *)`)[0];
  }

  #boxesOf(selector: string): Box[] {
    const parts = [...this.view.root.querySelectorAll(selector)];
    return parts.map((part) => part.getBoundingClientRect()).filter((box) => box.width);
  }
}
