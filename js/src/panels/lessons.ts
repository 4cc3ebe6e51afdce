/** The exercises of a series, with a tick for each that is solved, and how a round went. */

import { fill, h } from "../elements/dom.ts";
import { inked } from "../elements/prose.ts";
import type { View } from "../elements/view.ts";
import type { LessonRow, SummaryRow } from "../generated/wire.ts";
import { guideLink } from "./guide.ts";

export function lessons(view: View): HTMLElement[] {
  const data = () => view.get("_panel_data").lessons;
  const words = (it: SummaryRow) =>
    h(
      "div.ft-game",
      {},
      titled(it),
      guideLink(view, () => it.principle),
    );
  return [
    h("p", {}, () => data()?.score ?? ""),
    fill(
      h("div.ft-games"),
      () => data()?.summary ?? [],
      (rows) => rows.map(words),
    ),
    fill(
      h("div.ft-games"),
      () => data()?.rows ?? [],
      (rows) => rows.map((it) => row(view, it)),
    ),
    h("p.ft-aside", {}, () => data()?.warning ?? ""),
  ];
}

function titled({ title, note }: LessonRow | SummaryRow): HTMLElement {
  return h("span", {}, h("b", {}, ...inked(title)), note ? h("small", {}, note) : null);
}

function row({ state, texts }: View, lesson: LessonRow): HTMLElement {
  const tick = { "data-outcome": "won", role: "img", "aria-label": texts.say("lesson_solved") };
  return h(
    "button.ft-game.ft-course-row",
    {
      type: "button",
      "aria-current": lesson.current || null,
      onclick: () => state.act({ do: "lesson", text: lesson.name }),
    },
    h("small", {}, `${lesson.number}.`),
    titled(lesson),
    lesson.solved ? h("em", tick, "✓") : null,
  );
}
