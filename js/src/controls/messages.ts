/** The line under the table: what the board has to say, with the buttons that go with it. */

import { button, menu } from "../elements/buttons.ts";
import { h, watch } from "../elements/dom.ts";
import { prose } from "../elements/prose.ts";
import type { View } from "../elements/view.ts";
import type { Command, LessonData } from "../generated/wire.ts";
import { actionOf, gesturesOf, nextVariation } from "../model/history.ts";
import { marksShown } from "../model/marks.ts";
import type { Key } from "../model/texts.ts";
import { guideLink } from "../panels/guide.ts";
import { openReview } from "../panels/review.ts";

export function messageBar(view: View): HTMLElement {
  const { state, texts } = view;
  const now = () => message(view);
  const whose = () =>
    now().by ?? (state.inVariation ? texts.say("variation") : state.frame.side?.title);
  const lastMove = () => {
    const move = state.step && !now().text && gesturesOf(actionOf(state.scene.node)).at(-1);
    return move ? texts.move(move, (card) => texts.card(card)) : "";
  };
  const buttons = state.live
    ? [adviceButtons, tutorButtons, lossButtons, lessonButtons, sideButtons, penButtons]
    : [variationButtons, penButtons];
  const bar = h(
    "div.ft-bar",
    { "data-tone": () => now().tone, "data-changed": () => Boolean(state.frame.plan?.isChanged) },
    h(
      "div.ft-message.ft-scrolls",
      { role: "status", tabindex: 0 },
      h("span.ft-by", { hidden: () => !whose() }, () => whose() ?? ""),
      " ",
      guideLink(view, () => now().principle),
      prose(h("span"), () => now().text),
      prose(h("span", { "aria-hidden": true }), lastMove), // a screen reader gets it in words
    ),
    h("div.ft-group.ft-scrolls", {}, ...buttons.flatMap((make) => make(view))),
  );
  // The same words twice leave the page as it was, so say them again by other means.
  let last = "";
  const repeat = () => {
    const text = state.refusal?.text() ?? state.frame.message?.text ?? "";
    if (text && text === last) view.announce(text);
    last = text;
  };
  watch(bar, () => state.refusal ?? state.frame.message?.number, repeat);
  // The way on from these is in the bar, which the window may have cut off.
  const turn = () => {
    const { side, question, status } = state.frame;
    return view.pen.taken || side?.title || question || ["lost", "stuck"].includes(status);
  };
  const show = (now: unknown) => {
    if (now && view.root.matches(":focus-within")) requestAnimationFrame(() => showMessages(view));
  };
  watch(bar, turn, show);
  watch(bar, () => view.unplaced, show);
  // A solution's reason comes after its moves.
  watch(bar, () => state.frame.lesson?.state === "shown" && state.frame.plan?.reason, show);
  return bar;
}

/** The answer may come below the window's edge, so the page scrolls to it. */
export function consult(view: View, command: Command): void {
  view.state.act(command);
  showMessages(view);
}

function showMessages({ root }: View): void {
  root.querySelector(".ft-bar")?.scrollIntoView({ block: "nearest" });
}

function message({ state, texts, note, pen, unplaced }: View): {
  text: string;
  tone: string;
  by?: string;
  principle?: string | null;
} {
  const { message, thinking, question, plan, lesson, side, assisted } = state.frame;
  const { refusal, status } = state;
  const { comment } = state.scene.node;
  if (refusal && refusal === unplaced) return { text: refusal.text(), tone: "refusal" };
  if (note) return { text: note, tone: "info" };
  if (pen.taken) return { text: comment || texts.say("pen_help"), tone: "comment" };
  if (!state.cursor) {
    if (message) return message;
    if (thinking) return { text: thinking, tone: "thinking" };
    if (question) {
      const principle = state.frame.questionPrinciple;
      return { text: question, tone: "question", by: texts.say("coach"), principle };
    }
    if (plan) return { ...plan, text: plan.reason, tone: "hint", by: plan.by || undefined };
    if (lesson?.text) return { ...lesson, tone: lesson.state };
  }
  if (comment) return { text: comment, tone: "comment" };
  if (side) {
    const end = status === "playing" ? "" : texts.say(status === "won" ? "wins" : "loses");
    return { text: `${side.text} ${end}`, tone: "info" };
  }
  if (status === "won") {
    return { text: texts.say(assisted ? "assisted" : state.live ? "won" : "wins"), tone: status };
  }
  if (status !== "playing") return { text: texts.say(status), tone: "lost" };
  if (state.step || state.cursor || !(state.live || state.length))
    return { text: "", tone: "quiet" };
  const { title } = state.history.game;
  if (title && state.live) return { text: title, tone: "info" };
  return { text: texts.say(state.live ? "welcome" : "press_play"), tone: "quiet" };
}

