/** The player's choices. Each is a trait of the board. */

import { fill, h } from "../elements/dom.ts";
import type { View } from "../elements/view.ts";
import { TEXTS } from "../generated/languages.ts";
import { EXPORTED_SETTINGS, LANGUAGES, type Language, SWITCHES } from "../generated/wire.ts";

const SPEEDS = [0.5, 1, 2, 4, 8];

export function settings(view: View): HTMLElement[] {
  const { state, texts } = view;
  const tick = (name: (typeof SWITCHES)[number]) => {
    const box: HTMLInputElement = h("input", {
      type: "checkbox",
      checked: () => view.get(name),
      onchange: () => {
        if (name === "auto_home") sendSafeCardsHome(view, box.checked);
        else state.set(name, box.checked);
      },
    });
    return h("label", {}, box, texts.of(name));
  };
  const language: HTMLSelectElement = h(
    "select",
    {
      value: () => view.get("language"),
      onchange: () => state.set("language", language.value as Language),
    },
    ...LANGUAGES.map((code) => h("option", { value: code, lang: code }, TEXTS[code].language.name)),
  );
  const worksHere = (name: string) => state.live || EXPORTED_SETTINGS.some((it) => it === name);
  return [
    ...SWITCHES.filter(worksHere).map(tick),
    ...(state.live ? [h("label", {}, texts.of("strategy"), strategyChoice(view))] : []),
    h("label", {}, texts.of("replay_speed"), speedChoice(view)),
    h("label", {}, texts.of("language"), language),
  ];
}

/** This setting changes what a move does, so it takes its turn among the moves. */
function sendSafeCardsHome({ state, texts }: View, on: boolean): void {
  const set = () => state.set("auto_home", on);
  const run = () => {
    set();
    state.act({ do: on ? "safe" : "sync" });
  };
  state.inputs.add({ name: texts.say("auto_home"), needs: "turn", run, instead: set });
}

export function speedChoice(view: View): HTMLElement {
  const { state, texts } = view;
  const select: HTMLSelectElement = h("select", {
    "aria-label": texts.of("replay_speed"),
    title: texts.of("replay_speed"),
    onchange: () => state.set("speed", Number(select.value)),
  });
  const options = ({ chosen }: { chosen: number }) =>
    [...new Set([...SPEEDS, chosen])]
      .sort((a, b) => a - b)
      .map((each) =>
        h("option", { value: each, selected: each === chosen }, `${texts.number(each)}×`),
      );
  return fill(
    select,
    () => ({ chosen: view.get("speed"), language: view.get("language") }),
    options,
  );
}

function strategyChoice({ state }: View): HTMLElement {
  const select: HTMLSelectElement = h("select", {
    onchange: () => state.send({ do: "strategy", index: select.selectedIndex }),
  });
  return fill(
    select,
    () => ({ names: state.frame.strategies, chosen: state.frame.strategy }),
    ({ names, chosen }) => names.map((name, i) => h("option", { selected: i === chosen }, name)),
  );
}
