/** A game's review as it fills in: the odds as a chart, the choices, and what to do differently. */

import { button } from "../elements/buttons.ts";
import { fill, h, watch } from "../elements/dom.ts";
import { inked, prose } from "../elements/prose.ts";
import type { View } from "../elements/view.ts";
import { Chart } from "./chart.ts";
import { guideLink } from "./guide.ts";

type List = "faults" | "good" | "takeaways";

const dataOf = (view: View) => view.get("_panel_data").review;

export function review(view: View): HTMLElement[] {
  const { state, texts } = view;
  const data = () => dataOf(view);
  // Not ===, since JupyterLite turns None into undefined.
  const working = () => data()?.progress != null;
  const done = () => data()?.accuracy != null;
  const outdated = () => Boolean(data()?.outdated);
  const start = () => state.act({ do: "review" });
  return [
    h(
      "div.ft-group",
      { hidden: () => Boolean(data()) && !data()?.problem && !outdated() },
      h(
        "p",
        { role: "status" },
        () => data()?.problem || texts.say(outdated() ? "review_outdated" : "review_help"),
      ),
      button(view, "review_game", start),
    ),
    // The progress bar gives way to the accuracy in the same row, so that nothing below moves.
    h(
      "div.ft-review-head",
      { hidden: () => !working() && !done() },
      h("progress", {
        "aria-label": texts.of("review"),
        hidden: () => !working(),
        value: () => data()?.progress ?? 0,
      }),
      button(view, "stop", () => state.send({ do: "stop review" }), { hidden: () => !working() }),
      h(
        "p.ft-accuracy",
        { hidden: () => !done() },
        texts.of("accuracy"),
        h("b", {}, () => ` ${data()?.accuracy ?? ""} `),
        () => data()?.scale ?? "",
      ),
    ),
    chart(view),
    rows(view, "faults"),
    h(
      "details",
      { hidden: () => !data()?.good.length },
      h("summary.ft-more", {}, () => data()?.good_title ?? ""),
      rows(view, "good"),
    ),
    h("p.ft-aside", { hidden: () => !done() || !data()?.faults.length }, texts.of("points_help")),
    fill(
      h("div"),
      () => data()?.summary ?? [],
      (summary) => summary.map((sentence) => h("p", {}, ...inked(sentence))),
    ),
    h(
      "p",
      { hidden: () => !done() },
      h("strong", {}, () => data()?.conclusion ?? ""),
    ),
    rows(view, "takeaways"),
    h(
      "div.ft-group",
      { hidden: () => !done() },
      button(view, "hindsight", () => state.act({ do: "hindsight" }), {
        hidden: () => data()?.hindsight == null,
      }),
      button(view, "keep_review", () => state.act({ do: "keep review" }), { hidden: outdated }),
    ),
  ];
}

/** A new row is added below the others, which keep their place and the focus. */
function rows(view: View, name: List): HTMLElement {
  const count = () => dataOf(view)?.[name].length ?? 0;
  const list = h("div", { hidden: () => !count() });
  watch(list, count, (now) => {
    while (list.children.length < now) list.append(row(view, name, list.children.length));
    while (list.children.length > now) list.lastElementChild?.remove();
  });
  return list;
}

function row(view: View, name: List, index: number): Element {
  const { state } = view;
  const data = () => dataOf(view)?.[name][index];
  const text = (part: "figure" | "unit" | "title" | "text") => () => data()?.[part] ?? "";
  const step = () => data()?.step ?? 0;
  const go = (command: "revisit" | "answer" | "teach") => () =>
    state.act({ do: command, step: step() });
  // A mistake keeps its answer until it is asked for. Any other row shows its best plan at once.
  const hidden = () => data()?.kind !== "mistake";
  return h(
    "div.ft-note.ft-turn",
    { "data-kind": () => data()?.kind, "data-current": () => state.step === step() },
    h(
      "button.ft-plan",
      { type: "button", onclick: () => go(hidden() ? "answer" : "revisit")() },
      h("span.ft-odds", {}, h("b", {}, text("figure")), h("small", {}, text("unit"))),
      h("span", {}, h("strong", {}, text("title")), prose(h("span"), text("text"))),
    ),
    button(view, "again", go("revisit"), { hidden }),
    button(view, "answer", go("answer"), { hidden }),
    button(view, "teach", go("teach"), { hidden: () => !data()?.has_lesson }),
    guideLink(view, () => data()?.principle),
  );
}

/** It has the whole game's width from the start, and the curve grows from the left. */
function chart(view: View): HTMLElement {
  const { state, texts } = view;
  const data = () => {
    const { moves = 0, curve = [], faults = [] } = dataOf(view) ?? {};
    return { moves, curve, faults, language: view.get("language") };
  };
  return fill(h("div", { hidden: () => !data().moves }), data, ({ moves, curve, faults }) => {
    const dots = faults.map(({ step }) => step);
    const chart = new Chart(moves);
    const onclick = (event: MouseEvent) =>
      state.act({ do: "revisit", step: chart.placeOf(event, dots) });
    return [
      chart.draw(
        curve,
        (figure) => texts.percent(figure),
        { "aria-label": texts.say("chart"), "data-clickable": true, onclick },
        chart.cursor(() => state.step),
        ...faults.map(({ step, kind }) =>
          chart.dot(kind, step, curve.find(([at]) => at === step)?.[1] ?? 0),
        ),
      ),
    ];
  });
}

export function openReview(view: View): void {
  view.state.act({ do: "review" });
  view.openPanel("review");
}
