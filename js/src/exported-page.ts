/** A replay with no Python behind it: the same board, on a stand-in for the widget's model. */

import { mount } from "./board.ts";
import type { Model, Traits } from "./model/link.ts";
import { type ReplayOptions, State } from "./model/state.ts";

/**
 * Shows a game in `parent`, and returns its state and what takes it away again.
 *
 * `traits` needs `_frame`, `_game_data` and the exported settings. With no `_record` there is no
 * Record panel. The caller brings the board's styles.
 */
export function mountReplay(
  traits: Partial<Traits>,
  parent: HTMLElement,
  options: ReplayOptions = {},
): { state: State; close(): void } {
  const values = { _record: "", _panel_data: {}, ...traits } as Traits;
  const model: Model = {
    get: (name) => values[name],
    set: (name, value) => Object.assign(values, { [name]: value }),
    on() {},
    save_changes() {},
    send() {},
  };
  const state = new State(model, false, options);
  const unmount = mount(state, parent);
  const close = () => {
    unmount();
    state.close();
  };
  return { state, close };
}
