/** One view of a board: its parts, its size and its theme. */

import { ending, lessonHeader, warnings } from "./controls/banners.ts";
import { messageBar } from "./controls/messages.ts";
import { timeline } from "./controls/timeline.ts";
import { toolbar } from "./controls/toolbar.ts";
import { focused, h, refresh } from "./elements/dom.ts";
import { followTheme } from "./elements/theme.ts";
import { View } from "./elements/view.ts";
import { listenToKeys } from "./input/keyboard.ts";
import { listenToPointer } from "./input/pointer.ts";
import { actionOf } from "./model/history.ts";
import type { Scene, State } from "./model/state.ts";
import { panel } from "./panels/index.ts";
import { Table } from "./table/table.ts";

/** Pixels of the window that a notebook keeps for its own menus, or a page for its title. */
const HOST = { notebook: 136, page: 64 };
const BORDERS = 4; // pixels: the board's own, and those of the box around it

/** Shows the board in `parent`, and returns what takes it away again. */
export function mount(state: State, parent: HTMLElement): () => void {
  const view: View = new View(state, parent, draw);
  const table = new Table(view);
  const felt = h("div.ft-felt", {}, table.element, warnings(view), ending(view));
  const main = h("div.ft-main", {}, lessonHeader(view), felt, messageBar(view), timeline(view));
  const controls = toolbar(view);
  const root = h(
    "div.ft-board",
    {
      role: "group",
      tabindex: -1,
      "aria-label": view.texts.of("game"),
      lang: () => view.get("language"),
      "data-step": () => (state.live ? state.frame.step : state.step),
      "data-four-color": () => view.get("four_color"),
    },
    controls,
    h("div.ft-body", {}, main, panel(view)),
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
    // A button that hides itself would leave the next key to the notebook.
    if (holdsFocus && active instanceof HTMLElement && !active.offsetParent) refocus(active);
  }

  function refocus(lost: HTMLElement): void {
    const twin = lost.matches(".ft-timeline *")
      ? root.querySelector<HTMLElement>(
          ":is([data-action=play], [data-action=pause]):not([hidden])",
        )
      : null;
    if (twin) twin.focus({ preventScroll: true });
    else table.moveFocus(table.focus.pile);
  }

  function resize(): void {
    // A frame that grows with its content, as in Colab, says nothing of the window.
    const window = top === self ? innerHeight : screen.availHeight - 150;
    const around = controls.offsetHeight + main.offsetHeight - felt.offsetHeight;
    const room = Math.min(window - (state.live ? HOST.notebook : HOST.page), heightLimit(parent));
    if (felt.clientWidth) table.resize(felt.clientWidth, room - around);
  }

  listenToPointer(view, table);
  listenToKeys(view, table, root);
  parent.append(root);
  state.views.add(draw);
  draw();
  resize();
  const stopTheme = followTheme(root);
  // A frame later, since changing a size inside the observer's call is reported as an error.
  const observer = new ResizeObserver(() => requestAnimationFrame(resize));
  observer.observe(felt);
  addEventListener("resize", resize);
  return () => {
    state.views.delete(draw);
    observer.disconnect();
    removeEventListener("resize", resize);
    stopTheme();
    root.remove();
  };
}

/** A host may cap the height of an output, as marimo's editor does. */
function heightLimit(element: Element | null | undefined): number {
  if (!element) return Infinity;
  const { maxHeight, paddingTop, paddingBottom } = getComputedStyle(element);
  const [most, above, below] = [maxHeight, paddingTop, paddingBottom].map(parseFloat);
  const own = maxHeight.endsWith("px") ? most - above - below - BORDERS : Infinity;
  return Math.min(
    own,
    heightLimit(element.parentElement ?? (element.getRootNode() as ShadowRoot).host),
  );
}

function narrate(view: View, before: Scene): void {
  const { state, texts } = view;
  const { node } = state.scene;
  const action = node.parent ? actionOf(node) : [];
  const played = action[0]?.step <= before.node.step + 1 && node.step > before.node.step;
  const moves = action.slice(before.node.step - node.step).map((move) => texts.move(move));
  const step = texts.say("step_of", { step: state.step, length: state.length });
  view.announce(played ? moves.join(". ") : step);
}
