/** Light or dark, as the host is. CSS alone cannot see out of marimo's shadow root. */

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
