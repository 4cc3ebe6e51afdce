/** The entry for anywidget, which calls the default export once for each board. */

import type { AnyModel } from "@anywidget/types";
import { mount } from "./board.ts";
import { followLayout } from "./elements/widget-layout.ts";
import { mountExportedGame } from "./exported-page.ts";
import type { Model } from "./model/link.ts";
import { State } from "./model/state.ts";

export default () => {
  let state: State;
  return {
    initialize({ model }: { model: Model }) {
      state = new State(model, true);
      const stopSharing = shareNews(state);
      return () => {
        stopSharing();
        state.close();
      };
    },
    render({ model, el }: { model: AnyModel; el: HTMLElement }) {
      const [unmount, stopFollowing] = [mount(state, el), followLayout(model, el)];
      return () => {
        stopFollowing();
        unmount();
      };
    },
  };
};

/** Boards on one autosave folder may be in different kernels, so their pages tell each other. */
function shareNews(state: State): () => void {
  const channel = new BroadcastChannel("ft_widget");
  let open = true;
  state.model.on("change:_record", () => open && channel.postMessage(null));
  channel.onmessage = ({ data }) => {
    const { games, statistics } = state.model.get("_panel_data");
    // The site's kernel sends data when the browser refuses to store, or stores again.
    if (state.frame.saved && (data || games || statistics)) state.link.poll();
  };
  return () => {
    open = false;
    channel.close();
  };
}

for (const still of document.querySelectorAll(".ft-replay > .ft-still")) {
  mountExportedGame(still.parentElement as Element);
}
