/** Light or dark, as the host is. CSS alone cannot see out of marimo's shadow root. */

import { ancestors } from "./sight.ts";

const DARK = `[data-jp-theme-light="false"], .dark, [theme="dark"], .vscode-dark,
  .vscode-high-contrast:not(.vscode-high-contrast-light)`;

export function followTheme(root: HTMLElement): () => void {
  const hosts = [document.documentElement, document.body];
  const apply = () => {
    root.dataset.theme = hosts.some((host) => host.matches(DARK)) ? "dark" : "light";
  };
  const observer = new MutationObserver(apply);
  for (const host of hosts) observer.observe(host, { attributes: true });
  apply();
  return () => observer.disconnect();
}

/** A replay may be in any page, so it goes by the colour that lies behind it. */
export function followBackground(root: HTMLElement): () => void {
  const host = root.parentElement as HTMLElement;
  const apply = () => {
    const colours = [...ancestors(host), document.body, document.documentElement].map(
      (box) => getComputedStyle(box).backgroundColor,
    );
    // However the page spells a colour, a mix comes back as its lightness, a, b and any opacity.
    const [lightness] =
      [...colours, "Canvas"]
        .map((colour) => {
          host.style.outlineColor = `color-mix(in oklab,${colour},${colour})`;
          return getComputedStyle(host).outlineColor.slice(6).split(" ");
        })
        .find((parts) => !(parseFloat(parts[4]) < 0.5)) ?? [];
    root.dataset.theme = Number(lightness) < 0.55 ? "dark" : "light";
  };
  // Whatever changes the page's theme changes the text colour that the host inherits.
  host.style.transition = "color 1ms";
  host.ontransitionend = ({ target }) => target === host && apply();
  // In a page that is not shown yet, nothing has a colour.
  const observer = new ResizeObserver(apply);
  observer.observe(host);
  apply();
  return () => observer.disconnect();
}
