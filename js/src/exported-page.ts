/** The replays of an exported page: the same board, on a stand-in for the widget's model. */

import { mount } from "./board.ts";
import type { Model, Traits } from "./model/link.ts";
import { State } from "./model/state.ts";

/** `replay` is the element that board/export.py writes. */
export function mountExportedGame(replay: Element): void {
  const text = (selector: string) => replay.querySelector(selector)?.textContent ?? "";
  const traits: Traits = {
    ...JSON.parse(text("script")),
    _record: text("[data-record]"),
    _panel_data: {},
  };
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
  const host = document.createElement("div");
  replay.replaceChildren(host);
  mount(new State(model, false), host);
}
