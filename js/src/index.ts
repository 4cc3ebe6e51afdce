/** The entry for anywidget, which calls the default export once for each board. */

import { mount } from "./board.ts";
import type { Model } from "./protocol.ts";
import { mountExportedGame } from "./standalone.ts";
import { State } from "./state.ts";

export default () => {
  let state: State;
  return {
    initialize({ model }: { model: Model }) {
      state = new State(model, true);
      return () => state.close();
    },
    render: ({ el }: { el: HTMLElement }) => mount(state, el),
  };
};

const exported = document.querySelector<HTMLElement>("#ft-replay:empty");
if (exported) mountExportedGame(exported);
