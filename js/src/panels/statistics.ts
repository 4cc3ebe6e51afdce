/** The score over My games. */

import { h } from "../elements/dom.ts";
import type { View } from "../elements/view.ts";
import { aboutTheFolder } from "./games.ts";

const FIGURES = ["played", "won", "rate", "assisted", "current_streak", "best_streak"] as const;

export function statistics(view: View): HTMLElement[] {
  const { texts } = view;
  const data = () => view.get("_panel_data").games?.statistics;
  const rows = FIGURES.flatMap((name) => {
    const figure = () => data()?.[name] ?? 0;
    const text = () => (name === "rate" ? `${Math.round(100 * figure())}%` : String(figure()));
    return [h("dt", {}, texts.of(`games_${name}`)), h("dd", {}, text)];
  });
  return [
    h("dl.ft-figures", { hidden: () => !data() }, ...rows),
    h("p.ft-aside", {}, texts.of("statistics_help")),
    aboutTheFolder(view),
  ];
}
