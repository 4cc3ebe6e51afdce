/** A game's review as it fills in: the odds as a chart, and the mistakes to try again. */

import { button } from "../elements/buttons.ts";
import { fill, h, watch } from "../elements/dom.ts";
import { inked, prose } from "../elements/prose.ts";
import type { View } from "../elements/view.ts";
import { Chart } from "./chart.ts";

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
        texts.of("of_100"),
      ),
    ),
    chart(view),
    notes(view),
    h("p.ft-aside", { hidden: () => !done() || !data()?.notes.length }, texts.of("points_help")),
    fill(
      h("div"),
      () => data()?.summary ?? [],
      (summary) => summary.map((sentence) => h("p", {}, ...inked(sentence))),
    ),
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

/** A new note is added below the others, which keep their place and the focus. */
function notes(view: View): HTMLElement {
  const count = () => dataOf(view)?.notes.length ?? 0;
  const list = h("div", { hidden: () => !count() });
  watch(list, count, (now) => {
    while (list.children.length < now) list.append(note(view, list.children.length));
    while (list.children.length > now) list.lastElementChild?.remove();
  });
  return list;
}

function note(view: View, index: number): Element {
  const { state, texts } = view;
  const data = () => dataOf(view)?.notes[index];
  const step = () => data()?.step ?? 0;
  const title = () => [texts.say("at_move", { move: step() + 1 }), data()?.theme].filter(Boolean);
  const go = (command: "revisit" | "answer" | "teach") => () =>
    state.act({ do: command, step: step() });
  return h(
    "div.ft-note.ft-mistake",
    { "data-current": () => state.step === step() },
    h(
      "button.ft-plan",
      { type: "button", onclick: go("revisit") },
      h(
        "span.ft-odds",
        {},
        h("b", {}, () => `−${data()?.loss}`),
        h("small", {}, () => texts.say(data()?.proved ? "proved" : "points")),
      ),
      h(
        "span",
        {},
        h("strong", {}, () => title().join(": ")),
        prose(h("span"), () => data()?.played ?? ""),
      ),
    ),
    button(view, "again", go("revisit")),
    button(view, "answer", go("answer")),
    button(view, "teach", go("teach"), { hidden: () => !data()?.theme }),
  );
}

/** It has the whole game's width from the start, and the curve grows from the left. */
function chart(view: View): HTMLElement {
  const { state, texts } = view;
  const data = () => {
    const { moves = 0, curve = [], notes = [] } = dataOf(view) ?? {};
    return { moves, curve, dots: notes.map(({ step }) => step), language: view.get("language") };
  };
  return fill(h("div", { hidden: () => !data().moves }), data, ({ moves, curve, dots }) => {
    const chart = new Chart(moves);
    const onclick = (event: MouseEvent) =>
      state.act({ do: "revisit", step: chart.placeOf(event, dots) });
    return [
      chart.draw(
        curve.map((chance, step) => [step, chance]),
        (figure) => texts.percent(figure),
        { "aria-label": texts.say("chart"), "data-clickable": true, onclick },
        chart.cursor(() => state.step),
        ...dots.map((step) => chart.dot("mistake", step, curve[step])),
      ),
    ];
  });
}

export function openReview(view: View): void {
  view.state.act({ do: "review" });
  view.openPanel("review");
}
