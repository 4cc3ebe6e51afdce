/** Buttons and menus in the board's own style. */

import type { Key } from "../model/texts.ts";
import { type Child, h, type Props } from "./dom.ts";
import { ICONS } from "./icons.ts";
import type { View } from "./view.ts";

interface Options {
  icon?: keyof typeof ICONS;
  /** Show the words beside the icon too, where there is room. */
  worded?: boolean;
  primary?: boolean | (() => boolean);
  /** A second line, in a menu. */
  aside?: Key;
  /** It is meant to be pressed again and again. */
  repeats?: boolean;
  enabled?: () => boolean;
}

/** A button that is off keeps its focus, so the next key still goes to the board. */
export function button(
  view: View,
  key: Key,
  action: () => void,
  { icon, worded, primary, aside, repeats, enabled, ...props }: Options & Props = {},
): HTMLElement {
  const text = view.texts.of(key);
  return h(
    "button.ft-button",
    {
      type: "button",
      "data-action": key,
      "data-primary": primary,
      "data-repeats": repeats,
      "aria-label": icon && text,
      title: icon && text,
      "aria-disabled": enabled && (() => !enabled()),
      onclick: () => enabled?.() !== false && action(),
      ...props,
    },
    icon ? picture(icon) : null,
    icon && !worded ? null : h("span", {}, text),
    aside ? h("small", {}, view.texts.of(aside)) : null,
  );
}

export function menu(view: View, key: Key, props: Props, ...items: Child[]): HTMLElement {
  const text = view.texts.of(key);
  const summary =
    key === "menu"
      ? h("summary.ft-button", { "aria-label": text, title: text }, picture("menu"))
      : h("summary.ft-button", {}, h("span", {}, text), picture("down"));
  const onItem = (event: Event) => Boolean((event.target as Element).closest("button"));
  const details: HTMLDetailsElement = h(
    "details.ft-menu",
    {
      "data-menu": key,
      onfocusout: ({ relatedTarget }: FocusEvent) => {
        details.open &&= details.contains(relatedTarget as Node);
      },
      ...props,
    },
    summary,
    h(
      "div.ft-scrolls",
      {
        onclick: (event: Event) => onItem(event) && closeMenu(details),
        // Safari gives a clicked button no focus, and the menu would close before the click.
        onmousedown: (event: Event) => onItem(event) && event.preventDefault(),
      },
      ...items,
    ),
  );
  return details;
}

export function closeMenu(details: HTMLDetailsElement): void {
  details.open = false;
  details.querySelector("summary")?.focus({ preventScroll: true });
}

export function picture(icon: keyof typeof ICONS): Element {
  const props = { viewBox: "0 0 24 24", "aria-hidden": true, "data-icon": icon };
  return h("svg.ft-icon", props, h("path", { d: ICONS[icon] }));
}
