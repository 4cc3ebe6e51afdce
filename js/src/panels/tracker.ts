/** Which cards are still in the stock, and where those lie that the foundations need next. */

import { fill, h } from "../elements/dom.ts";
import { inked } from "../elements/prose.ts";
import type { View } from "../elements/view.ts";
import { RANKS, SUITS, type TrackerData } from "../generated/wire.ts";
import { SIGNS, type Texts } from "../model/texts.ts";

export function tracker(view: View): HTMLElement[] {
  const { texts } = view;
  const data = () => ({ tracked: view.get("_panel_data").tracker, language: view.get("language") });
  const parts = (tracked: TrackerData) => [
    h("b", {}, texts.say("in_stock")),
    stock(tracked, texts),
    h("b", {}, texts.say("needed")),
    h("dl", {}, ...wanted(tracked, texts)),
  ];
  return [fill(h("div"), data, ({ tracked }) => (tracked ? parts(tracked) : []))];
}

function stock(tracked: TrackerData, texts: Texts): HTMLElement {
  const head = [...RANKS].map((rank) => h("th", { scope: "col" }, rank.replace("T", "10")));
  const rows = [...SUITS].map((suit, index) =>
    h(
      "tr",
      {},
      h(`th.ft-ink-${suit}`, { scope: "row", "aria-label": texts.suit(suit) }, SIGNS[index]),
      ...[...RANKS].map((rank) => {
        const count = unseen(tracked, rank + suit);
        return h("td", { "data-count": count }, count ? String(count) : "·");
      }),
    ),
  );
  return h("table.ft-unseen", {}, h("tr", {}, h("td"), ...head), ...rows);
}

function wanted(tracked: TrackerData, texts: Texts): HTMLElement[] {
  return Object.entries(tracked.wanted).flatMap(([card, places]) => {
    const lying = places.map(([pile, count]) =>
      texts.say(count ? "lies_under" : "lies_free", { pile: texts.pile(pile), count }),
    );
    const count = unseen(tracked, card);
    if (count) lying.push(texts.say("lies_in_stock", { count }));
    return [h("dt", {}, ...inked(texts.card(card))), h("dd", {}, lying.join("; "))];
  });
}

function unseen(tracked: TrackerData, card: string): number {
  return tracked.unseen.filter((other) => other === card).length;
}
