/** The time spent on the game in hand. It stands still while the player is elsewhere. */

import { h } from "../elements/dom.ts";
import type { View } from "../elements/view.ts";

const REPORT_EVERY = 3; // seconds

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
  // Each command carries the time, so this is for a player who only thinks, or who leaves.
  const report = () => {
    const isNews = state.live && view.get("clock") && state.seconds > state.frame.seconds;
    if (isNews && !state.link.pending.length) {
      state.link.send({ do: "clock" }, state.frame.revision, state.seconds);
    }
  };
  root.addEventListener("focusout", report);
  const timer = setInterval(() => {
    const underWay = state.length > 0 && state.history.game.ending === "playing";
    if (state.link.trouble === "dead") return;
    const looking = state.frame.side || state.replay.holdsCursor;
    if (!underWay || looking || !root.matches(":focus-within") || !document.hasFocus()) return;
    if (++state.seconds % REPORT_EVERY === 0) report();
    if (view.get("clock")) view.draw();
  }, 1_000);
  return () => clearInterval(timer);
}
