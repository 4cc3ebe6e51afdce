/** The note that lies on the table until Python is there, or says why it is not. */

import { h, refresh } from "../src/elements/dom.ts";
import type { Word } from "./words.ts";

const PATIENCE = 60_000; // milliseconds with no progress

export class Loading {
  readonly element: HTMLElement;
  failure: Word | null = null;
  private cause = "";
  private progress = 0;
  private remark: Word = "starting";
  private timer = 0;

  constructor(say: (word: Word) => string) {
    const isOver = () => this.failure !== null;
    this.element = h(
      "div.loading",
      {},
      h("p", { role: "status" }, () => say(this.failure ?? this.remark)),
      h("progress", {
        "aria-label": () => say("python"),
        value: () => this.progress,
        hidden: isOver,
      }),
      h("p.cause", { hidden: () => !this.cause }, () => this.cause),
      h(
        "button",
        {
          type: "button",
          hidden: () => !isOver() && this.remark !== "slow",
          onclick: () => location.reload(),
        },
        () => say("try_again"),
      ),
    );
  }

  draw(): void {
    refresh(this.element);
  }

  advance(progress: number): void {
    if (progress <= this.progress) return;
    this.progress = progress;
    clearTimeout(this.timer);
    if (progress < 1) this.timer = setTimeout(() => this.tell("slow"), PATIENCE);
    this.tell(this.remark === "slow" || progress === 1 ? "starting" : this.remark);
  }

  tooEarly(kept: boolean): void {
    if (kept) this.tell("choice_kept");
    this.element.animate({ outlineColor: ["#ffd24a", "transparent"] }, 900);
  }

  /** The first failure is the cause of any others. */
  fail(failure: Word, cause = ""): void {
    if (!this.failure) [this.failure, this.cause] = [failure, cause];
    this.draw();
  }

  private tell(remark: Word): void {
    this.remark = remark;
    this.draw();
  }
}
