/** The site's first page. A console of JupyterLite's runs both boards, in a frame. */

import { lessonIn } from "./address.ts";
import { downloadWork, type Lite } from "./lite.ts";

const PATIENCE = 120_000;
const PAGES = ["#play", "#course", "#notebooks"];

const part = (selector: string) => document.querySelector(selector) as HTMLElement;
const frame = part("iframe") as HTMLIFrameElement;
const lite = () => (frame.contentWindow as unknown as { jupyterapp: Lite }).jupyterapp;
const dark = matchMedia("(prefers-color-scheme: dark)");
const theme = () => `JupyterLab ${dark.matches ? "Dark" : "Light"}`;
let started = false;

function show(): void {
  const page = PAGES.includes(location.hash) ? location.hash : PAGES[0];
  for (const link of document.querySelectorAll<HTMLAnchorElement>("nav a")) {
    link.ariaCurrent = link.hash === page ? "page" : null;
  }
  for (const link of document.querySelectorAll<HTMLAnchorElement>(".languages a")) link.hash = page;
  part("header button").hidden = !started || page === "#notebooks";
  part(".notebooks").hidden = page !== "#notebooks";
  part(".waiting").hidden = started || page === "#notebooks";
  frame.inert = !started || page === "#notebooks";
  frame.contentDocument?.documentElement.setAttribute("data-page", page);
}

frame.addEventListener("load", () => {
  const inner = frame.contentDocument as Document;
  const { href } = part("link[rel=stylesheet]") as HTMLLinkElement;
  inner.head.append(Object.assign(inner.createElement("link"), { rel: "stylesheet", href }));
  const observer = new MutationObserver(() => {
    // An error is an output too, and says more than we could.
    started = Boolean(inner.querySelector(".ft-board, [data-mime-type$=stderr]"));
    if (!started) return;
    observer.disconnect();
    show();
  });
  observer.observe(inner.body, { childList: true, subtree: true });
  show();
});
addEventListener("hashchange", show);
part("header button").addEventListener("click", () =>
  downloadWork(lite(), location.hash === "#course" ? "my-work" : "my-games"),
);
dark.addEventListener("change", () => {
  if (started) lite().commands.execute("apputils:change-theme", { theme: theme() });
});
setTimeout(() => part(".trouble").removeAttribute("hidden"), PATIENCE);

const lesson = lessonIn(location.search);
const source = lesson ? frame.dataset.lessonSrc?.replace("LESSON", lesson) : frame.dataset.src;
frame.src = `${source}&theme=${encodeURIComponent(theme())}`;
show();
