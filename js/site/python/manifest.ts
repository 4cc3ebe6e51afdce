/** What ft_widget/site/pages.py tells the two kinds of worker. Their scripts lie beside it. */

import type { loadPyodide } from "pyodide";

export const SITE = new URL(".", import.meta.url);

export interface Manifest {
  /** Pyodide's, from the site's. */
  folder: string;
  /** Changes with the list of packages. */
  version: string;
  /** Those that the first page needs, and all that it fetches for Python. */
  packages: string[];
  bytes: number;
  /** The size of each published file. */
  files: Record<string, number>;
}

type Options = Parameters<typeof loadPyodide>[0];

export async function fetchManifest(): Promise<Manifest> {
  return (await fetch(new URL("site.json", SITE), { cache: "no-store" })).json();
}

export async function startPyodide({ folder, version }: Manifest, options: Options) {
  const indexURL = new URL(folder, SITE).href;
  const pyodide: { loadPyodide: typeof loadPyodide } = await import(`${indexURL}pyodide.mjs`);
  const lockFileURL = `${indexURL}pyodide-lock.json?v=${version}`;
  return pyodide.loadPyodide({ ...options, indexURL, lockFileURL });
}
