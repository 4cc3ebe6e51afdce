/** The entry for anywidget, which calls the default export once for each board. */

import { mount } from "./board.ts";
import { mountExportedGame } from "./exported-page.ts";
import type { Model } from "./model/link.ts";
import { State } from "./model/state.ts";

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
