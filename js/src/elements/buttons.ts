/** Buttons and menus in the board's own style. */

import type { Panel } from "../generated/wire.ts";
import type { Key } from "../model/texts.ts";
import { type Child, h, type Props } from "./dom.ts";
import { ICONS } from "./icons.ts";
import type { View } from "./view.ts";

interface Options {
  icon?: keyof typeof ICONS;
  /** Show the words beside the icon too, where there is room. */
  worded?: boolean;
  primary?: boolean;
  enabled?: () => boolean;
}

/** A button that is off keeps its focus, so the next key still goes to the board. */
export function button(
  view: View,
  key: Key,
  action: () => void,
  { icon, worded, primary, enabled, ...props }: Options & Props = {},
): HTMLElement {
  const text = view.texts.of(key);
  return h(
    primary ? "button.ft-button.ft-primary" : "button.ft-button",
    {
      type: "button",
      "data-action": key,
      "aria-label": icon && text,
      title: icon && text,
      "aria-disabled": enabled && (() => !enabled()),
      onclick: () => enabled?.() !== false && action(),
      ...props,
    },
    icon ? picture(icon) : null,
    icon && !worded ? null : h("span", {}, text),
  );
}

export function menu(view: View, key: Key, props: Props, ...items: Child[]): HTMLElement {
  const summary = h("summary.ft-button", {}, h("span", {}, view.texts.of(key)), picture("down"));
  const close = () => {
    details.open = false;
    summary.focus({ preventScroll: true });
  };
  const details: HTMLDetailsElement = h(
    "details.ft-menu",
    {
      "data-menu": key,
      onfocusout: ({ relatedTarget }: FocusEvent) => {
        details.open &&= details.contains(relatedTarget as Node);
      },
      onkeydown: (event: KeyboardEvent) => {
        if (event.key !== "Escape" || !details.open) return;
        event.stopPropagation();
        close();
      },
      ...props,
    },
    summary,
    // Safari gives a clicked button no focus, and the menu would close before the click.
    h("div", { onclick: close, onmousedown: (event: Event) => event.preventDefault() }, ...items),
  );
  return details;
}

/** Under a narrow table the panel may be out of sight, so the page scrolls to it. */
export function openPanel(view: View, name: Panel): void {
  view.state.set("panel", name);
  const panel = view.parent.querySelector<HTMLElement>(".ft-panel");
  const beneath = panel?.offsetWidth === panel?.parentElement?.offsetWidth;
  if (beneath) panel?.scrollIntoView({ block: "nearest" });
}

function picture(icon: keyof typeof ICONS): Element {
  const props = { viewBox: "0 0 24 24", "aria-hidden": true, "data-icon": icon };
  return h("svg.ft-icon", props, h("path", { d: ICONS[icon] }));
}
