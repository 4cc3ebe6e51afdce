/** Makes `board.layout = …` work on a board that is shown. anywidget's views stop hearing of it. */

import type { AnyModel } from "@anywidget/types";

/** The model of an ipywidgets Layout. Its attributes are CSS properties, with `_` for `-`. */
interface Layout {
  attributes: Record<string, string | null>;
  on(event: "change", listener: () => void): void;
  off(event: "change", listener: () => void): void;
}

export function followLayout(model: AnyModel, { style }: HTMLElement): () => void {
  let layout: Layout | undefined;
  const apply = () => {
    style.cssText = "";
    for (const [name, value] of Object.entries(layout?.attributes ?? {})) {
      if (value) style.setProperty(name.replaceAll("_", "-"), value);
    }
  };
  const stop = () => layout?.off("change", apply);
  model.on("change:layout", () => {
    stop();
    const next = model.get("layout");
    layout = next?.attributes && next; // marimo has no such models
    layout?.on("change", apply);
    apply();
  });
  return stop;
}
