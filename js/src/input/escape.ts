/** Esc closes one thing at a time. With nothing open, it gives the keys back to the host. */

import { closeMenu } from "../elements/buttons.ts";
import { focused } from "../elements/dom.ts";
import { isFullScreen } from "../elements/sight.ts";
import type { View } from "../elements/view.ts";
import type { Hand } from "../table/hand.ts";

export function pressEscape(view: View, hand: Hand): void {
  const { root, state } = view;
  const { inputs, link } = state;
  const menu = root.querySelector<HTMLDetailsElement>("details[open]");
  const run = () => closeOrLeave(view, hand);
  if (menu) closeMenu(menu);
  else if (hand.dragged) {
    hand.dragged = null;
    hand.putBack();
  } else if (!inputs.waiting.length && link.trouble)
    run(); // a busy kernel traps no player
  else if (inputs.mustWait("position") && isWriting(view)) view.focusTable();
  else if (state.settled && state.frame.thinking && inputs.waiting.length)
    state.act({ do: "stop" });
  else inputs.add({ name: "Esc", needs: "position", run });
}

function closeOrLeave(view: View, hand: Hand): void {
  const { root, state, pen } = view;
  const { thinking, plan, question } = state.frame;
  const { late, later } = state.inputs;
  if (pen.draft.length) pen.cancel();
  else if (hand.held) hand.putBack();
  else if (state.refusal) state.refuse(null);
  else if (!late && isWriting(view)) view.focusTable();
  else if (pen.taken) pen.take(false);
  else if (state.replay.mode === "strategy" || (state.settled && (thinking || plan)))
    state.act({ do: "stop" });
  else if (state.settled && question) state.act({ do: "never mind" });
  else if (state.replay.mode) state.replay.stop();
  else if (state.inVariation) state.leaveVariation();
  else if (view.get("panel")) state.set("panel", null);
  else if (state.frame.side) state.act({ do: "back" });
  else if (isFullScreen(root)) document.exitFullscreen();
  // Not if the player has played on since, or has left by other means.
  else if (!later.length && root.matches(":focus-within")) leave(view);
}

function isWriting({ root }: View): boolean {
  return Boolean(focused(root)?.matches("textarea, input[type=text]"));
}

/** To the notebook's cell, if there is one. */
function leave(view: View): void {
  const { root, state, texts } = view;
  if (state.live) view.tell(texts.say("keys_left"));
  (focused(root) as HTMLElement | null)?.blur();
  root.parentElement?.closest<HTMLElement>(".jp-Cell, [tabindex]")?.focus({ preventScroll: true });
}
