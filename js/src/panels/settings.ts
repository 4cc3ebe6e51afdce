/** The player's choices. Each is a trait of the board. */

import { h } from "../elements/dom.ts";
import type { View } from "../elements/view.ts";
import { TEXTS } from "../generated/languages.ts";
import { LANGUAGES, type Language } from "../generated/wire.ts";

export function settings(view: View): HTMLElement[] {
  const { state, texts } = view;
  const tick = (name: "auto_home" | "four_color") => {
    const box: HTMLInputElement = h("input", {
      type: "checkbox",
      checked: () => view.get(name),
      onchange: () => state.set(name, box.checked),
    });
    return h("label", {}, box, texts.of(name));
  };
  const language: HTMLSelectElement = h(
    "select",
    {
      value: () => view.get("language"),
      onchange: () => state.set("language", language.value as Language),
    },
    ...LANGUAGES.map((code) => h("option", { value: code, lang: code }, TEXTS[code].language.name)),
  );
  return [
    ...(state.live ? [tick("auto_home")] : []),
    tick("four_color"),
    h("label", {}, texts.of("language"), language),
  ];
}
