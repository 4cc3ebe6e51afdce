/** The panel beside the table, and the buttons that open it. One is open at a time. */

import { button, openPanel } from "../elements/buttons.ts";
import { h } from "../elements/dom.ts";
import type { View } from "../elements/view.ts";
import type { Panel } from "../generated/wire.ts";
import { analysis } from "./analysis.ts";
import { moves } from "./moves.ts";
import { record } from "./record.ts";
import { review } from "./review.ts";
import { rules } from "./rules.ts";
import { settings } from "./settings.ts";
import { statistics } from "./statistics.ts";
import { tracker } from "./tracker.ts";

const PANELS = { moves, analysis, tracker, review, statistics, record, settings, rules };
const WITHOUT_PYTHON: Panel[] = ["moves", "record", "settings", "rules"];

export function panelButtons(view: View): HTMLElement {
  const buttons = available(view).map((name) => {
    const open = () => view.get("panel") === name;
    const toggle = () => (open() ? view.state.set("panel", null) : openPanel(view, name));
    return button(view, name, toggle, { icon: name, "aria-pressed": open });
  });
  return h("div.ft-group.ft-tabs", {}, ...buttons);
}

export function panel(view: View): HTMLElement {
  const open = () => view.get("panel");
  const title = () => view.texts.say(open() ?? "moves");
  return h(
    "div.ft-panel",
    { role: "group", "aria-label": title, hidden: () => !open() },
    h(
      "div.ft-panel-head",
      {},
      h("strong", {}, title),
      button(view, "close", () => view.state.set("panel", null), { icon: "close" }),
    ),
    ...available(view).map((name) =>
      h(
        "div.ft-panel-body",
        { "data-panel": name, tabindex: 0, hidden: () => open() !== name },
        ...PANELS[name](view),
      ),
    ),
  );
}

function available({ state }: View): Panel[] {
  return state.live ? (Object.keys(PANELS) as Panel[]) : WITHOUT_PYTHON;
}
