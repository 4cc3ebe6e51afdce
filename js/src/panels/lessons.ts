/** A course's lessons, with a tick for each that is solved. */

import { fill, h } from "../elements/dom.ts";
import { inked } from "../elements/prose.ts";
import type { View } from "../elements/view.ts";
import type { LessonRow } from "../generated/wire.ts";

export function lessons(view: View): HTMLElement[] {
  const { state, texts } = view;
  const rows = () => view.get("_panel_data").lessons ?? [];
  const count = () => ({ solved: rows().filter((it) => it.solved).length, of: rows().length });
  return [
    h("p", { hidden: () => !rows().length }, () =>
      texts.say(rows().every((it) => it.solved) ? "all_solved" : "lessons_solved", count()),
    ),
    fill(
      h("div.ft-games"),
      () => ({ rows: rows(), language: view.get("language") }),
      ({ rows }) => rows.map((lesson, index) => row(view, lesson, index + 1)),
    ),
    h("p.ft-aside", { hidden: () => state.frame.saved && state.frame.course }, () =>
      texts.say(state.frame.course ? "course_not_saved" : "no_course"),
    ),
  ];
}

function row({ state, texts }: View, lesson: LessonRow, number: number): HTMLElement {
  const tick = { "data-outcome": "won", role: "img", "aria-label": texts.say("lesson_solved") };
  return h(
    "button.ft-game.ft-course-row",
    {
      type: "button",
      "aria-current": lesson.current || null,
      onclick: () => state.act({ do: "lesson", text: lesson.name }),
    },
    h("small", {}, `${number}.`),
    h("span", {}, h("b", {}, ...inked(lesson.title))),
    lesson.solved ? h("em", tick, "✓") : null,
  );
}
