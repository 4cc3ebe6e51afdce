/** The first page's Python. Each request is one transaction, and is answered once that is stored. */

import { Drive } from "../storage/drive.ts";
import { fetchManifest, SITE, startPyodide } from "./manifest.ts";
import type { News, Request } from "./messages.ts";

/** How much of the wait is over when the files have come, Python runs, and the board is imported. */
const SHARE = { fetched: 0.6, started: 0.7, imported: 0.95 };

const tell = (news: News) => postMessage(news);
const started = start();
started.catch(fail);

self.onmessage = async ({ data }: MessageEvent<Request>) => {
  const { drive, boards } = await started;
  const { refusal } = drive;
  const news: News[] = [];
  const ask = (request: object) => news.push(...JSON.parse(boards.answer(JSON.stringify(request))));
  try {
    await drive.transact(() => ask(data), "pack" in data);
    if (drive.refusal !== refusal) {
      tell({ refusal: drive.refusal });
      ask({ refresh: true });
    }
    for (const each of news) tell(each);
  } catch (error) {
    fail(error);
  }
};

async function start() {
  let [fetched, step] = [0, 0];
  watchDownloads((bytes) => {
    fetched += bytes;
  });
  const manifest = await fetchManifest();
  const report = () => tell({ progress: step || (SHARE.fetched * fetched) / manifest.bytes });
  const timer = setInterval(report, 100);
  const pyodide = await startPyodide(manifest, { packages: manifest.packages });
  clearInterval(timer);
  step = SHARE.started;
  report();
  const boards = pyodide.pyimport("ft_widget.site.visitor").Boards();
  step = SHARE.imported;
  report();
  return { drive: new Drive(pyodide, SITE, manifest.files), boards };
}

/** Pyodide tells of no progress, and only logs a download that fails. */
function watchDownloads(count: (bytes: number) => void): void {
  const plain = fetch;
  const failed = (address: unknown) => tell({ failure: "download", cause: `${address}` });
  async function follow(response: Response): Promise<void> {
    if (!response.ok || !response.body) throw new Error(response.statusText);
    const reader = response.body.getReader();
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      count(part.value.length);
    }
  }
  globalThis.fetch = (address, options) => {
    const response = plain(address, options);
    response.then((it) => follow(it.clone())).catch(() => failed(address));
    return response;
  };
}

function fail(error: unknown): void {
  // That is what a script gives when it cannot be fetched.
  const failure = error instanceof TypeError ? "download" : "python";
  tell({ failure, cause: `${error}`.trim().split("\n").at(-1) ?? "" });
}
