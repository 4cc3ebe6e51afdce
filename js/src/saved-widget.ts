/** A board from a notebook's saved state, as nbconvert and Quarto show it. It only replays. */

import type { AnyModel } from "@anywidget/types";
import { mountReplay } from "./exported-page.ts";
import { TEXTS } from "./generated/languages.ts";
import { EXPORTED_SETTINGS } from "./generated/wire.ts";
import type { Model } from "./model/link.ts";
import { WITHOUT_PYTHON } from "./panels/index.ts";

/** anywidget hides the board's own comm, but its layout is restored with it. marimo has neither. */
export function isSaved(model: AnyModel): boolean {
  return model.get("layout")?.comm_live === false;
}

export function mountSaved(model: Model, parent: HTMLElement): () => void {
  const names = [...EXPORTED_SETTINGS, "_game_data", "_record"] as const;
  const frame = model.get("_frame");
  const { lesson } = frame;
  const traits = {
    ...Object.fromEntries(names.map((name) => [name, model.get(name)])),
    panel: WITHOUT_PYTHON.find((name) => name === model.get("panel")),
    // Without all that waits for an answer from Python.
    _frame: {
      ...frame,
      side: null,
      thinking: "",
      question: "",
      message: null,
      notices: [],
      count: [],
      lesson: lesson && {
        ...lesson,
        place: "",
        text: lesson.state === "trying" ? "" : lesson.text,
      },
    },
  };
  return mountReplay(traits, parent, { label: TEXTS[model.get("language")].board.no_python }).close;
}
