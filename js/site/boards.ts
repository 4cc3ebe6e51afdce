/** The first page's boards, and the worker whose Python they share. */

import type { Command, Language } from "../src/generated/wire.ts";
import type { Traits } from "../src/model/link.ts";
import { LastSight, newcomersSight, withNoCards } from "./first-sight.ts";
import { Loading } from "./loading.ts";
import { type Choices, nameTab, noteLatest, recall, remember } from "./memory.ts";
import type { News, Opening, Request } from "./python/messages.ts";
import { type Page, SiteBoard } from "./site-board.ts";
import type { Refusal, Store } from "./storage/store.ts";
import { say } from "./words.ts";

/** Which board to show. */
export interface Wanted extends Pick<Opening, "name" | "folder" | "course" | "lesson" | "link"> {
  /** What a newcomer sees on it, or the file that has that. */
  sight: string | Traits;
  /** Then everyone is a newcomer to it. */
  isNew?: boolean;
}

/** What the boards need of the page around them. */
interface Frame {
  readonly element: HTMLElement;
  readonly store: Store;
  /** The paths of the visitor's files. */
  readonly stored: Promise<string[]>;
  language(): Language;
  setLanguage(language: Language): void;
  setRefusal(refusal: Refusal): void;
  go(hash: string): void;
  changed(): void;
  refuseLink(name: string, cause: string): void;
}

export class Boards implements Page {
  private readonly loading = new Loading((word) => say(this.frame.language(), word));
  private readonly boards = new Map<string, SiteBoard>();
  private readonly openings = new Map<string, Promise<void>>();
  /** The folders that this page has opened a board on. */
  private readonly used = new Set<string>();
  private readonly otherTabs = new BroadcastChannel("ft_widget");
  private choices = recall<Choices>("choices", {});
  private wanted?: Wanted;
  private worker?: Worker;
  private naming?: Promise<string>;
  private tab = "";
  private isKept = true;

  constructor(private readonly frame: Frame) {
    // Boards in other tabs say when they have saved, as those in notebooks do.
    this.otherTabs.onmessage = () => this.followOthers();
    document.addEventListener("visibilitychange", () => this.followOthers());
  }

  get shown(): SiteBoard | undefined {
    return this.boards.get(this.wanted?.name ?? "");
  }

  show(wanted: Wanted): void {
    const { name, lesson } = wanted;
    this.wanted = wanted;
    this.draw();
    this.shown?.focus();
    this.followOthers();
    if (this.openings.has(name)) {
      if (lesson) this.act({ do: "lesson", text: lesson });
      return;
    }
    const opening = this.open(wanted).catch((error) => {
      this.loading.fail("download_failed", error.message);
      this.draw();
    });
    this.openings.set(name, opening);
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
    this.frame.go("#guide");
  }

  toOwnBoard(command: Command): void {
    this.frame.go("#play");
    this.act(command);
  }

  download(): void {
    this.ask({ pack: true });
  }

  /** The address may have another language than the one that was chosen last. */
  private get settings(): Choices {
    return { ...this.choices, language: this.frame.language() };
  }

  private async open({ sight, isNew, ...opening }: Wanted): Promise<void> {
    const { name, folder, course = "", lesson } = opening;
    this.naming ??= nameTab();
    this.tab = await this.naming;
    const last = new LastSight(this.tab, `${name} ${course}`);
    const isUsed =
      this.used.has(folder) || (await this.frame.stored).some((it) => it.startsWith(`${folder}/`));
    this.used.add(folder);
    const comesBack = !isNew && !lesson;
    const command = comesBack ? last.command : undefined;
    const known = comesBack ? await last.recall(this.frame.store, isUsed) : undefined;
    let first =
      known ??
      (typeof sight === "string" ? await newcomersSight(sight, this.frame.language()) : sight);
    if (command || (isUsed && !known && !isNew)) first = withNoCards(first);
    else if (name === "play") last.remember(first); // or a reload would show another deal
    const { strategy, ...settings } = this.settings;
    const board = new SiteBoard(name, { ...first, ...settings }, this, this.frame.element);
    this.boards.set(name, board);
    board.follow(this.settings);
    let answered = "{}";
    board.on("change:_frame", () => {
      if (!this.isKept) return;
      last.remember(board.traits);
      if (board.traits._frame.author) noteLatest(this.tab);
      const before = answered;
      answered = JSON.stringify(board.traits._frame.answered);
      if (answered !== before) this.otherTabs.postMessage(null);
    });
    this.draw();
    if (board === this.shown) board.focus();
    // On a slow computer, Python would keep the cards from being drawn.
    await new Promise((resolve) => setTimeout(resolve, 50));
    this.startPython();
    const [site] = location.href.split(/[?#]/);
    const { language, _frame } = board.traits;
    const seen = known?.record && { record: known.record, step: known._frame.step };
    const { tab } = this;
    this.ask({ open: { ...opening, site, tab, language, deal: _frame.deal, seen, command } });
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
      const href = `data:application/zip;base64,${news.packed}`;
      Object.assign(document.createElement("a"), { href, download: "my-work.zip" }).click();
    } else {
      this.worker?.terminate();
      for (const board of this.boards.values()) board.isReady = false;
      this.loading.fail(`${news.failure}_failed`, news.cause);
      this.draw();
    }
  }

  /** On the board that is wanted, as soon as it is drawn. */
  private async act(command: Command): Promise<void> {
    const name = this.wanted?.name ?? "";
    await this.openings.get(name);
    this.boards.get(name)?.act(command);
  }

  private followOthers(): void {
    if (this.shown?.isReady && !document.hidden) this.ask({ follow: this.shown.name });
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
