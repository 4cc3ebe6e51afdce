/** The move list, with comments and variations. A click on an action goes there. */

import { h, watch } from "../elements/dom.ts";
import { inked } from "../elements/prose.ts";
import type { View } from "../elements/view.ts";
import { cardOf, notation } from "../model/encoding.ts";
import { actionOf, gesturesOf, type Node } from "../model/history.ts";
import { commentField } from "./comment.ts";

/** A very long game is listed only this many moves to each side of the cursor. */
const WINDOW = 400;
/** So many actions of a variation are listed, until it is being read. */
const GLIMPSE = 12;

export function moves(view: View): HTMLElement[] {
  const { state, texts } = view;
  const { hidesMoves, first: before = 0 } = state.options;
  const ahead = hidesMoves ? 0 : WINDOW;
  const list = h("div.ft-moves");
  const rows = h("div");
  const buttons = new Map<Node, HTMLElement>();
  let [listed, language, line] = [state.history, "", state.line];

  function rebuild(): void {
    const { root } = state.history;
    buttons.clear();
    rows.replaceChildren(...(state.step > WINDOW ? [] : [entry(root), ...comment(root)]));
    if (root.children.length) listLine(root.children[0], rows, { actions: Infinity });
  }

  /** A line and its variations, which share what is left of `room`. */
  function listLine(first: Node, into: HTMLElement, room: { actions: number }): void {
    let skipped = false;
    for (let start: Node | undefined = first; start; ) {
      let last: Node = start;
      while (last.children[0]?.joined) last = last.children[0];
      const read = line[start.step] === start;
      if (start.step > state.step + ahead || (!read && room.actions-- <= 0)) {
        into.append("…");
        return;
      }
      const near = last.step >= state.step - WINDOW;
      if (near) into.append(skipped ? "…" : "", entry(last), ...comment(last));
      skipped = !near;
      const [usual, ...others] = start.parent?.children ?? [];
      for (const other of usual === start ? others : []) {
        const open = line[other.step] === other;
        if (!near && !open) continue;
        const share = room.actions === Infinity || read || open ? { actions: GLIMPSE } : room;
        listLine(other, into.appendChild(h("div.ft-variation")), share);
      }
      start = last.children[0];
    }
  }

  /** An action, by its last node. */
  function entry(last: Node): HTMLElement {
    const action = last.parent ? actionOf(last) : [last];
    const [first, ...rest] = gesturesOf(action);
    const more = rest.length ? ` +${rest.length}` : "";
    const move = first.from === "stock" ? texts.say("draw") : notation(first);
    const text = last.parent
      ? `${texts.card(cardOf(first.card))} ${move}${more}`
      : texts.say(before ? "after_move" : "start", { step: before });
    const element: HTMLElement = h(
      "button.ft-move",
      {
        type: "button",
        title: action.length > 1 && action.map(notation).join("+"),
        "data-marked": () => action.some(({ marks }) => marks.length),
        "data-aside": () =>
          line[last.step] === last && last.step > (state.frame.side?.fork ?? Infinity),
        // At the press, since the list may be made anew before the release.
        onmousedown: (event: MouseEvent) => {
          if (event.button) return;
          event.preventDefault(); // which would give the focus to a button that has gone by then
          element.focus({ preventScroll: true });
          state.visit(last);
        },
        onclick: ({ detail }: MouseEvent) => detail || state.visit(last),
      },
      h("small", {}, last.parent && `${before + action[0].step}.`),
      ...inked(text),
    );
    for (const node of action) buttons.set(node, element);
    return element;
  }

  function comment({ comment }: Node): HTMLElement[] {
    return comment ? [h("p.ft-comment", {}, ...inked(comment))] : [];
  }

  function follow(): void {
    const { node } = state.scene;
    const stale = listed !== state.history || language !== view.get("language");
    const turned = line.at(-1) !== state.line.at(-1);
    [listed, language, line] = [state.history, view.get("language"), state.line];
    if (stale || turned || hidesMoves || !buttons.has(node)) rebuild();
    rows.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const element = buttons.get(node);
    element?.setAttribute("aria-current", "step");
    // Not scrollIntoView, which would scroll the notebook too.
    requestAnimationFrame(() => {
      const top = (element?.offsetTop ?? 0) - list.scrollTop;
      if (top < 0 || top > list.clientHeight - 30) list.scrollTop += top - list.clientHeight / 2;
    });
  }

  list.append(rows);
  watch(list, () => state.scene.node, follow);
  watch(list, () => view.get("language"), follow);
  return state.live ? [list, commentField(view)] : [list];
}
