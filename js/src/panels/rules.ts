/** The rules, and how to play with a pointer or with keys. */

import { h } from "../elements/dom.ts";
import { prose } from "../elements/prose.ts";
import type { View } from "../elements/view.ts";
import type { Key } from "../model/texts.ts";

const RULES: Key[] = ["rule_goal", "rule_build", "rule_one", "rule_draw", "rule_end"];
const KEYS: [string, Key][] = [
  ["1 … 9, 0, W", "key_pile"],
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
const PRESENTING: [string, Key][] = [
  ["← →", "key_step"],
  ["Home, End", "key_ends"],
  ["Space", "key_play"],
  ["F", "full_screen"],
  ["M", "key_pen"],
  ["Shift ← →", "key_tour"],
];

export function rules({ state, texts }: View): HTMLElement[] {
  const list = h("ul", {}, ...RULES.map((rule) => prose(h("li"), texts.of(rule))));
  const keys = (state.live ? KEYS : PRESENTING).flatMap(([keys, text]) => [
    h("dt", {}, keys),
    h("dd", {}, texts.of(text)),
  ]);
  const help: Key[] = state.live ? ["pointer_help", "marks_help"] : ["marks_help"];
  return [
    list,
    h("p", {}, () => help.map((key) => texts.say(key)).join(" ")),
    h("dl", {}, ...keys),
  ];
}
