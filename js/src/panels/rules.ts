/** The rules, and how to play with a pointer or with keys. */

import { h } from "../elements/dom.ts";
import { prose } from "../elements/prose.ts";
import type { View } from "../elements/view.ts";
import type { Key, Texts } from "../model/texts.ts";

type Keys = string | ((columns: number, texts: Texts) => string);

const KEYS: [Keys, Key][] = [
  [(columns) => `1 … ${columns < 10 ? columns : "9, 0"}, W`, "key_pile"],
  [(columns) => ["J", "Q", "K"].filter((_, index) => columns > 10 + index).join(", "), "key_high"],
  ["← →", "key_tour"],
  ["↑ ↓", "key_read"],
  ["Enter", "key_use"],
  ["D", "key_draw"],
  ["F", "key_home"],
  ["Z, Y", "key_undo"],
  ["H, P", "key_hint"],
  ["N", "key_nudge"],
  ["A", "key_ask"],
  ["R", "key_pile_aloud"],
  [", .", "key_step"],
  ["M", "key_pen"],
  ["Esc", "key_leave"],
];
const PRESENTING: [Keys, Key][] = [
  ["← →", "key_step"],
  ["↓ ↑", "key_variation"],
  ["Home, End", "key_ends"],
  [(_, texts) => texts.say("space_bar"), "key_play"],
  ["F", "full_screen"],
  ["M", "key_pen"],
  ["Shift ← →", "key_tour"],
  ["R", "key_pile_aloud"],
  ["Esc", "key_leave"],
];

export function rules({ state, texts }: View): HTMLElement[] {
  const game = () => state.frame.rules;
  const dealt = () => {
    const { title, columns, depth, acesHome } = game();
    const aces = acesHome ? ` ${texts.say("rule_aces")}` : "";
    return texts.say("rule_deal", { game: title, columns, depth }) + aces;
  };
  const moving = () => texts.say(game().runs ? "rule_runs" : "rule_one");
  const all = [dealt, texts.of("rule_goal"), texts.of("rule_build"), moving];
  all.push(texts.of("rule_draw"), texts.of("rule_end"));
  const list = h("ul", {}, ...all.map((rule) => prose(h("li"), rule)));
  const keys = (state.live ? KEYS : PRESENTING).flatMap(([keys, text]) => {
    const named = () => (typeof keys === "string" ? keys : keys(game().columns, texts));
    const hidden = () => !named();
    return [h("dt", { hidden }, named), h("dd", { hidden }, texts.of(text))];
  });
  const pointer = (): Key[] =>
    state.live ? (game().runs ? ["pointer_help"] : ["pointer_help", "run_help"]) : ["press_play"];
  const help = () => [...pointer(), "marks_help" as const].map((key) => texts.say(key)).join(" ");
  const controls = [h("p", {}, help), h("dl", {}, ...keys)];
  return state.live ? [list, ...controls] : [...controls, list];
}
