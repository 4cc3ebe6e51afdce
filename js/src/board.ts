/** One view of a board: its parts, put together. */

import { ending, gameName, lessonHeader, warnings } from "./controls/banners.ts";
import { runClock } from "./controls/clock.ts";
import { count } from "./controls/count.ts";
import { messageBar } from "./controls/messages.ts";
import { RefusalBubble } from "./controls/refusal.ts";
import { timeline } from "./controls/timeline.ts";
import { toolbar } from "./controls/toolbar.ts";
import { focused, h, refresh } from "./elements/dom.ts";
import { followBackground, followTheme } from "./elements/theme.ts";
import { View } from "./elements/view.ts";
import { fitToHost } from "./fit.ts";
import { guardDoubleClicks } from "./input/double-clicks.ts";
import { listenToDrawing } from "./input/drawing.ts";
import { shareKeysWithHost } from "./input/host-keys.ts";
import { listenToKeys } from "./input/keyboard.ts";
import { listenToPointer } from "./input/pointer.ts";
import { present } from "./input/presenting.ts";
import { actionOf, gesturesOf, nextVariation } from "./model/history.ts";
import type { Scene, State } from "./model/state.ts";
import { panel } from "./panels/index.ts";
import { Sounds } from "./table/sounds.ts";
import { Table } from "./table/table.ts";

/** Shows the board in `parent`, and returns what takes it away again. */
export function mount(state: State, parent: HTMLElement): () => void {
  const view: View = new View(state, parent, draw);
  const table = new Table(view);
  const [bubble, sounds] = [new RefusalBubble(view, table), new Sounds(state)];
  // A long message takes the felt that no card needs, before it makes the board taller.
  const heights = ({ geometry } = table) =>
    `--table:${geometry.height}px;--used:${geometry.used(state.scene.piles)}px;` +
    `--slack:${geometry.slack}px`;
  const stage = h(
    "div.ft-stage",
    { style: heights },
    h("div.ft-felt", {}, gameName(view), table.element, ending(view)),
    warnings(view),
    messageBar(view),
  );
  const root = h(
    "div.ft-board",
    {
      role: "group",
      tabindex: -1,
      "aria-label": () => view.state.frame.rules.title,
      lang: () => view.get("language"),
      "data-step": () =>
        state.live ? (state.frame.side?.ownStep ?? state.frame.step) : state.step,
      "data-replay": !state.live,
      "data-behind": () => state.isBehind,
      "data-side-game": () => Boolean(state.frame.side) || state.inVariation,
      "data-four-color": () => view.get("four_color"),
      "data-panel-open": () => view.get("panel"),
    },
    toolbar(view),
    h("div.ft-body", {}, lessonHeader(view), stage, count(view), timeline(view), panel(view)),
    bubble.element,
    h("div.ft-speech", { "aria-live": "polite" }, () => view.speech),
  );
  let scene = state.scene;

  function draw(): void {
    const [before, active] = [scene, focused(root)];
    const holdsFocus = root.contains(active);
    scene = state.scene;
    if (scene.node.step !== before.node.step && !state.replay.holdsCursor) narrate(view, before);
    table.drawCards(scene !== before);
    refresh(root);
    bubble.place();
    sounds.follow(state.views.values().next().value === draw);
    // A button that is hidden or laid out anew would leave the next key to the notebook.
    if (holdsFocus && active instanceof HTMLElement && active !== root) {
      if (!active.offsetParent || !root.contains(focused(root))) refocus(active);
    }
  }

  function refocus(lost: HTMLElement): void {
    const twin = lost.matches(".ft-timeline *")
      ? root.querySelector<HTMLElement>(
          ":is([data-action=play], [data-action=pause]):not([hidden])",
        )
      : null;
    if (twin) twin.focus({ preventScroll: true });
    else view.focusTable();
  }

  view.focusTable = () => table.moveFocus(table.focus.pile);
  listenToPointer(view, table);
  listenToDrawing(view, table);
  listenToKeys(view, table, root);
  parent.classList.add("ft-host");
  parent.append(root);
  state.views.add(draw);
  draw();
  const stops = [
    shareKeysWithHost(root),
    guardDoubleClicks(root),
    fitToHost(view, table),
    (state.live ? followTheme : followBackground)(root),
    runClock(view),
  ];
  if (!state.live) stops.push(present(view));
  return () => {
    state.views.delete(draw);
    for (const stop of stops) stop();
    sounds.close();
    root.remove();
  };
}

function narrate(view: View, before: Scene): void {
  const { state, texts } = view;
  const { node } = state.scene;
  const action = node.parent ? actionOf(node) : [];
  const played = action[0]?.step <= before.node.step + 1 && node.step > before.node.step;
  const moves = gesturesOf(action.slice(before.node.step - node.step)).map((move) =>
    texts.move(move),
  );
  const step = texts.say("step_of", state.place);
  const marks = node.marks.map((mark) => texts.mark(mark, state.scene.piles));
  const fork = !state.live && nextVariation(node) ? [texts.say("see_variation")] : [];
  view.announce([...(played ? moves : [step]), ...marks, ...fork].join(". "));
}
