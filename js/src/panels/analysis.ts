/** The best few plans. Pointing at one draws its arrows, and choosing it plays it. */

import { button } from "../elements/buttons.ts";
import { h } from "../elements/dom.ts";
import { prose } from "../elements/prose.ts";
import type { View } from "../elements/view.ts";
import { guideLink } from "./guide.ts";

const PLANS = [0, 1, 2, 3];

export function analysis(view: View): HTMLElement[] {
  const { texts } = view;
  const data = () => view.get("_panel_data").analysis;
  const status = () =>
    data()?.problem || texts.say(data()?.plans.length ? "odds_help" : "weighing");
  const refine = button(view, "refine", () => view.state.act({ do: "refine" }), {
    hidden: () => !data()?.plans.length,
    enabled: () => data()?.can_refine ?? false,
  });
  return [...PLANS.map((index) => row(view, index)), h("p.ft-aside", {}, status), refine];
}

function row(view: View, index: number): HTMLElement {
  const { state, texts } = view;
  const plan = () => view.get("_panel_data").analysis?.plans[index];
  const odds = () => plan()?.odds ?? [0, 0, 0];
  const point = (preview: View["preview"]) => () => {
    view.preview = preview;
    queueMicrotask(view.draw);
  };
  const line = () => plan()?.line ?? "";
  const range = () => (odds()[1] === odds()[2] ? "" : `${odds()[1]}–${odds()[2]}`);
  return h(
    "div.ft-note",
    {
      hidden: () => !plan(),
      "data-current": () => plan()?.previewed,
      onpointerenter: point(plan),
      onfocusin: point(plan),
      onpointerleave: point(null),
      onfocusout: point(null),
    },
    h(
      "button.ft-plan",
      {
        type: "button",
        style: () => `--chance:${odds()[0]}%`,
        onclick: () => state.act({ do: "choose", line: line() }),
      },
      h(
        "span.ft-odds",
        {},
        h("b", {}, () => texts.percent(odds()[0])),
        h("small", {}, range),
      ),
      h(
        "span",
        {},
        prose(h("strong"), () => plan()?.title ?? ""),
        prose(h("span"), () => plan()?.reason ?? ""),
        h("p.ft-aside", {}, () => plan()?.count ?? ""),
      ),
    ),
    h(
      "div",
      { style: "width:min-content" },
      button(view, "preview", () => state.act({ do: "preview", line: line() }), { icon: "eye" }),
      guideLink(view, () => plan()?.principle),
    ),
  );
}
