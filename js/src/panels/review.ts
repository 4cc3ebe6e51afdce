/** A game's review: the odds as a chart, and the costliest decisions to try again. */

import { button } from "../elements/buttons.ts";
import { fill, h } from "../elements/dom.ts";
import { inked } from "../elements/prose.ts";
import type { View } from "../elements/view.ts";
import type { NoteData, ReviewData } from "../generated/wire.ts";
import { Chart } from "./chart.ts";

export function review(view: View): HTMLElement[] {
  const { state, texts } = view;
  const data = () => view.get("_panel_data").review;
  const done = () => {
    const review = data();
    return review && "curve" in review ? review : null;
  };
  const underWay = () => {
    const review = data();
    return review && "problem" in review ? review : null;
  };
  const working = () => underWay()?.problem === "";
  return [
    h(
      "p",
      { hidden: () => Boolean(done()) },
      () => underWay()?.problem || texts.say("review_help"),
    ),
    h("progress", {
      "aria-label": texts.of("review"),
      hidden: () => !working(),
      value: () => underWay()?.progress ?? 0,
    }),
    button(view, "stop", () => state.send({ do: "stop review" }), { hidden: () => !working() }),
    fill(
      h("div"),
      () => ({ review: done(), language: view.get("language") }),
      ({ review }) => (review ? findings(view, review) : []),
    ),
    h(
      "div.ft-group",
      { hidden: working },
      button(view, "keep_review", () => state.act({ do: "keep review" }), {
        hidden: () => done()?.outdated !== false,
      }),
      button(view, "review_game", () => state.act({ do: "review" }), {
        hidden: () => done()?.outdated === false,
      }),
    ),
  ];
}

function findings(view: View, review: ReviewData): Element[] {
  const { state, texts } = view;
  const { accuracy, verdict, notes, summary, hindsight } = review;
  // Not ===, since JupyterLite turns None into undefined.
  if (accuracy == null) return [h("p", {}, verdict)];
  return [
    h("p.ft-accuracy", {}, texts.say("accuracy"), h("b", {}, ` ${accuracy} `), texts.say("of_100")),
    chart(view, review),
    ...notes.map((each) => note(view, each)),
    h("p.ft-aside", { hidden: !notes.length }, texts.say("points_help")),
    ...[verdict, ...summary].map((sentence) => h("p", {}, ...inked(sentence))),
    button(view, "hindsight", () => state.act({ do: "hindsight" }), { hidden: hindsight == null }),
  ];
}

function note(view: View, { step, played, loss, proved, theme }: NoteData): Element {
  const { state, texts } = view;
  const move = texts.say("at_move", { move: step + 1 });
  return h(
    "div.ft-note.ft-mistake",
    { "data-current": () => state.step === step },
    h(
      "button.ft-plan",
      { type: "button", onclick: () => state.act({ do: "revisit", step }) },
      h(
        "span.ft-odds",
        {},
        h("b", {}, `−${loss}`),
        h("small", {}, texts.say(proved ? "proved" : "points")),
      ),
      h("span", {}, h("strong", {}, theme ? `${move}: ${theme}` : move), ...inked(played)),
    ),
    button(view, "again", () => state.act({ do: "revisit", step })),
    button(view, "answer", () => state.act({ do: "answer", step })),
    button(view, "teach", () => state.act({ do: "teach", step }), { hidden: !theme }),
  );
}

function chart({ state, texts }: View, { curve, notes }: ReviewData): Element {
  const chart = new Chart(curve.length - 1);
  const dots = notes.map(({ step }) => step);
  const onclick = (event: MouseEvent) =>
    state.act({ do: "revisit", step: chart.placeOf(event, dots) });
  return chart.draw(
    curve,
    (figure) => texts.percent(figure),
    { "aria-label": texts.say("chart"), "data-clickable": true, onclick },
    chart.cursor(() => state.step),
    ...dots.map((step) => chart.dot("mistake", step, curve[step][1])),
  );
}

export function openReview(view: View): void {
  view.state.act({ do: "review" });
  view.openPanel("review");
}
