/** A game's review: the odds as a chart, and the costliest decisions to try again. */

import { button } from "../elements/buttons.ts";
import { fill, h } from "../elements/dom.ts";
import { inked } from "../elements/prose.ts";
import type { View } from "../elements/view.ts";
import type { ReviewData } from "../generated/wire.ts";

const CHART = { width: 290, height: 112, left: 32, top: 7, bottom: 7 };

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
  const notes = review.notes.map(({ step, played, loss, proved }) =>
    h(
      "div.ft-note",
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
        h("span", {}, h("b", {}, `${texts.say("at_move", { move: step + 1 })} `), ...inked(played)),
      ),
      button(view, "answer", () => state.act({ do: "answer", step })),
    ),
  );
  return [
    chart(view, review),
    ...notes,
    h("p.ft-aside", { hidden: !notes.length }, texts.say("points_help")),
    ...review.summary.map((sentence) => h("p", {}, ...inked(sentence))),
    button(view, "hindsight", () => state.act({ do: "hindsight" }), {
      hidden: review.hindsight === null,
    }),
  ];
}

function chart({ state, texts }: View, { curve, notes }: ReviewData): Element {
  const { width, height, left, top, bottom } = CHART;
  const last = curve.at(-1)?.[0] ?? 0;
  const x = (step: number) => left + ((width - left - 5) * Math.min(step, last)) / (last || 1);
  const y = (percent: number) => top + (height - top - bottom) * (1 - percent / 100);
  const line = curve.map(([step, percent]) => `${x(step)} ${y(percent)}`).join("L");
  const oddsAt = (step: number) => curve.findLast(([at]) => at <= step)?.[1] ?? 0;
  const revisit = ({ clientX }: MouseEvent) => {
    const box = svg.getBoundingClientRect();
    const share = (((clientX - box.x) / box.width) * width - left) / (width - left - 5);
    state.act({ do: "revisit", step: Math.round(last * Math.max(0, Math.min(1, share))) });
  };
  const svg: Element = h(
    "svg.ft-chart",
    {
      viewBox: `0 0 ${width} ${height}`,
      role: "img",
      "aria-label": texts.say("chart"),
      onclick: revisit,
    },
    ...[0, 50, 100].flatMap((percent) => [
      h("path.ft-grid", { d: `M${left} ${y(percent)}H${width}` }),
      h("text", { x: left - 4, y: y(percent) }, `${percent}%`),
    ]),
    h("path.ft-area", { d: `M${x(0)} ${y(0)}L${line}V${y(0)}Z` }),
    h("path.ft-curve", { d: `M${line}` }),
    h("path.ft-cursor", { d: () => `M${x(state.step)} ${top}V${y(0)}` }),
    ...notes.map(({ step }) => h("circle", { cx: x(step), cy: y(oddsAt(step)), r: 4 })),
  );
  return svg;
}

export function openReview(view: View): void {
  view.state.act({ do: "review" });
  view.openPanel("review");
}
