/** What the first page asks of the JupyterLite in its frame. */

interface Reply {
  content: { text?: string };
}

interface Kernel {
  requestExecute(request: { code: string }): {
    onIOPub: (reply: Reply) => void;
    done: Promise<unknown>;
  };
}

export interface Lite {
  commands: { execute(name: string, options: object): Promise<unknown> };
  shell: { currentWidget: { sessionContext: { session: { kernel: Kernel } } } };
}

/** JupyterLite downloads no folder, and a teacher grades the whole of one. */
const pack = (folder: string) => `
import base64, pathlib, shutil
pathlib.Path("${folder}").mkdir(exist_ok=True)
archive = pathlib.Path(shutil.make_archive("/tmp/${folder}", "zip", "${folder}"))
print(base64.b64encode(archive.read_bytes()).decode())
`;

export async function downloadWork(lite: Lite, folder: string): Promise<void> {
  const future = lite.shell.currentWidget.sessionContext.session.kernel.requestExecute({
    code: pack(folder),
  });
  let archive = "";
  future.onIOPub = ({ content }) => {
    archive += content.text ?? "";
  };
  await future.done;
  const href = `data:application/zip;base64,${archive.trim()}`;
  Object.assign(document.createElement("a"), { href, download: `${folder}.zip` }).click();
}
