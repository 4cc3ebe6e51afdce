/** The ways to another game: the New game menu, and the field for a deal's number. */

import { button, menu } from "../elements/buttons.ts";
import { focused, h } from "../elements/dom.ts";
import type { View } from "../elements/view.ts";
import { COACH_WINS, type DealKind } from "../generated/wire.ts";

const GAMES = Object.keys(COACH_WINS) as (keyof typeof COACH_WINS)[];

export function newGameMenu(view: View): HTMLElement {
  const { state, texts } = view;
  const deals = (kind: DealKind) => () => state.act({ do: "new", kind });
  const level = (kind: "easy" | "medium" | "hard") =>
    button(view, kind, deals(kind), { hidden: () => !namedGame(view) });
  const games = GAMES.map((name) => {
    const wins = () => texts.say("coach_wins", { share: texts.percent(COACH_WINS[name]) });
    const item = button(view, name, () => state.act({ do: "rules", text: name }), {
      "aria-current": () => namedGame(view) === name,
    });
    item.append(h("small", {}, () => `${texts.say(`about_${name}`)} ${wins()}`));
    return item;
  });
  const daily = button(view, "daily", deals("daily"));
  daily.append(h("small", { hidden: () => isUsual(view) }, texts.of(GAMES[0])));
  return menu(
    view,
    "new_game",
    {},
    button(view, "random", deals("random")),
    ...(["easy", "medium", "hard"] as const).map(level),
    daily,
    h("div.ft-narrow", {}, dealField(view)),
    h("div.ft-choice", { role: "group", "aria-label": texts.of("which_game") }, ...games),
  );
}

export function dealField(view: View): HTMLElement {
  const { state, texts } = view;
  const field: HTMLInputElement = h("input", {
    type: "text",
    enterkeyhint: "go",
    autocomplete: "off",
    "data-field": "deal",
    "aria-label": () => (isUsual(view) ? null : `${texts.say(name())}, ${texts.say("deal")}`),
    title: texts.of("deal_help"),
    placeholder: "–",
    value: () => state.frame.deal,
    style: () => `width:${Math.max(8, state.frame.deal.length + 2)}ch`,
    onfocus: () => field.select(),
    // In Safari the click that gives the focus would go on to place the caret.
    onmousedown: (event: MouseEvent) => {
      if (focused(field) === field) return;
      event.preventDefault();
      field.focus();
    },
    onblur: () => {
      field.value = state.frame.deal;
    },
    onkeydown: (event: KeyboardEvent) => {
      if (event.key !== "Enter" || event.shiftKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault(); // or it would go on to press the pile that gets the focus
      if (field.value.trim()) state.act({ do: "deal", text: field.value });
      view.focusTable();
    },
  });
  const name = () => (isUsual(view) ? "deal" : (namedGame(view) ?? "house"));
  return h(
    "label.ft-deal",
    {},
    h("span", {}, () => texts.say(name())),
    field,
  );
}

export function isUsual(view: View): boolean {
  return namedGame(view) === GAMES[0];
}

function namedGame({ state }: View): (typeof GAMES)[number] | undefined {
  return GAMES.find((name) => name === state.frame.rules.name);
}
