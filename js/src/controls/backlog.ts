/** The inputs that wait for Python, and those that could not be played. */

import { button } from "../elements/buttons.ts";
import { fill, h } from "../elements/dom.ts";
import { inked } from "../elements/prose.ts";
import type { View } from "../elements/view.ts";

export function backlog(view: View): HTMLElement[] {
  const { state, texts } = view;
  const { inputs, link } = state;
  const waiting = () => list(inputs.waiting);
  const cancel = () => {
    inputs.drop();
    state.update();
  };
  const missed = () =>
    groups(inputs.missed, ({ why }) => why).map((group) =>
      texts.say("not_played", { inputs: list(group), why: group[0].why }),
    );
  return [
    h(
      "div.ft-warning.ft-backlog",
      // It changes with each key, and a screen reader has heard that Python is busy.
      { "data-waiting": true, "aria-live": "off", hidden: () => !link.trouble || !waiting() },
      h("div", {}, () => texts.say("queued", { inputs: waiting() })),
      button(view, "cancel_queued", cancel),
    ),
    h(
      "div.ft-warning.ft-backlog",
      { "data-missed": true, hidden: () => !inputs.missed.length },
      fill(h("div"), missed, (lines) => lines.map((line) => h("p", {}, ...inked(line)))),
      button(view, "close", () => inputs.forget(), { icon: "close" }),
    ),
  ];
}

/** Such as "7, F, D×3". */
function list(inputs: { name: string }[]): string {
  const names = inputs.map(({ name }) => name).filter(Boolean);
  return groups(names, String)
    .map(([name, ...more]) => (more.length ? `${name}×${more.length + 1}` : name))
    .join(", ");
}

/** Neighbours that have the same key. */
function groups<Item>(items: Item[], key: (item: Item) => string): Item[][] {
  const found: Item[][] = [];
  for (const item of items) {
    const last = found.at(-1);
    if (last && key(last[0]) === key(item)) last.push(item);
    else found.push([item]);
  }
  return found;
}
