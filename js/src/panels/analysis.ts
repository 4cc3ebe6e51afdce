/** The best few plans. Pointing at one draws its arrows, and choosing it plays it. */

import { h } from "../elements/dom.ts";
import { prose } from "../elements/prose.ts";
import type { View } from "../elements/view.ts";

const PLANS = [0, 1, 2, 3, 4];

export function analysis(view: View): HTMLElement[] {
  const { texts } = view;
  const data = () => view.get("_panel_data").analysis;
  const status = () =>
    data()?.problem || texts.say(data()?.plans.length ? "odds_help" : "weighing");
  return [...PLANS.map((index) => row(view, index)), h("p.ft-aside", {}, status)];
}

function row(view: View, index: number): HTMLElement {
  const { state } = view;
  const plan = () => view.get("_panel_data").analysis?.plans[index];
  const odds = () => plan()?.odds ?? [0, 0, 0];
  const point = (preview: View["preview"]) => () => {
    view.preview = preview;
    queueMicrotask(view.draw);
  };
  return h(
    "button.ft-plan",
    {
      type: "button",
      hidden: () => !plan(),
      style: () => `--chance:${odds()[0]}%`,
      onpointerenter: point(plan),
      onfocus: point(plan),
      onpointerleave: point(null),
      onblur: point(null),
      onclick: () => state.act({ do: "follow", line: plan()?.line ?? "" }),
    },
    h(
      "span.ft-odds",
      {},
      h("b", {}, () => `${odds()[0]}%`),
      h("small", {}, () => `${odds()[1]}–${odds()[2]}`),
    ),
    prose(h("span"), () => plan()?.reason ?? ""),
  );
}
