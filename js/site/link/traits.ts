/** What Python would send a board about a game, as far as a link tells it. */

import * as en from "../../../ft_widget/texts/languages/en.json";
import * as nb from "../../../ft_widget/texts/languages/nb.json";
import { TEXTS } from "../../src/generated/languages.ts";
import { type Frame, GAMES, type Language, type RulesData } from "../../src/generated/wire.ts";
import { History, lineTo } from "../../src/model/history.ts";
import type { Traits } from "../../src/model/link.ts";
import { complete } from "../../src/model/texts.ts";
import type { LinkedGame, Rules } from "./unpacking.ts";

const RULE_WORDS = { en: en.games, nb: nb.games };

/** At a step of the main line, or some moves off it. */
export function traitsOf(game: LinkedGame, language: Language, step = 0, line = ""): Traits {
  const history = new History(game.data);
  const node = history.follow(step, line);
  const isEnd = node === history.main.at(-1);
  const { piles, stock } = history.replay(lineTo(node), node.step);
  // Only Python makes a variation the current line, so until then its table stands alone.
  const isOnLine = node === history.main[node.step];
  const _game_data = isOnLine
    ? game.data
    : { ...game.data, start: piles, stock, tokens: [], end: 0 };
  const _frame: Frame = {
    piles,
    stock,
    step: isOnLine ? node.step : 0,
    status: isEnd ? game.data.ending : "playing",
    rules: named(game.rules, language),
    deal: game.deal,
    assisted: game.assisted,
    ...{ serial: 0, revision: 0, interruptions: 0, game: 0, seconds: 0, strategy: 0 },
    ...{ more: false, replay: false, saved: false, hasSite: false, canFinish: false },
    ...{ author: null, side: null, message: null, refusal: null, plan: null, loss: null },
    ...{ link: "", thinking: "", question: "", questionPrinciple: null, lesson: null },
    ...{ answered: {}, targets: {}, notices: [], strategies: [], count: [], course: false },
  };
  return {
    ...{ _frame, _game_data, _record: "", _panel_data: {}, _seen: 0, panel: null },
    ...{ auto_home: false, tutor: false, count: false, clock: false },
    ...{ language, four_color: false, sound: false, speed: 1 },
  };
}

/** Its own title, or else its rules and its deal. */
export function titleOf({ data, rules, deal }: LinkedGame, language: Language): string {
  const number = deal && ` · ${TEXTS[language].board.deal} ${deal}`;
  return data.title || named(rules, language).title + number;
}

function named(rules: Rules, language: Language): RulesData {
  const { columns, depth, runs, acesHome } = rules;
  const names = Object.keys(GAMES) as (keyof typeof GAMES)[];
  const name = names.find((it) => `${GAMES[it]}` === `${[columns, depth, runs, acesHome]}`);
  if (name) return { ...rules, name, title: TEXTS[language].board[name] };
  const words = RULE_WORDS[language];
  const parts = [complete(words.house, { columns, depth }), runs && words.runs];
  const title = [...parts, acesHome && words.aces_home].filter(Boolean).join(", ");
  return { ...rules, name: "", title };
}
