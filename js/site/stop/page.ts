/** The page's half of Stop, which the build adds to JupyterLite's pages. */

import { channel, type Running } from "./channel.ts";

/** What we use of JupyterLab's application. */
interface App {
  commands: {
    commandExecuted: { connect(slot: (sender: unknown, command: { id: string }) => void): void };
  };
  shell: { currentWidget?: { sessionContext?: { session?: { kernel?: { id: string } } } } };
}

const page: typeof window & { jupyterapp?: App } = window;
const addresses = new Map<string | undefined, string>();

function onCommand(_: unknown, { id }: { id: string }): void {
  const kernel = page.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel;
  const address = addresses.get(kernel?.id);
  if (address && id.endsWith(":interrupt-kernel")) URL.revokeObjectURL(address);
}

channel.onmessage = ({ data }: MessageEvent<Running>) => {
  addresses.set(data.kernel, data.address);
  page.jupyterapp?.commands.commandExecuted.connect(onCommand); // Lumino connects it only once
};
