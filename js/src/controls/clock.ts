/** The time spent on the game in hand. It stands still while the player is elsewhere. */

import { h } from "../elements/dom.ts";
import type { View } from "../elements/view.ts";

export function clock(view: View): HTMLElement {
  const { state, texts } = view;
  const two = (count: number) => String(count).padStart(2, "0");
  return h(
    "span.ft-clock",
    { role: "timer", title: texts.of("clock"), hidden: () => !view.get("clock") },
    () => `${Math.floor(state.seconds / 60)}:${two(state.seconds % 60)}`,
  );
}

export function runClock(view: View): () => void {
  const { state, root } = view;
  const timer = setInterval(() => {
    const underWay = state.length > 0 && state.history.game.ending === "playing";
    const looking = state.frame.side || state.replay.holdsCursor;
    if (!underWay || looking || !root.matches(":focus-within") || !document.hasFocus()) return;
    state.seconds++;
    if (view.get("clock")) view.draw();
  }, 1_000);
  return () => clearInterval(timer);
}
