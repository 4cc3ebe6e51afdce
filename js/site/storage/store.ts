/** The visitor's files in IndexedDB. They lie as JupyterLite keeps them, so it sees the same. */

/** Why the browser keeps nothing, or "" if it does. */
export type Refusal = "" | "full" | "blocked";

export interface Stored {
  name: string;
  path: string;
  type: "file" | "notebook" | "directory";
  format: "text" | "base64" | "json";
  content: unknown;
  size: number;
  mimetype: string;
  writable: boolean;
  created: string;
  last_modified: string;
}

const FILES = "files";
/** A key that lies in no folder. Whoever writes files puts a new value there. */
export const STAMP = "/stamp";

export class Store {
  /** `site` is the address of the site's folder. */
  constructor(private readonly site: URL) {}

  /** No other tab gets at the files until it ends, which it does once it is left to wait. */
  async transaction(): Promise<IDBObjectStore> {
    const database = await this.open();
    const files = database.transaction(FILES, "readwrite").objectStore(FILES);
    // It closes when the transaction ends. JupyterLite cannot add its other stores while one is
    // open, and a page that WebKit has frozen for its Back button would never let go.
    database.close();
    return files;
  }

  /** The paths of the files. Fails if the browser would keep no more. */
  async probe(): Promise<string[]> {
    const files = await this.transaction();
    const paths = files.getAllKeys();
    files.put(Math.random(), STAMP);
    await commit(files);
    return paths.result as string[];
  }

  /** Empty if there is no such file. */
  async text(path: string): Promise<string> {
    const files = await this.transaction();
    const file: Stored | undefined = await answer(files.get(path));
    return file ? new TextDecoder().decode(bytesOf(file)) : "";
  }

  private async open(version?: number): Promise<IDBDatabase> {
    const request = indexedDB.open(`JupyterLite Storage - ${this.site.pathname}`, version);
    request.onupgradeneeded = ({ oldVersion }) => {
      if (!oldVersion || !request.result.objectStoreNames.contains(FILES)) {
        request.result.createObjectStore(FILES);
      }
    };
    const database = await answer(request);
    if (database.objectStoreNames.contains(FILES)) return database;
    database.close();
    return this.open(database.version + 1);
  }
}

export function answer<Result>(request: IDBRequest<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** At once, so that the other tabs need not wait if Python goes on to something slow. */
export function commit({ transaction }: IDBObjectStore): Promise<unknown> {
  return new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
    transaction.commit();
  });
}

export function refusalOf(error: unknown): Refusal {
  return (error as Error | null)?.name === "QuotaExceededError" ? "full" : "blocked";
}

export function bytesOf({ format, content }: Stored): Uint8Array {
  if (format === "base64") return Uint8Array.from(atob(`${content}`), (it) => it.charCodeAt(0));
  return new TextEncoder().encode(format === "text" ? `${content}` : JSON.stringify(content));
}

/** With no bytes, it is a folder. */
export function toStored(path: string, bytes?: Uint8Array): Stored {
  const now = new Date().toISOString();
  return {
    name: path.slice(path.lastIndexOf("/") + 1),
    path,
    size: bytes?.length ?? 0,
    writable: true,
    created: now,
    last_modified: now,
    ...contentOf(path, bytes),
  };
}

function contentOf(
  path: string,
  bytes?: Uint8Array,
): Pick<Stored, "type" | "format" | "content" | "mimetype"> {
  if (!bytes) return { type: "directory", format: "json", content: null, mimetype: "" };
  try {
    const text = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
    return path.endsWith(".ipynb")
      ? {
          type: "notebook",
          format: "json",
          content: JSON.parse(text),
          mimetype: "application/json",
        }
      : { type: "file", format: "text", content: text, mimetype: "text/plain" };
  } catch {
    const content = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
    return { type: "file", format: "base64", content, mimetype: "application/octet-stream" };
  }
}
