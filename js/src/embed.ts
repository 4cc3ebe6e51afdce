/** The entry for the HTML that board/export.py writes. It mounts the replays beside its script. */

import { h } from "./elements/dom.ts";
import { mountReplay } from "./exported-page.ts";

/** The board's styles. export.py declares it. */
declare const STYLE: string;

/** A shadow root keeps out the page's rules, and these keep out what would be inherited. */
const HOST_STYLE = `
:host {
  all: initial !important;
  display: flex !important;
  flex-direction: column !important;
  min-height: 0 !important;
  direction: ltr !important;
  color: inherit !important;
  color-scheme: inherit !important;
  break-inside: avoid !important;
}
:host::before, :host::after { display: none !important }`;

const OWN_PAGE = `<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<style>
html { color-scheme: light dark; font-family: system-ui, sans-serif }
body > div { display: flex; flex-direction: column; max-width: 1600px; margin: auto }
body > div { max-height: calc(100dvh - 16px) }
h1 { margin: 4px 0 8px; font-size: 1.25rem; overflow-wrap: anywhere }
</style>`;

/** The text of `to_html` may have been put in another page, which then has its title in the body. */
function ownsPage(): boolean {
  const titles = document.querySelectorAll("title[data-ft-page]");
  return titles.length === 1 && titles[0].parentNode === document.head;
}

function mountAll(around: HTMLElement): void {
  const isAlone = around.matches("[data-ft-page]") && ownsPage();
  // Jupyter's own pane, which a notebook that is exported as HTML does not have.
  const inNotebook = Boolean(around.closest(".jp-WindowedPanel"));
  if (isAlone) {
    document.head.insertAdjacentHTML("beforeend", OWN_PAGE);
    document.documentElement.lang = around.lang;
    around.role = "main";
  }
  for (const replay of around.querySelectorAll<HTMLElement>(".ft-replay[data-game]")) {
    if (replay.shadowRoot) continue;
    const { traits, options } = JSON.parse(replay.dataset.game ?? "");
    const host = h("div");
    // It has no slot, so it hides the picture that stands in for the replay.
    replay.attachShadow({ mode: "open" }).append(h("style", {}, HOST_STYLE + STYLE), host);
    replay.toggleAttribute("data-lm-suppress-shortcuts", true); // for Jupyter, which cannot see in
    mountReplay(traits, host, { ...options, isAlone, inNotebook });
    // A frame has the height that its page gave it, so the moves are listed only if they fit.
    if (isAlone && top !== self) {
      host.querySelector<HTMLElement>("[data-panel-added] .ft-panel-head > button")?.click();
    }
  }
}

const around = document.currentScript?.parentElement as HTMLElement;
document.currentScript?.remove();
// Only the whole page shows whether it is one game's alone.
if (around.matches("[data-ft-page]") && document.readyState === "loading") {
  document.addEventListener("DOMContentLoaded", () => mountAll(around));
} else mountAll(around);
