/** The panel beside the table, and the buttons that open it. One is open at a time. */

import { button } from "../elements/buttons.ts";
import { h } from "../elements/dom.ts";
import type { View } from "../elements/view.ts";
import type { Panel } from "../generated/wire.ts";
import type { Key } from "../model/texts.ts";
import { analysis } from "./analysis.ts";
import { games } from "./games.ts";
import { lessons } from "./lessons.ts";
import { moves } from "./moves.ts";
import { record } from "./record.ts";
import { review } from "./review.ts";
import { rules } from "./rules.ts";
import { settings } from "./settings.ts";
import { statistics } from "./statistics.ts";
import { tracker } from "./tracker.ts";

const PANELS: Record<Panel, (view: View) => HTMLElement[]> = {
  moves,
  record,
  analysis,
  tracker,
  review,
  games,
  statistics,
  rules,
  settings,
  lessons,
};
const WITHOUT_PYTHON: Panel[] = ["moves", "record", "rules", "settings"];
/** Those of a group are tabs of one another. */
const GROUPS: Panel[][] = [
  ["moves", "record"],
  ["analysis", "tracker", "review"],
  ["games", "statistics"],
  ["rules"],
  ["settings"],
  ["lessons"],
];

/** In the toolbar. It opens a group, and closes it again. */
export function panelButton(view: View, name: Panel, icon?: "settings"): HTMLElement {
  const open = () => inOpenGroup(view, name);
  const toggle = () => (open() ? view.state.set("panel", null) : view.openPanel(name));
  return button(view, name, toggle, { icon, "aria-pressed": open, hidden: isMoot(view, name) });
}

export function panelItem(view: View, name: Panel, aside?: Key): HTMLElement {
  return button(view, name, () => view.openPanel(name), { aside, hidden: isMoot(view, name) });
}

/** A course has its list of lessons, which My games would show as games that were given up. */
function isMoot(view: View, name: Panel): () => boolean {
  return () => name === "games" && view.state.frame.course;
}

export function panel(view: View): HTMLElement {
  const open = () => view.get("panel");
  const available = view.state.live ? (Object.keys(PANELS) as Panel[]) : WITHOUT_PYTHON;
  const tab = (name: Panel) =>
    button(view, name, () => view.state.set("panel", name), {
      hidden: () => !inOpenGroup(view, name),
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
        "div.ft-panel-body",
        { "data-panel": name, tabindex: 0, hidden: () => open() !== name },
        ...PANELS[name](view),
      ),
    ),
  );
}

function inOpenGroup(view: View, name: Panel): boolean {
  return GROUPS.some((group) => group.includes(name) && group.includes(view.get("panel") as Panel));
}
