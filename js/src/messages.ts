/** What the board says: the line under the table, warnings, endings, and a lesson's goal. */

import { button, prose } from "./controls.ts";
import { h, watch } from "./dom.ts";
import { copyRecord } from "./panels/record.ts";
import { openReview } from "./toolbar.ts";
import type { View } from "./view.ts";

export function messageBar(view: View): HTMLElement {
  const { state, texts } = view;
  const plan = () => (state.cursor ? null : state.frame.plan);
  const playsOn = () => state.replay.mode === "strategy";
  const lesson = () => state.frame.lesson;
  const bar = h(
    "div.ft-bar",
    { "data-tone": () => message(view).tone },
    h(
      "div.ft-message",
      { role: "status", tabindex: 0 },
      h("span.ft-by", { hidden: () => !message(view).by }, () => `${message(view).by ?? ""}`),
      prose(h("span"), () => message(view).text),
    ),
    button(view, "play_plan", () => state.act({ do: "follow", line: plan()?.line ?? "" }), {
      primary: true,
      hidden: () => !plan() || playsOn(),
    }),
    button(view, "keep_playing", () => state.replay.letStrategyPlay(), {
      title: texts.of("play_on"),
      hidden: () => !plan()?.by || playsOn(),
    }),
    button(view, "stop", () => state.act({ do: "stop" }), {
      hidden: () => !playsOn() && !state.frame.thinking,
    }),
    button(view, "finish", () => state.act({ do: "finish" }), {
      primary: true,
      hidden: () => !state.live || !state.frame.canFinish || Boolean(state.cursor ?? plan()),
    }),
    button(view, "solution", () => state.act({ do: "solution" }), {
      hidden: () =>
        !(lesson()?.state === "failed" || (lesson()?.state === "trying" && lesson()?.hinted)),
    }),
    button(view, "again", () => state.act({ do: "again" }), {
      hidden: () => !["failed", "shown"].includes(lesson()?.state ?? ""),
    }),
    button(view, "next", () => state.act({ do: "next" }), {
      primary: true,
      hidden: () => !lesson()?.hasNext || !["solved", "shown"].includes(lesson()?.state ?? ""),
    }),
  );
  // The same refusal twice leaves the text as it was, so say it again by other means.
  let last = "";
  watch(
    bar,
    () => state.frame.message?.number,
    () => {
      const text = state.frame.message?.text ?? "";
      if (text && text === last) view.announce(text);
      last = text;
    },
  );
  return bar;
}

function message({ state, texts, note }: View): { text: string; tone: string; by?: string } {
  const { message, thinking, plan, lesson } = state.frame;
  const { comment } = state.scene.node;
  if (note) return { text: note, tone: "info" };
  if (!state.cursor) {
    if (message) return message;
    if (thinking) return { text: thinking, tone: "thinking" };
    if (plan) return { text: plan.reason, tone: "hint", by: plan.by };
    if (lesson && lesson.state !== "shown") return { text: lesson.text, tone: lesson.state };
  }
  if (comment) return { text: comment, tone: "comment" };
  if (state.status !== "playing") return { text: texts.say(state.status), tone: state.status };
  if (state.step || state.cursor) return { text: "", tone: "quiet" };
  return { text: texts.say(state.live ? "welcome" : "press_play"), tone: "quiet" };
}

/** Trouble with the kernel or the autosave folder. It lies over the table, so nothing shifts. */
export function warnings(view: View): HTMLElement {
  const { state, texts } = view;
  const { link } = state;
  return h(
    "div.ft-warnings",
    { role: "alert" },
    h(
      "div.ft-warning",
      { hidden: () => !link.trouble, "data-trouble": () => link.trouble },
      h("p", {}, () => (link.trouble ? texts.say(link.trouble) : "")),
      button(view, "copy", () => copyRecord(view), { hidden: () => link.trouble === "waiting" }),
    ),
    h(
      "div.ft-warning",
      { hidden: () => !state.frame.notices.length },
      h("p", {}, () => state.frame.notices.join(" ")),
      button(view, "close", () => state.send({ do: "dismiss" }), { icon: "close" }),
    ),
  );
}

export function ending(view: View): HTMLElement {
  const { state, texts } = view;
  let closedAt = -1;
  const over = () => state.status !== "playing" && !state.frame.lesson;
  const close = () => {
    closedAt = state.frame.revision;
    view.draw();
  };
  return h(
    "div.ft-ending",
    {
      hidden: () => !over() || closedAt === state.frame.revision,
      "data-ending": () => state.status,
    },
    h("div.ft-confetti", { "aria-hidden": true }, ...[..."♠♥♣♦♠♥♣♦♠♥♣♦"].map(confetti)),
    h("strong", {}, () => (state.status === "playing" ? "" : texts.say(`${state.status}_title`))),
    h(
      "div.ft-group",
      { hidden: !state.live },
      button(view, "review", () => openReview(view), { primary: true }),
      button(view, "new_game", () => state.act({ do: "new", kind: "random" })),
    ),
    button(view, "close", close, { icon: "close" }),
  );
}

function confetti(sign: string, index: number): HTMLElement {
  return h("i", { style: `--turn:${index / 12}turn` }, sign);
}

export function lessonHeader({ state, texts }: View): HTMLElement {
  const lesson = () => state.frame.lesson;
  return h(
    "div.ft-lesson",
    { hidden: () => !lesson(), "data-state": () => lesson()?.state },
    h(
      "div",
      {},
      h("strong", {}, () => lesson()?.title ?? ""),
      prose(h("span.ft-goal"), () => `${texts.say("goal")}: ${lesson()?.goal}`),
    ),
    prose(h("p"), () => lesson()?.prompt ?? ""),
  );
}