function adviceButtons(view: View): HTMLElement[] {
  const { state } = view;
  // Beside a refusal, "Play it" would seem to offer the refused move.
  const plan = () => (message(view).tone === "hint" && !state.refusal ? state.frame.plan : null);
  const playsOn = () => state.replay.mode === "strategy";
  const follow = (key: Key, line: () => string | false | undefined) =>
    button(view, key, () => state.act({ do: "follow", line: line() || "" }), {
      primary: key !== "play_all",
      hidden: () => !line() || playsOn(),
    });
  return [
    button(view, "more", () => state.act({ do: "nudge" }), {
      primary: true,
      repeats: true,
      hidden: () => plan()?.line !== "",
    }),
    follow("play_plan", () => !plan()?.part && plan()?.line),
    follow("play_part", () => plan()?.part),
    follow("play_all", () => plan()?.part && plan()?.line),
    button(view, "stop", () => state.act({ do: "stop" }), {
      hidden: () => !playsOn() && !state.frame.thinking,
    }),
    button(view, "finish", () => state.act({ do: "finish" }), {
      primary: true,
      hidden: () => !state.frame.canFinish || Boolean(state.cursor),
    }),
  ];
}

function tutorButtons(view: View): HTMLElement[] {
  const { state } = view;
  const hidden = () => message(view).tone !== "question";
  return [
    button(view, "think_again", () => state.act({ do: "think again" }), { hidden, primary: true }),
    button(view, "see_why", () => state.act({ do: "see why" }), { hidden }),
    button(view, "never_mind", () => state.act({ do: "never mind" }), { hidden }),
  ];
}

function lossButtons(view: View): HTMLElement[] {
  const { state } = view;
  const isOwn = () => {
    const { side, lesson, question } = state.frame;
    return !(side || lesson || question);
  };
  const hidden = () => !isOwn() || !["lost", "stuck"].includes(state.status);
  return [
    button(view, "go_back", () => consult(view, { do: "go back" }), {
      hidden: () => (hidden() && !(isOwn() && state.frame.loss)) || !state.settled || !state.step,
    }),
    button(view, "undo", () => state.act({ do: "undo" }), { hidden }),
    button(view, "review", () => openReview(view), { hidden }),
    button(view, "new_game", () => state.act({ do: "new", kind: "same" }), {
      hidden,
      primary: true,
    }),
  ];
}

function sideButtons(view: View): HTMLElement[] {
  const { state } = view;
  const side = () => state.frame.side;
  const back = (key: Key, isBesideExercise: boolean) =>
    button(view, key, () => state.act({ do: "back" }), {
      primary: () => !state.frame.lesson?.hasNext,
      hidden: () => side()?.isBesideExercise !== isBesideExercise,
    });
  return [
    menu(
      view,
      "keep",
      { hidden: () => !side()?.canKeep, onclick: () => state.replay.stop() },
      h("small", { hidden: () => !side()?.helped }, view.texts.of("keeping_is_help")),
      button(view, "keep_own", () => state.act({ do: "keep" }), { aside: "keep_own_help" }),
      button(view, "keep_variation", () => state.act({ do: "keep variation" }), {
        aside: "keep_variation_help",
        hidden: () => side()?.wouldAdd !== "variation",
      }),
      button(view, "keep_comment", () => state.act({ do: "keep variation" }), {
        aside: "keep_comment_help",
        hidden: () => side()?.wouldAdd !== "comment",
      }),
    ),
    back("my_game", false),
    back("to_exercise", true),
  ];
}

function variationButtons(view: View): HTMLElement[] {
  const { state } = view;
  const next = () => nextVariation(state.scene.node);
  return [
    button(view, "see_variation", () => state.visit(next() ?? state.scene.node), {
      hidden: () => !next() || view.pen.taken,
    }),
    button(view, "main_line", () => state.leaveVariation(), {
      primary: true,
      hidden: () => !state.inVariation,
    }),
  ];
}

function lessonButtons(view: View): HTMLElement[] {
  const { state } = view;
  const is = (...states: LessonData["state"][]) => states.some((it) => it === lesson()?.state);
  const lesson = () => state.frame.lesson;
  const isDone = () => is("solved", "shown") || lesson()?.isSolved;
  const offer = (key: Key, when: () => unknown, primary?: () => boolean) =>
    button(view, key, () => state.act({ do: key === "skip" ? "next" : key } as Command), {
      primary,
      hidden: () => !when(),
    });
  return [
    offer("again", () => is("failed", "shown")),
    offer("solution", () => lesson()?.hasSolution),
    offer("skip", () => lesson()?.hasNext && !isDone()),
    offer(
      "next",
      () => lesson()?.hasNext && isDone(),
      () => is("solved"),
    ),
    offer("another", () => is("over")),
  ];
}

function penButtons(view: View): HTMLElement[] {
  const { state, pen } = view;
  const hidden = () => !pen.taken;
  return [
    button(view, "unwipe", () => pen.restore(), { hidden: () => hidden() || !pen.canRestore }),
    button(view, "wipe", () => pen.wipe(), {
      hidden: () => hidden() || pen.canRestore,
      enabled: () => marksShown(state).length > 0,
    }),
    button(view, "pen_down", () => pen.take(false), { hidden, primary: true }),
  ];
}
