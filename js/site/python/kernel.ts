/**
 * Gives the notebooks' kernel the first page's storage. JupyterLite's own needs HTTPS.
 *
 * The kernel's worker imports this module in place of Pyodide's.
 */

import type { PyodideAPI } from "pyodide";
import { allowStop } from "../stop/kernel.ts";
import { Drive, ROOT } from "../storage/drive.ts";
import { preferredLanguage, say } from "../words.ts";
import { fetchManifest, SITE, startPyodide } from "./manifest.ts";

const SAVE_EVERY = 1_000; // milliseconds, for what a task or a waiting cell writes

/** What we use of the class that jupyterlite-pyodide-kernel runs in its worker. */
interface Kernel {
  _localPath: string;
  _sendWorkerMessage(message: object): void;
  initFilesystem(options: { mountDrive: boolean }): Promise<void>;
  execute(content: unknown, parent: { header: unknown }): Promise<unknown>;
  commMsg(content: unknown, parent: unknown): Promise<unknown>;
}

export async function loadPyodide(options: object): Promise<PyodideAPI> {
  const manifest = await fetchManifest();
  const pyodide = await startPyodide(manifest, options);
  // A server that isolates its pages gets another worker, whose own drive has the same store.
  const { PyodideComlinkKernel, PyodideCoincidentKernel } = await import(location.href);
  allowStop((PyodideComlinkKernel ?? PyodideCoincidentKernel).prototype, pyodide);
  const kernel: Kernel | undefined = PyodideComlinkKernel?.prototype;
  if (kernel) useDrive(kernel, pyodide, new Drive(pyodide, SITE, manifest.files));
  return pyodide;
}

function useDrive(kernel: Kernel, pyodide: PyodideAPI, drive: Drive): void {
  const { execute, commMsg } = kernel;
  const boards = new BroadcastChannel("ft_widget");
  let held: (() => void)[] | null = null;

  async function transact(work?: () => unknown, thorough?: boolean): Promise<void> {
    const { refusal } = drive;
    await drive.transact(work, thorough);
    if (drive.refusal !== refusal) boards.postMessage("refresh");
  }

  kernel.initFilesystem = async function (options) {
    options.mountDrive = false; // or the kernel would go into the notebook's folder once more
    const send = this._sendWorkerMessage;
    this._sendWorkerMessage = (it) => (held ? held.push(() => send(it)) : send(it));
    await transact();
    pyodide.FS.chdir(`${ROOT}/${this._localPath}`);
    setInterval(() => !drive.refusal && drive.hasUnsaved && transact(), SAVE_EVERY);
  };

  // A cell may run for long, and must not keep the other tabs waiting.
  kernel.execute = async function (content, parent) {
    await transact(undefined, true);
    const reply = await execute.call(this, content, parent);
    await transact();
    if (drive.refusal && drive.hasUnsaved) {
      const text = `${say(preferredLanguage(), drive.refusal)}\n`;
      const bundle = { name: "stderr", text };
      this._sendWorkerMessage({ type: "stream", parentHeader: parent.header, bundle });
    }
    return reply;
  };

  // A board shows a move only once it is stored.
  kernel.commMsg = async function (content, parent) {
    const messages: (() => void)[] = [];
    let reply: unknown;
    try {
      await transact(async () => {
        held = messages;
        reply = await commMsg.call(this, content, parent);
      });
    } finally {
      if (held === messages) held = null;
      for (const send of messages) send();
    }
    return reply;
  };
}
