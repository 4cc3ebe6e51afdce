/** The entry for anywidget, which calls the default export once for each board. */

import type { AnyModel } from "@anywidget/types";
import { mount } from "./board.ts";
import { followLayout } from "./elements/widget-layout.ts";
import type { Model } from "./model/link.ts";
import { State } from "./model/state.ts";
import { isSaved, mountSaved } from "./saved-widget.ts";

export default () => {
  let state: State | undefined;
  return {
    initialize({ model }: { model: AnyModel & Model }) {
      if (isSaved(model)) return;
      state = new State(model, true);
      const stopSharing = shareNews(state);
      return () => {
        stopSharing();
        state?.close();
      };
    },
    render({ model, el }: { model: AnyModel & Model; el: HTMLElement }) {
      const unmount = state ? mount(state, el) : mountSaved(model, el);
      const stopFollowing = followLayout(model, el);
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
