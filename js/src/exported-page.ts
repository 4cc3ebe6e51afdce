/** The exported page: the same board, on a stand-in for the widget's model. */

import { mount } from "./board.ts";
import type { Model, Traits } from "./model/link.ts";
import { State } from "./model/state.ts";

export function mountExportedGame(parent: HTMLElement): void {
  const text = (id: string) => document.getElementById(id)?.textContent ?? "";
  const traits: Traits = {
    ...JSON.parse(text("ft-state")),
    _record: text("ft-record"),
    _panel_data: {},
    panel: "moves",
  };
  document.getElementById("ft-still")?.toggleAttribute("hidden", true);
  const model: Model = {
    get: (name) => traits[name],
    set: (name, value) => Object.assign(traits, { [name]: value }),
    on() {},
    save_changes() {},
    send() {},
  };
  const dark = matchMedia("(prefers-color-scheme: dark)");
  dark.onchange = () => document.body.classList.toggle("dark", dark.matches);
  document.body.classList.toggle("dark", dark.matches);
  mount(new State(model, false), parent);
}
