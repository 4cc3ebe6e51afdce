/** How the player is getting on, which Python sends as HTML. */

import { h, watch } from "../elements/dom.ts";
import type { View } from "../elements/view.ts";
import { aboutTheFolder } from "./games.ts";
import { openGuide } from "./guide.ts";

export function statistics(view: View): HTMLElement[] {
  const data = () => view.get("_panel_data").statistics;
  const follow = (event: Event) => {
    const { page, practice } = (event.target as HTMLElement).dataset;
    if (page) openGuide(view, page);
    if (practice != null) view.state.act({ do: "practice", text: practice });
  };
  const sheet = h("div", { onclick: follow });
  // Python has escaped every text in it.
  watch(
    sheet,
    () => data()?.html ?? "",
    (html) => {
      sheet.innerHTML = html;
    },
  );
  return [sheet, aboutTheFolder(view, data)];
}
