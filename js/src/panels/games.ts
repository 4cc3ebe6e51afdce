/** My games: every game with its result, the newest first. A click opens one. */

import { button } from "../elements/buttons.ts";
import { fill, h } from "../elements/dom.ts";
import type { View } from "../elements/view.ts";
import type { GameRow } from "../generated/wire.ts";

export function games(view: View): HTMLElement[] {
  const { state, texts } = view;
  const data = () => view.get("_panel_data").games;
  const rows = () => data()?.rows ?? [];
  return [
    h("p", { hidden: () => data()?.count !== 0 || data()?.reading }, texts.of("no_games")),
    fill(
      h("div.ft-games"),
      () => ({ rows: rows(), language: view.get("language") }),
      ({ rows }) => rows.map((game) => row(view, game)),
    ),
    button(view, "more_games", () => state.send({ do: "more games" }), {
      hidden: () => rows().length >= (data()?.count ?? 0) || data()?.reading,
    }),
    aboutTheFolder(view, data),
  ];
}

export function aboutTheFolder(
  view: View,
  data: () => { reading: boolean } | undefined,
): HTMLElement {
  const remark = () => (data()?.reading ? "reading_games" : "no_autosave");
  const hidden = () => !data() || (view.state.frame.saved && !data()?.reading);
  return h("p.ft-aside", { hidden }, () => view.texts.say(remark()));
}

function row({ state, texts }: View, game: GameRow): HTMLElement {
  const { deal, length, home } = game;
  const place = deal ? `${texts.say("deal")} ${deal}` : texts.say("set_position");
  const start = game.game ? `${game.game} · ${place}` : place;
  return h(
    "button.ft-game",
    {
      type: "button",
      "aria-current": game.current || null,
      onclick: () => state.act({ do: "open", text: game.key }),
    },
    h("small", {}, `${game.number}.`),
    h(
      "span",
      {},
      h("b", {}, game.title || start),
      h("small", {}, texts.say(length === 1 ? "one_move_home" : "moves_home", { length, home })),
    ),
    h("em", { "data-outcome": game.outcome }, texts.say(`outcome_${game.outcome}`)),
  );
}
