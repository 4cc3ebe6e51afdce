/** The guide, which Python sends as HTML with its own style, and the links to its pages. */

import { button } from "../elements/buttons.ts";
import { h, watch } from "../elements/dom.ts";
import type { View } from "../elements/view.ts";

export function guide(view: View): HTMLElement[] {
  const follow = (event: Event) => {
    const { lesson, page } = (event.target as HTMLElement).dataset;
    if (page) {
      event.preventDefault(); // the link would scroll the notebook too
      openGuide(view, page);
    }
    if (!lesson) return;
    view.state.set("panel", null); // or the first answer would be in sight
    view.state.act({ do: "study", text: lesson });
  };
  const book = h("div", { onclick: follow });
  let html = ""; // kept, so that the reader's place outlasts a visit to another panel
  const latest = () => {
    html = view.get("_panel_data").guide ?? html;
    return html;
  };
  // It is made from our own texts and lessons alone, so it may be set as HTML.
  watch(book, latest, () => {
    book.innerHTML = html;
  });
  const turnTo = (selector: string) => {
    const [page, panel] = [selector && book.querySelector(selector), book.parentElement];
    if (!page || !panel) return;
    view.wantedPage = "";
    panel.scrollBy(0, page.getBoundingClientRect().top - panel.getBoundingClientRect().top);
  };
  watch(book, () => html && view.wantedPage, turnTo);
  return [book, h("p.ft-aside", { hidden: () => html !== "" }, view.texts.of("waiting"))];
}

/** At a principle's page, or with no name at the start. */
export function openGuide(view: View, principle?: string | null): void {
  view.openPanel("guide");
  view.wantedPage = principle ? `[data-principle=${principle}]` : "h1";
  view.draw();
}

/** It is hidden while there is no principle. */
export function guideLink(view: View, principle: () => string | null | undefined): HTMLElement {
  return button(view, "guide", () => openGuide(view, principle()), {
    icon: "book",
    hidden: () => !(principle() && view.state.live),
  });
}
