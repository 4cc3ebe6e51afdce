/** The line under the table: what the board has to say, with the buttons that go with it. */

import { button } from "../elements/buttons.ts";
import { h, watch } from "../elements/dom.ts";
import { prose } from "../elements/prose.ts";
import type { View } from "../elements/view.ts";
import type { Intent, LessonData } from "../generated/wire.ts";
import { type Key, label } from "../model/texts.ts";

export function messageBar(view: View): HTMLElement {
  const { state, texts } = view;
  const now = () => message(view);
  const lastMove = () => (state.step && !now().text ? texts.move(state.scene.node, label) : "");
  const bar = h(
    "div.ft-bar",
    { "data-tone": () => now().tone },
    h(
      "div.ft-message",
      { role: "status", tabindex: 0 },
      h("span.ft-by", { hidden: () => !now().by }, () => now().by ?? ""),
      " ",
      prose(h("span"), () => now().text),
      prose(h("span", { "aria-hidden": true }), lastMove), // a screen reader gets it in words
    ),
    h("div.ft-group", {}, ...adviceButtons(view), ...lessonButtons(view)),
  );
  // The same refusal twice leaves the text as it was, so say it again by other means.
  let last = "";
  const repeat = () => {
    const text = state.frame.message?.text ?? "";
    if (text && text === last) view.announce(text);
    last = text;
  };
  watch(bar, () => state.frame.message?.number, repeat);
  return h("div.ft-bar-room", {}, bar);
}

/** The reason may come below the window's edge, so the page scrolls to it. */
export function askForHint(view: View): void {
  view.state.act({ do: "hint" });
  view.parent.querySelector(".ft-bar-room")?.scrollIntoView({ block: "nearest" });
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
  const { title } = state.history.game;
  if (title && state.live) return { text: title, tone: "info" };
  return { text: texts.say(state.live ? "welcome" : "press_play"), tone: "quiet" };
}

function adviceButtons(view: View): HTMLElement[] {
  const { state, texts } = view;
  // Beside a refusal, "Play it" would seem to offer the refused move.
  const plan = () => (message(view).tone === "hint" ? state.frame.plan : null);
  const playsOn = () => state.replay.mode === "strategy";
  return [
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
  ];
}

function lessonButtons(view: View): HTMLElement[] {
  const { state } = view;
  const offer = (key: Key & Intent["do"], when: (lesson: LessonData) => boolean) =>
    button(view, key, () => state.act({ do: key } as Intent), {
      primary: key === "next",
      hidden: () => !state.frame.lesson || !when(state.frame.lesson),
    });
  return [
    offer("again", ({ state }) => state === "failed" || state === "shown"),
    offer("solution", ({ state, hinted }) => state === "failed" || (state === "trying" && hinted)),
    offer("next", ({ state, hasNext }) => hasNext && (state === "solved" || state === "shown")),
  ];
}
