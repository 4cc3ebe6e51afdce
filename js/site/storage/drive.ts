/** Python's folder: a copy in memory of the visitor's files, on top of those that are published. */

import type { PyodideAPI } from "pyodide";
import {
  answer,
  bytesOf,
  commit,
  type Refusal,
  refusalOf,
  STAMP,
  Store,
  type Stored,
  toStored,
} from "./store.ts";

export const ROOT = "/drive";
const EIO = 29;

/** A file or a folder of Emscripten's. */
interface Node {
  id: number;
  mode: number;
  mtime: number;
  usedBytes: number;
  contents: Record<string, Node>;
}

export class Drive {
  refusal: Refusal = "";
  private readonly store: Store;
  private readonly fs: PyodideAPI["FS"];
  /** Each path's version in memory and in the store, when the two were last the same. */
  private readonly here = new Map<string, string>();
  private readonly there = new Map<string, string>();
  private stamp: unknown;
  private queue: Promise<unknown> = Promise.resolve();

  /** `published` has the size of each of the site's own files. */
  constructor(
    private readonly pyodide: PyodideAPI,
    private readonly site: URL,
    published: Record<string, number>,
  ) {
    this.store = new Store(site);
    this.fs = pyodide.FS;
    this.fs.mkdirTree(ROOT);
    this.fs.chdir(ROOT);
    for (const [path, size] of Object.entries(published)) this.publish(path, size);
    for (const [path, version] of this.versions()) this.here.set(path, version);
  }

  get hasUnsaved(): boolean {
    return this.changes().size > 0;
  }

  /**
   * Reads what others have changed, does `work`, and stores what has changed here.
   *
   * That is one transaction, so `work` must wait for nothing. It is done even if the browser
   * refuses. Only a `thorough` look notices a file that JupyterLite's editor has rewritten.
   */
  transact(work: () => unknown = () => {}, thorough = false): Promise<void> {
    const turn = this.queue.then(() => this.run(work, thorough));
    this.queue = turn.catch(() => {});
    return turn;
  }

  private async run(work: () => unknown, thorough: boolean): Promise<void> {
    const refuse = (error: unknown) => this.report(refusalOf(error));
    const files = await this.read(thorough).catch(refuse);
    await work();
    if (files) await this.write(files).catch(refuse);
  }

  private async read(thorough: boolean): Promise<IDBObjectStore> {
    const files = await this.store.transaction();
    const [stamp, keys] = await Promise.all([answer(files.get(STAMP)), answer(files.getAllKeys())]);
    const paths = (keys as string[]).filter((it) => it !== STAMP);
    const hasSamePaths =
      paths.length === this.there.size && paths.every((it) => this.there.has(it));
    if (!thorough && stamp === this.stamp && hasSamePaths) return files;
    const all: Stored[] = await answer(files.getAll());
    const stored = new Map(keys.map((key, index) => [key as string, all[index]]));
    const unsaved = this.changes();
    stored.delete(STAMP);
    this.stamp = stamp;
    for (const path of [...this.there.keys()].sort().reverse()) {
      if (!stored.has(path) && !unsaved.has(path)) this.copy(path);
    }
    for (const [path, file] of stored) {
      if (this.there.get(path) !== storedVersion(file) && !unsaved.has(path)) this.copy(path, file);
    }
    return files;
  }

  private async write(files: IDBObjectStore): Promise<void> {
    const paths = [...this.changes().keys()];
    if (!paths.length && !this.refusal) return;
    await Promise.all(paths.map((path) => this.setAside(files, path)));
    const changes = this.changes(); // a task of Python's may have run meanwhile
    const written = new Map<string, string>();
    for (const [path, version] of changes) {
      if (!version) files.delete(path);
      // The folders of published files are not stored until then, and their names may change.
      for (const each of version ? [...foldersOf(path), path] : []) {
        if (each !== path && (this.there.has(each) || written.has(each))) continue;
        const isFolder = this.fs.isDir(this.node(each).mode);
        const file = toStored(each, isFolder ? undefined : this.fs.readFile(`${ROOT}/${each}`));
        written.set(each, storedVersion(file));
        files.put(file, each);
      }
    }
    const stamp = Math.random();
    files.put(stamp, STAMP);
    await commit(files);
    this.stamp = stamp;
    for (const [path, version] of changes) this.note(path, version, "");
    for (const [path, version] of written) this.there.set(path, version);
    this.report("");
  }

