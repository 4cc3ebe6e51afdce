/** Keys move through an exported game. So does the address, if the page is the board's alone. */

import { toggleFullScreen } from "../controls/toolbar.ts";
import type { View } from "../elements/view.ts";
import { type Node, nextVariation, previousVariation } from "../model/history.ts";
import type { State } from "../model/state.ts";
import { inField, isShortcut, targetOf } from "./host-keys.ts";

const SETTLE = 250; // milliseconds; browsers limit how often a page may change its address

/** Returns what stops it. */
export function present(view: View): () => void {
  const { state, pen } = view;
  const { replay } = state;
  const step = (by: 1 | -1) => () => replay.stepBy(by);
  const visit = (find: (from: Node) => Node | undefined) => () => {
    const found = find(state.scene.node);
    if (found) state.visit(found);
  };
  const keys: Record<string, () => void> = {
    ArrowLeft: step(-1),
    ArrowRight: step(1),
    ArrowDown: visit(nextVariation),
    ArrowUp: visit(previousVariation),
    PageUp: step(-1),
    PageDown: step(1),
    Home: () => replay.seek(0),
    End: () => replay.seek(state.length),
    " ": () => (replay.mode ? replay.stop() : replay.play()),
    f: () => toggleFullScreen(view),
    m: () => pen.take(!pen.taken),
  };

  function onKey(event: KeyboardEvent): void {
    const endsArrow = pen.draft.length > 0 && event.key === "f";
    const command = keys[event.key] ?? keys[event.key.toLowerCase()];
    if (!command || endsArrow || isControls(event) || isShortcut(event)) return;
    if (event.shiftKey && event.key.length > 1) return; // those go from pile to pile
    event.preventDefault();
    event.stopPropagation();
    command();
  }

  function followAddress(): void {
    const asked = new URLSearchParams(location.hash.slice(1));
    state.visit(state.history.follow(Number(asked.get("step")), asked.get("line") ?? ""));
  }

  if (!state.options.isAlone) {
    view.root.addEventListener("keydown", onKey, true);
    return () => {};
  }
  let timer = 0;
  addEventListener("keydown", onKey, true);
  addEventListener("hashchange", followAddress);
  if (location.hash) followAddress();
  // A frame must not take the focus, and its address is not one that its reader sees.
  if (top === self) {
    view.root.focus({ preventScroll: true });
    state.views.add(() => {
      clearTimeout(timer);
      timer = setTimeout(() => history.replaceState(null, "", linkToStep(state)), SETTLE);
    });
  }
  return () => {
    clearTimeout(timer);
    removeEventListener("keydown", onKey, true);
    removeEventListener("hashchange", followAddress);
  };
}

/** Does the control that has the focus need this key? An open list sends the page no keys. */
function isControls(event: KeyboardEvent): boolean {
  const [{ key }, target] = [event, targetOf(event)];
  if (target.matches("select")) return key === " " && !target.closest(".ft-pointing");
  return inField(event) || (key === " " && target.matches(".ft-button"));
}

/** On the site, the address holds the game too. */
export function linkToStep(state: State): string {
  const { step, line } = state.history.route(state.scene.node);
  const link = new URL(location.href);
  const [game] = link.hash.match(/game\w+-\w+&/) ?? [""];
  link.hash = `${game}step=${step}${line && `&line=${line.slice(1).replaceAll(" ", "+")}`}`;
  return link.href;
}
