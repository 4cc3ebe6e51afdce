/** What stands on or above the table: warnings, a win, the game's name and a lesson's goal. */

import { button } from "../elements/buttons.ts";
import { h } from "../elements/dom.ts";
import { prose } from "../elements/prose.ts";
import type { View } from "../elements/view.ts";
import { togglePanel } from "../panels/index.ts";
import { copyRecord } from "../panels/record.ts";
import { openReview } from "../panels/review.ts";
import { glideTime } from "../table/cards.ts";
import { backlog } from "./backlog.ts";
import { isUsual } from "./dealing.ts";

/** Trouble with the kernel or the autosave folder. */
export function warnings(view: View): HTMLElement {
  const { state, texts } = view;
  const { link } = state;
  const trouble = () => {
    if (!link.trouble || link.trouble === "waiting")
      return link.trouble ? texts.say("waiting") : "";
    const isSaved = state.frame.saved && !state.frame.notices.length;
    const way = isSaved ? "run_again" : view.get("_record") ? "copy_and_run" : "run_cell";
    return `${texts.say(link.trouble)} ${texts.say(way)}`;
  };
  return h(
    "div.ft-warnings.ft-scrolls",
    { role: "alert" },
    h(
      "div.ft-warning",
      { hidden: () => !link.trouble, "data-trouble": () => link.trouble },
      h("p", {}, trouble),
      button(view, "copy", () => copyRecord(view), {
        hidden: () => link.trouble === "waiting" || !view.get("_record"),
      }),
    ),
    ...backlog(view),
    h(
      "div.ft-warning",
      { hidden: () => !state.frame.notices.length },
      h("p", {}, () => state.frame.notices.join(" ")),
      button(view, "close", () => state.send({ do: "dismiss" }), { icon: "close" }),
    ),
  );
}

/** Only a win lies over the table, which is empty by then. A loss is told under it. */
export function ending(view: View): HTMLElement {
  const { state, texts } = view;
  const won = state.live ? "won_title" : "outcome_won";
  let closedAt = -1;
  const over = () => state.status === "won" && !state.frame.lesson && !state.frame.side;
  const close = () => {
    closedAt = state.frame.revision;
    view.draw();
  };
  return h(
    "div.ft-ending",
    {
      hidden: () => !over() || closedAt === state.frame.revision,
      style: () => `--wait:${glideTime(state.scene.via.length + 1)}ms`, // for the last cards
    },
    h("div.ft-confetti", { "aria-hidden": true }, ...[..."♠♥♣♦♠♥♣♦♠♥♣♦"].map(confetti)),
    h("strong", {}, () => texts.say(state.frame.assisted ? "assisted_title" : won)),
    h(
      "div.ft-group",
      { hidden: !state.live },
      button(view, "new_game", () => state.act({ do: "new", kind: "same" }), {
        primary: true,
      }),
      button(view, "review", () => openReview(view)),
    ),
    button(view, "close", close, { icon: "close" }),
  );
}

function confetti(sign: string, index: number): HTMLElement {
  return h("i", { style: `--turn:${index / 12}turn` }, sign);
}

/** Printed on the felt, where the toolbar has no room for it. */
export function gameName({ state, texts }: View): HTMLElement {
  const deal = () => (state.frame.deal ? ` · ${texts.say("deal")} ${state.frame.deal}` : "");
  return h(
    "div.ft-game-name",
    { hidden: () => !state.live || Boolean(state.frame.lesson?.title) },
    h("p", {}, () => state.frame.rules.title + deal()),
  );
}

export function lessonHeader(view: View): HTMLElement {
  const { state, texts } = view;
  const game = () => (isUsual(view) ? "" : ` (${state.frame.rules.title})`);
  const lesson = () => state.frame.lesson;
  const toggleList = () => togglePanel(view, "lessons");
  return h(
    "div.ft-lesson.ft-scrolls",
    { hidden: () => !lesson()?.title, tabindex: 0, "data-solved": () => lesson()?.isSolved },
    h(
      "div",
      {},
      h("strong", {}, () => (lesson()?.title ?? "") + game()),
      h(
        "button.ft-place",
        {
          type: "button",
          title: texts.of("lessons"),
          hidden: () => !lesson()?.place,
          onclick: toggleList,
        },
        () => lesson()?.place ?? "",
      ),
      prose(
        h("span.ft-goal", { hidden: () => !lesson()?.goal }),
        () => `${texts.say("goal")}: ${lesson()?.goal}`,
      ),
    ),
    prose(h("p"), () => lesson()?.prompt ?? ""),
  );
}
