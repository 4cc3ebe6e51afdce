/** The row of controls above the table. */

import { button, menu, openPanel } from "../elements/buttons.ts";
import { fill, h } from "../elements/dom.ts";
import type { View } from "../elements/view.ts";
import type { Intent } from "../generated/wire.ts";
import { panelButtons } from "../panels/index.ts";
import { askForHint } from "./messages.ts";

export function toolbar(view: View): HTMLElement {
  const { state } = view;
  const act = (intent: Intent) => () => state.act(intent);
  const inLesson = () => Boolean(state.frame.lesson);
  // Greyed but not dead, since there may be more to undo by the time that Python gets to it.
  const behind = { "aria-disabled": () => state.step === 0 };
  const ahead = { "aria-disabled": () => state.step === state.length };
  return h(
    "div.ft-toolbar",
    { hidden: !state.live },
    h("div.ft-group", { hidden: inLesson }, newGameMenu(view), dealField(view)),
    h(
      "div.ft-group",
      {},
      button(view, "restart", () => state.replay.seek(0), { icon: "restart", ...behind }),
      button(view, "undo", act({ do: "undo" }), { icon: "undo", worded: true, ...behind }),
      button(view, "redo", act({ do: "redo" }), { icon: "redo", ...ahead }),
    ),
    h(
      "div.ft-group",
      {},
      button(view, "hint", () => askForHint(view), { icon: "hint", worded: true }),
      h("div.ft-group", { hidden: inLesson }, strategyChoice(view), coachMenu(view)),
    ),
    panelButtons(view),
  );
}

function newGameMenu(view: View): HTMLElement {
  const { state } = view;
  const kinds = ["random", "easy", "medium", "hard", "daily"] as const;
  return menu(
    view,
    "new_game",
    {},
    ...kinds.map((kind) => button(view, kind, () => state.act({ do: "new", kind }))),
    button(view, "previous", () => state.act({ do: "new", kind: "previous" }), {
      hidden: () => !state.frame.hasPrevious,
    }),
  );
}

function dealField(view: View): HTMLElement {
  const { state, texts } = view;
  const field: HTMLInputElement = h("input", {
    type: "text",
    inputmode: "numeric",
    enterkeyhint: "go",
    autocomplete: "off",
    title: texts.of("deal_help"),
    placeholder: "–",
    value: () => state.frame.deal,
    style: () => `width:${Math.max(8, state.frame.deal.length + 2)}ch`,
    onfocus: () => field.select(),
    onblur: () => {
      field.value = state.frame.deal;
    },
    onkeydown: ({ key }: KeyboardEvent) => {
      if (key === "Enter" && field.value.trim()) state.act({ do: "deal", text: field.value });
    },
  });
  return h("label.ft-deal", {}, h("span", {}, texts.of("deal")), field);
}

function strategyChoice(view: View): HTMLElement {
  const { state, texts } = view;
  const select: HTMLSelectElement = h("select", {
    "aria-label": texts.of("strategy"),
    title: texts.of("strategy"),
    onchange: () => state.send({ do: "strategy", index: select.selectedIndex }),
  });
  return fill(
    select,
    () => ({ names: state.frame.strategies ?? [], chosen: state.frame.strategy }),
    ({ names, chosen }) => names.map((name, i) => h("option", { selected: i === chosen }, name)),
  );
}

function coachMenu(view: View): HTMLElement {
  const { state, texts } = view;
  const solver = (show: boolean) => {
    const item = button(view, show ? "show_me" : "can_win", () => state.act({ do: "solve", show }));
    item.append(h("small", {}, texts.of(show ? "peeks_and_plays" : "peeks")));
    return item;
  };
  return menu(
    view,
    "coach",
    {},
    button(view, "play_on", () => state.replay.letStrategyPlay()),
    solver(false),
    solver(true),
    button(view, "review_game", () => openReview(view)),
  );
}

export function openReview(view: View): void {
  view.state.act({ do: "review" });
  openPanel(view, "review");
}
