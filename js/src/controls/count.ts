/** The guide's count for the table, term by term. Each leads to its page of the guide. */

import { fill, h } from "../elements/dom.ts";
import type { View } from "../elements/view.ts";
import type { CountCell } from "../generated/wire.ts";
import { openGuide } from "../panels/guide.ts";

export function count(view: View): HTMLElement {
  const { state } = view;
  const cells = () => state.frame.count;
  const cell = ({ principle, label, points, change }: CountCell) =>
    h(
      "button",
      { type: "button", onclick: () => openGuide(view, principle) },
      h("small", {}, label),
      h("b", {}, points),
      h("span", {}, change),
    );
  // In a replay the page is ahead of Python, whose figures are for another table.
  const props = {
    hidden: () => !cells().length,
    "data-stale": () => state.step !== state.frame.step,
  };
  return fill(h("div.ft-tally", props), cells, (all) => all.map(cell));
}