  /** A cell runs outside any transaction, so another tab may have played on in the same game. */
  private async setAside(files: IDBObjectStore, path: string): Promise<void> {
    const theirs: Stored | undefined = path.endsWith(".ft")
      ? await answer(files.get(path))
      : undefined;
    if (!theirs || storedVersion(theirs) === this.there.get(path)) return;
    const other = path.replace(/\.ft$/, `-${Date.now()}.ft`);
    files.put(toStored(other, bytesOf(theirs)), other);
  }

  /** From the store to memory. With no file, the store has none any more. */
  private copy(path: string, file?: Stored): void {
    const [{ fs }, full] = [this, `${ROOT}/${path}`];
    try {
      if (file) this.makeFolders(file.type === "directory" ? `${path}/` : path);
      const old = fs.analyzePath(full).exists && this.node(path);
      // A new file in its place changes the folder's time, by which autosave notices.
      if (old && !fs.isDir(old.mode)) fs.unlink(full);
      else if (old && !file) fs.rmdir(full);
      if (file && file.type !== "directory") {
        const time = Date.parse(file.last_modified);
        fs.writeFile(full, bytesOf(file));
        fs.utime(full, time, time);
      }
      this.note(path, file ? this.versionOf(this.node(path)) : "", file ? storedVersion(file) : "");
    } catch {
      // A folder that is in use stays, and one damaged file must not keep the others away.
      this.note(path, this.here.get(path) ?? "", file ? storedVersion(file) : "");
    }
  }

  /** It is fetched when it is first read, since a teacher's files may be large. */
  private publish(path: string, size: number): void {
    this.makeFolders(path);
    this.fs.writeFile(`${ROOT}/${path}`, "");
    let bytes: Uint8Array | undefined;
    const node = Object.assign(this.node(path), { usedBytes: size, mtime: 0 });
    Object.defineProperty(node, "contents", {
      get: () => {
        if (bytes !== undefined) return bytes;
        bytes = this.fetch(path);
        // The site may have been rebuilt since it told the size. That is no change of the visitor's.
        const isUntouched = this.here.get(path) === this.versionOf(node);
        node.usedBytes = bytes.length;
        if (isUntouched) this.here.set(path, this.versionOf(node));
        return bytes;
      },
      set: (value) => {
        bytes = value;
      },
    });
  }

  private fetch(path: string): Uint8Array {
    const request = new XMLHttpRequest();
    request.open("GET", new URL(`files/${path}`, this.site), false);
    request.setRequestHeader("Cache-Control", "no-cache");
    request.responseType = "arraybuffer";
    try {
      request.send();
    } catch {
      // The status tells.
    }
    if (request.status !== 200) throw new this.fs.ErrnoError(EIO);
    return new Uint8Array(request.response);
  }

  private makeFolders(path: string): void {
    this.fs.mkdirTree([ROOT, ...path.split("/").slice(0, -1)].join("/"));
  }

  /** The paths that differ from the store, each with its version, or "" if it is gone. */
  private changes(): Map<string, string> {
    const now = new Map(this.versions());
    const gone = [...this.here.keys()].filter((path) => !now.has(path));
    const changed = [...now].filter(([path, version]) => this.here.get(path) !== version);
    return new Map([...gone.map((path) => [path, ""] as const), ...changed]);
  }

  private *versions(folder = this.node(""), start = ""): Generator<[string, string]> {
    for (const [name, node] of Object.entries(folder.contents)) {
      if (name === "__pycache__" || this.fs.isLink(node.mode)) continue;
      yield [start + name, this.versionOf(node)];
      if (this.fs.isDir(node.mode)) yield* this.versions(node, `${start}${name}/`);
    }
  }

  private versionOf({ id, mode, mtime, usedBytes }: Node): string {
    return this.fs.isDir(mode) ? "folder" : `${id} ${mtime} ${usedBytes}`;
  }

  private node(path: string): Node {
    return this.fs.lookupPath(`${ROOT}/${path}`, {}).node as unknown as Node;
  }

  private note(path: string, here: string, there: string): void {
    if (here) this.here.set(path, here);
    else this.here.delete(path);
    if (there) this.there.set(path, there);
    else this.there.delete(path);
  }

  /** Python's boards read this, in records/autosave/notices.py. */
  private report(refusal: Refusal): undefined {
    if (refusal === this.refusal) return;
    this.refusal = refusal;
    this.pyodide.pyimport("os").environ.set("FT_WIDGET_STORAGE", refusal);
  }
}

function storedVersion({ last_modified, size }: Stored): string {
  return `${last_modified} ${size}`;
}

function foldersOf(path: string): string[] {
  return [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));
}
