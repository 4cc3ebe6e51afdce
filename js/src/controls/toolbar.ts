/** The row of controls above the table. What a narrow board has no room for is in its menu. */

import { button, menu } from "../elements/buttons.ts";
import { h } from "../elements/dom.ts";
import { isFullScreen } from "../elements/sight.ts";
import type { View } from "../elements/view.ts";
import type { Command } from "../generated/wire.ts";
import { panelButton, panelItem } from "../panels/index.ts";
import { openReview } from "../panels/review.ts";
import { dealField, newGameMenu } from "./dealing.ts";
import { consult } from "./messages.ts";

export function toolbar(view: View): HTMLElement {
  const { state, pen } = view;
  const { label } = state.options;
  const doors = state.live ? (["moves", "games", "rules"] as const) : (["moves", "rules"] as const);
  return h(
    "div.ft-toolbar",
    {},
    ...(state.live ? playersControls(view) : [h("p.ft-label", { title: label }, label ?? "")]),
    h(
      "div.ft-group.ft-doors",
      {},
      ...doors.map((name) => panelButton(view, name)),
      button(view, "pen", () => pen.take(!pen.taken), {
        icon: "pen",
        "aria-pressed": () => pen.taken,
      }),
      panelButton(view, "settings", "settings"),
      ...fullScreen(view, true),
    ),
    menu(
      view,
      "menu",
      {},
      state.live ? h("div.ft-narrow", {}, ...turnBack(view, false)) : null,
      state.live ? h("div.ft-narrow", {}, ...coachItems(view)) : null,
      h(
        "div",
        {},
        ...doors.map((name) => panelItem(view, name)),
        button(view, "pen", () => pen.take(!pen.taken), { "aria-pressed": () => pen.taken }),
        panelItem(view, "settings"),
        ...fullScreen(view, false),
      ),
    ),
  );
}

function playersControls(view: View): HTMLElement[] {
  const { state } = view;
  const [restart, redo] = turnBack(view, true);
  const undo = button(view, "undo", act(view, { do: "undo" }), {
    icon: "undo",
    worded: true,
    repeats: true,
    // Greyed but not dead, since there may be more to undo by the time that Python gets to it.
    "aria-disabled": () => state.step === 0 && !state.isKeptWaiting,
  });
  return [
    h("div.ft-group", { hidden: inLesson(view) }, newGameMenu(view), dealField(view)),
    h("div.ft-group", { hidden: () => !state.frame.course }, panelButton(view, "lessons")),
    h("div.ft-group", {}, restart, undo, redo),
    h(
      "div.ft-group",
      {},
      button(view, "hint", () => consult(view, { do: "hint" }), { icon: "hint", worded: true }),
      menu(view, "coach", {}, ...coachItems(view)),
    ),
  ];
}

function turnBack(view: View, icons: boolean): HTMLElement[] {
  const { state } = view;
  return [
    button(view, "restart", () => state.replay.seek(0), {
      icon: icons ? "restart" : undefined,
      "aria-disabled": () => state.step === 0,
    }),
    button(view, "redo", act(view, { do: "redo" }), {
      icon: icons ? "redo" : undefined,
      repeats: icons,
      "aria-disabled": () => state.step === state.length && !state.isKeptWaiting,
    }),
  ];
}

function coachItems(view: View): HTMLElement[] {
  const { state } = view;
  const asking = (command: Command) => () => consult(view, command);
  const advice = [
    button(view, "nudge", asking({ do: "nudge" }), { aside: "nudge_help" }),
    button(view, "ask", asking({ do: "ask" }), { aside: "ask_help" }),
    panelItem(view, "analysis", "analysis_help"),
    button(view, "review_game", () => openReview(view), { aside: "review_aside" }),
    button(view, "play_on", () => state.replay.letStrategyPlay(), { aside: "counts_apart" }),
    button(view, "can_win", asking({ do: "solve", show: false }), { aside: "peeks" }),
    button(view, "show_me", asking({ do: "solve", show: true }), { aside: "peeks_and_plays" }),
  ];
  return [
    button(view, "practice", act(view, { do: "practice", text: "" }), { aside: "practice_help" }),
    panelItem(view, "guide", "guide_help"),
    panelItem(view, "tracker", "tracker_help"),
    h("div", { hidden: inLesson(view) }, ...advice),
  ];
}

/** A host may forbid it, as a frame without the permission does. */
export function toggleFullScreen(view: View): void {
  if (isFullScreen(view.root)) document.exitFullscreen();
  else view.root.requestFullscreen().catch(() => view.tell(view.texts.say("no_full_screen")));
}

function fullScreen(view: View, icons: boolean): HTMLElement[] {
  const full = () => isFullScreen(view.root);
  const toggle = () => toggleFullScreen(view);
  return [
    button(view, "full_screen", toggle, {
      icon: icons ? "expand" : undefined,
      hidden: () => !document.fullscreenEnabled || full(),
    }),
    button(view, "leave_full_screen", toggle, {
      icon: icons ? "shrink" : undefined,
      hidden: () => !full(),
    }),
  ];
}

function act({ state }: View, command: Command): () => void {
  return () => state.act(command);
}

export function inLesson({ state }: View): () => boolean {
  return () => Boolean(state.frame.lesson?.title);
}
