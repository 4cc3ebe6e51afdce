/** The panel beside the table, and the buttons that open it. One is open at a time. */

import { button } from "../elements/buttons.ts";
import { h } from "../elements/dom.ts";
import type { View } from "../elements/view.ts";
import type { Panel } from "../generated/wire.ts";
import type { Key } from "../model/texts.ts";
import { analysis } from "./analysis.ts";
import { games } from "./games.ts";
import { guide } from "./guide.ts";
import { lessons } from "./lessons.ts";
import { moves } from "./moves.ts";
import { record } from "./record.ts";
import { review } from "./review.ts";
import { rules } from "./rules.ts";
import { settings } from "./settings.ts";
import { statistics } from "./statistics.ts";
import { tracker } from "./tracker.ts";

/** Each panel's drawing function, and its group. The panels of a group are tabs of one another. */
const PANELS: Record<Panel, { draw: (view: View) => HTMLElement[]; group: string }> = {
  moves: { draw: moves, group: "game" },
  record: { draw: record, group: "game" },
  analysis: { draw: analysis, group: "coach" },
  tracker: { draw: tracker, group: "coach" },
  review: { draw: review, group: "coach" },
  games: { draw: games, group: "my games" },
  statistics: { draw: statistics, group: "my games" },
  rules: { draw: rules, group: "rules" },
  guide: { draw: guide, group: "rules" },
  settings: { draw: settings, group: "settings" },
  lessons: { draw: lessons, group: "lessons" },
};
export const WITHOUT_PYTHON: Panel[] = ["moves", "record", "rules", "settings"];

/** In the toolbar. It opens a group, and closes it again. */
export function panelButton(view: View, name: Panel, icon?: "settings"): HTMLElement {
  const open = () => inOpenGroup(view, name);
  const toggle = () => togglePanel(view, name);
  return button(view, name, toggle, { icon, "aria-pressed": open, hidden: isHidden(view, name) });
}

export function togglePanel(view: View, name: Panel): void {
  if (inOpenGroup(view, name)) view.state.set("panel", null);
  else view.openPanel(name);
}

export function panelItem(view: View, name: Panel, aside?: Key): HTMLElement {
  return button(view, name, () => view.openPanel(name), { aside, hidden: isHidden(view, name) });
}

function isHidden({ state }: View, name: Panel): () => boolean {
  if (name === "record") return () => !state.live && !state.model.get("_record");
  // A course has its list of lessons, which My games would show as games that were given up.
  if (name === "games") return () => state.frame.course;
  // These would give a lesson's answer away.
  return () => (name === "analysis" || name === "review") && Boolean(state.frame.lesson?.title);
}

export function panel(view: View): HTMLElement {
  const open = () => view.get("panel");
  const available = view.state.live ? (Object.keys(PANELS) as Panel[]) : WITHOUT_PYTHON;
  const tab = (name: Panel) =>
    button(view, name, () => view.openPanel(name), {
      hidden: () => !inOpenGroup(view, name) || isHidden(view, name)(),
      "aria-current": () => open() === name,
    });
  return h(
    "div.ft-panel",
    { role: "group", "aria-label": () => view.texts.say(open() ?? "moves"), hidden: () => !open() },
    h(
      "div.ft-panel-head",
      {},
      h("div.ft-tabs", {}, ...available.map(tab)),
      button(view, "close", () => view.state.set("panel", null), { icon: "close" }),
    ),
    ...available.map((name) =>
      h(
        "div.ft-panel-body.ft-scrolls",
        { "data-panel": name, tabindex: 0, hidden: () => open() !== name },
        ...PANELS[name].draw(view),
      ),
    ),
  );
}

function inOpenGroup(view: View, name: Panel): boolean {
  const open = view.get("panel");
  // JupyterLite turns Python's None into undefined, and not null.
  return open ? PANELS[open].group === PANELS[name].group : false;
}
