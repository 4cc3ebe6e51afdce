/** The first page's boards, and the worker whose Python they share. */

import type { Language } from "../src/generated/wire.ts";
import type { Traits } from "../src/model/link.ts";
import { lastSight, newcomersSight, rememberSight, withNoCards } from "./first-sight.ts";
import { Loading } from "./loading.ts";
import { type Choices, nameTab, noteLatest, recall, remember } from "./memory.ts";
import type { News, Opening, Request } from "./python/messages.ts";
import { type Page, SiteBoard } from "./site-board.ts";
import type { Refusal } from "./storage/store.ts";
import { say } from "./words.ts";

/** Which board to show. */
export interface Wanted extends Pick<Opening, "name" | "course" | "lesson" | "link"> {
  /** Where its games are kept. */
  folder: string;
  /** What a newcomer sees on it, or the file that has that. */
  sight: string | Traits;
}

/** What the boards need of the page around them. */
interface Frame {
  readonly element: HTMLElement;
  /** The paths of the visitor's files. */
  readonly stored: Promise<string[]>;
  language(): Language;
  setLanguage(language: Language): void;
  setRefusal(refusal: Refusal): void;
  openGuide(): void;
  changed(): void;
  refuseLink(name: string, cause: string): void;
}

export class Boards implements Page {
  private readonly loading = new Loading((word) => say(this.frame.language(), word));
  private readonly boards = new Map<string, SiteBoard>();
  private readonly asked = new Set<string>();
  private readonly otherTabs = new BroadcastChannel("ft_widget");
  private choices = recall<Choices>("choices", {});
  private wanted?: Wanted;
  private worker?: Worker;
  private naming?: Promise<string>;
  private tab = "";
  private isKept = true;

  constructor(private readonly frame: Frame) {
    // Boards in other tabs say when they have saved, as those in notebooks do.
    this.otherTabs.onmessage = () => {
      const { games, statistics } = this.shown?.traits._panel_data ?? {};
      if (games || statistics) this.shown?.send("poll");
    };
  }

  get shown(): SiteBoard | undefined {
    return this.boards.get(this.wanted?.name ?? "");
  }

  async show(wanted: Wanted): Promise<void> {
    this.wanted = wanted;
    this.draw();
    // Its board may have gone on to another lesson.
    if (wanted.lesson) this.shown?.act({ do: "lesson", text: wanted.lesson });
    if (this.asked.has(wanted.name)) return;
    this.asked.add(wanted.name);
    try {
      await this.open(wanted);
    } catch (error) {
      this.loading.fail("download_failed", (error as Error).message);
    }
    this.draw();
  }

  startPython(): void {
    if (this.worker) return;
    if (!globalThis.WebAssembly) {
      this.loading.fail("old_browser");
      this.draw();
      return;
    }
    this.worker = new Worker(`worker.js${new URL(import.meta.url).search}`, { type: "module" });
    this.worker.onmessage = ({ data }) => this.receive(data);
    this.worker.onerror = ({ message }) => {
      this.receive({ failure: message ? "python" : "download", cause: message ?? "worker.js" });
    };
    // A browser may freeze the page for its Back button, in a transaction that others wait for.
    addEventListener("pagehide", () => this.worker?.terminate());
    addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
    this.loading.advance(0.01);
  }

  ask(request: Request): void {
    this.worker?.postMessage(request);
  }

  choose(choices: Choices): void {
    this.choices = { ...this.choices, ...choices };
    remember("choices", { ...recall<Choices>("choices", {}), ...choices });
    if (choices.language) this.frame.setLanguage(choices.language);
    for (const board of this.boards.values()) board.follow(choices);
    this.loading.draw();
  }

  tooEarly(kept: boolean): void {
    this.loading.tooEarly(kept);
  }

  openGuide(): void {
    this.frame.openGuide();
  }

  download(): void {
    if (this.wanted) this.ask({ pack: this.wanted.folder });
  }

  /** The address may have another language than the one that was chosen last. */
  private get settings(): Choices {
    return { ...this.choices, language: this.frame.language() };
  }

  private async open({ folder, sight, ...opening }: Wanted): Promise<void> {
    const { name, course = "" } = opening;
    this.naming ??= nameTab();
    this.tab = await this.naming;
    let first = opening.lesson ? undefined : lastSight(this.tab, name + course);
    if (typeof sight !== "string") first ??= sight;
    else if (!first) {
      first = await newcomersSight(sight, this.frame.language());
      const isGame = (path: string) => path.startsWith(`${folder}/`) && path.endsWith(".ft");
      if (!opening.lesson && (await this.frame.stored).some(isGame)) first = withNoCards(first);
      else rememberSight(this.tab, name + course, first);
    }
    const { strategy, ...settings } = this.settings;
    const board = new SiteBoard(name, { ...first, ...settings }, this, this.frame.element);
    this.boards.set(name, board);
    board.follow(this.settings);
    board.on("change:_record", () => this.otherTabs.postMessage(null));
    board.on("change:_frame", () => {
      if (!this.isKept) return;
      rememberSight(this.tab, name + course, board.traits);
      if (board.traits._frame.author) noteLatest(this.tab);
    });
    this.draw();
    // On a slow computer, Python would keep the cards from being drawn.
    await new Promise((resolve) => setTimeout(resolve, 50));
    this.startPython();
    const [site] = location.href.split(/[?#]/);
    const { language, _frame }: Traits = board.traits;
    this.ask({ open: { ...opening, site, tab: this.tab, language, deal: _frame.deal } });
  }

  private receive(news: News): void {
    if ("progress" in news) {
      this.loading.advance(news.progress);
    } else if ("traits" in news) {
      this.boards.get(news.board)?.receive(news.traits);
    } else if ("opened" in news) {
      this.loading.advance(1);
      const key = `${this.tab} ${news.opened} unanswered`;
      const board = this.boards.get(news.opened);
      board?.start(this.settings, recall(key, undefined));
      remember(key, null);
      addEventListener("pagehide", () => remember(key, board?.unanswered));
      this.draw();
    } else if ("unopened" in news) {
      this.frame.refuseLink(news.unopened, news.cause);
    } else if ("refusal" in news) {
      this.isKept = !news.refusal;
      this.frame.setRefusal(news.refusal);
    } else if ("packed" in news) {
      const href = `data:application/zip;base64,${news.archive}`;
      Object.assign(document.createElement("a"), { href, download: `${news.packed}.zip` }).click();
    } else {
      this.worker?.terminate();
      for (const board of this.boards.values()) board.isReady = false;
      this.loading.fail(`${news.failure}_failed`, news.cause);
      this.draw();
    }
  }

  private draw(): void {
    const { shown, loading, frame } = this;
    for (const board of this.boards.values()) {
      board.element.hidden = board !== shown;
      board.element.toggleAttribute("data-ready", board.isReady);
    }
    const place = shown?.element.querySelector(loading.failure ? ".ft-felt" : ".ft-bar");
    if (shown?.isReady || !(shown || loading.failure)) loading.element.remove();
    else (place ?? frame.element).append(loading.element);
    loading.draw();
    frame.changed();
  }
}
