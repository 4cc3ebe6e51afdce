/** The score over My games, and how well the latest of them were played. */

import { button } from "../elements/buttons.ts";
import { fill, h } from "../elements/dom.ts";
import type { View } from "../elements/view.ts";
import type { ProgressData } from "../generated/wire.ts";
import { Chart } from "./chart.ts";
import { aboutTheFolder } from "./games.ts";

const FIGURES = ["played", "won", "rate", "assisted", "current_streak", "best_streak"] as const;

export function statistics(view: View): HTMLElement[] {
  const { texts } = view;
  const data = () => view.get("_panel_data").statistics?.figures;
  const rows = FIGURES.flatMap((name) => {
    const figure = () => data()?.[name] ?? 0;
    const text = () =>
      name === "rate" ? texts.percent(Math.round(100 * figure())) : String(figure());
    return [h("dt", {}, texts.of(`games_${name}`)), h("dd", {}, text)];
  });
  const others = () => view.get("_panel_data").statistics?.others ?? [];
  const scores = () =>
    others().map(([game, { won, played }]) => [game, texts.say("won_of", { won, played })]);
  return [
    h(
      "p",
      {},
      h("b", {}, () => view.state.frame.rules.title),
    ),
    h("dl.ft-figures", { hidden: () => !data() }, ...rows),
    fill(
      h("dl.ft-themes", { "aria-label": texts.of("other_games"), hidden: () => !others().length }),
      scores,
      (games) => games.flatMap(([game, score]) => [h("dt", {}, game), h("dd", {}, score)]),
    ),
    h("p.ft-aside", {}, texts.of("statistics_help")),
    ...progress(view),
    aboutTheFolder(view, () => view.get("_panel_data").statistics),
  ];
}

function progress(view: View): HTMLElement[] {
  const { state, texts } = view;
  const data = () => view.get("_panel_data").statistics?.progress;
  const working = () => data()?.done != null;
  const count = () => data()?.unreviewed ?? 0;
  return [
    fill(
      h("div"),
      () => ({ ...data(), done: null }),
      ({ headline }) => (headline ? charted(view, data() as ProgressData) : []),
    ),
    h(
      "p",
      { hidden: () => !count() },
      () => data()?.problem || texts.say("unreviewed", { count: count() }),
    ),
    h("progress", {
      "aria-label": texts.of("review"),
      hidden: () => !working(),
      value: () => data()?.done ?? 0,
    }),
    button(view, "review_all", () => state.send({ do: "review all" }), {
      hidden: () => !count() || working(),
    }),
    button(view, "stop", () => state.send({ do: "stop all" }), { hidden: () => !working() }),
  ];
}

function charted({ texts }: View, { headline, accuracies, themes }: ProgressData): Element[] {
  const chart = new Chart(accuracies.length - 1);
  const points = accuracies.map((accuracy, game) => [game, accuracy]);
  const dots = accuracies.map((accuracy, game) => chart.dot("game", game, accuracy));
  const rows = themes.flatMap(([theme, count, points]) => [
    h("dt", {}, theme),
    h("dd", {}, texts.say("theme_cost", { count, points })),
  ]);
  const props = { "aria-label": headline, hidden: accuracies.length < 2 };
  return [
    h("p", {}, h("b", {}, headline)),
    chart.draw(points, String, props, ...dots),
    h("dl.ft-themes", { hidden: !themes.length }, ...rows),
  ];
}
