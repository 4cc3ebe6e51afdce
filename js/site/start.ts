/** The site's first page. A console of JupyterLite's runs both boards, in a frame. */

const PATIENCE = 120_000;
const PAGES = ["#play", "#course", "#notebooks"];

const part = (selector: string) => document.querySelector(selector) as HTMLElement;
const frame = part("iframe") as HTMLIFrameElement;
let started = false;

function show(): void {
  const page = PAGES.includes(location.hash) ? location.hash : PAGES[0];
  for (const link of document.querySelectorAll<HTMLAnchorElement>("nav a")) {
    link.ariaCurrent = link.hash === page ? "page" : null;
  }
  part(".notebooks").hidden = page !== "#notebooks";
  part(".waiting").hidden = started || page === "#notebooks";
  frame.inert = !started || page === "#notebooks";
  frame.contentDocument?.documentElement.setAttribute("data-page", page);
}

frame.addEventListener("load", () => {
  const inner = frame.contentDocument as Document;
  inner.head.append(part("link[rel=stylesheet]").cloneNode());
  (inner.head.lastChild as HTMLLinkElement).href = new URL("start.css", location.href).href;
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
setTimeout(() => part(".trouble").removeAttribute("hidden"), PATIENCE);

const theme = matchMedia("(prefers-color-scheme: dark)").matches ? "Dark" : "Light";
frame.src = `${frame.dataset.src}&theme=${encodeURIComponent(`JupyterLab ${theme}`)}`;
show();

export {};
