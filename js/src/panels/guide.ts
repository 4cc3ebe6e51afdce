/** The guide, which Python sends as HTML with its own style, and the links to its pages. */

import { button } from "../elements/buttons.ts";
import { h, watch } from "../elements/dom.ts";
import type { View } from "../elements/view.ts";

export function guide(view: View): HTMLElement[] {
  const book = h("div");
  const html = () => view.get("_panel_data").guide ?? "";
  // It is made from our own texts and lessons alone, so it may be set as HTML.
  watch(book, html, (now) => {
    book.innerHTML = now;
  });
  const turnTo = (name: string) => {
    if (!name) return;
    view.wantedPage = "";
    const page = book.querySelector<HTMLElement>(`[data-principle=${name}]`);
    book.parentElement?.scrollTo(0, (page?.offsetTop ?? 0) - book.offsetTop);
  };
  watch(book, () => html() && view.wantedPage, turnTo);
  return [book];
}

/** Opens the guide at a principle's page. It is hidden while there is no principle. */
export function guideLink(view: View, principle: () => string | null | undefined): HTMLElement {
  const open = () => {
    view.wantedPage = principle() ?? "";
    view.openPanel("guide");
    view.draw();
  };
  return button(view, "guide", open, {
    icon: "book",
    hidden: () => !(principle() && view.state.live),
  });
}
