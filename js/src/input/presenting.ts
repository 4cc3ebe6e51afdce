/** The exported page is the board's alone, so its keys and its address move through the game. */

import { toggleFullScreen } from "../controls/toolbar.ts";
import type { View } from "../elements/view.ts";
import { inField, isShortcut } from "./host-keys.ts";

const SETTLE = 250; // milliseconds; browsers limit how often a page may change its address

export function present(view: View): void {
  const { state, pen } = view;
  const { replay } = state;
  const step = (by: number) => () => replay.seek(state.step + by);
  const keys: Record<string, () => void> = {
    ArrowLeft: step(-1),
    ArrowRight: step(1),
    PageUp: step(-1),
    PageDown: step(1),
    Home: () => replay.seek(0),
    End: () => replay.seek(state.length),
    " ": () => (replay.mode ? replay.stop() : replay.play()),
    f: () => toggleFullScreen(view),
    m: () => pen.take(!pen.taken),
  };

  function onKey(event: KeyboardEvent): void {
    const presses = event.key === " " && (event.target as Element).matches(".ft-button");
    const endsArrow = pen.draft.length > 0 && event.key === "f";
    const command = keys[event.key] ?? keys[event.key.toLowerCase()];
    if (!command || endsArrow || presses || inField(event) || isShortcut(event)) return;
    if (event.shiftKey && event.key.length > 1) return; // those go from pile to pile
    event.preventDefault();
    event.stopPropagation();
    command();
  }

  function followAddress(): void {
    const asked = new URLSearchParams(location.hash.slice(1));
    state.visit(state.history.follow(Number(asked.get("step")), asked.get("line") ?? ""));
  }

  let timer = 0;
  addEventListener("keydown", onKey, true);
  addEventListener("hashchange", followAddress);
  if (location.hash) followAddress();
  // A frame must not take the focus, and its address is not one that its reader sees.
  if (top !== self) return;
  view.root.focus({ preventScroll: true });
  state.views.add(() => {
    clearTimeout(timer);
    timer = setTimeout(() => history.replaceState(null, "", linkToStep(view)), SETTLE);
  });
}

export function linkToStep({ state }: View): string {
  const { step, line } = state.history.route(state.scene.node);
  const link = new URL(location.href);
  link.hash = `step=${step}${line && `&line=${line.slice(1).replaceAll(" ", "+")}`}`;
  return link.href;
}
