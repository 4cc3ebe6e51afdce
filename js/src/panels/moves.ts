/** The move list, with comments and variations. A click on an action goes there. */

import { h, watch } from "../elements/dom.ts";
import { inked } from "../elements/prose.ts";
import type { View } from "../elements/view.ts";
import { cardOf, notation } from "../model/encoding.ts";
import { actionOf, type Node } from "../model/history.ts";
import { label } from "../model/texts.ts";

/** A very long game is listed only this far to each side of the cursor. */
const WINDOW = 400;

export function moves(view: View): HTMLElement[] {
  const { state, texts } = view;
  const list = h("div.ft-moves");
  const rows = h("div");
  const buttons = new Map<Node, HTMLElement>();
  let [listed, language] = [state.history, ""];

  function rebuild(): void {
    const { items, root } = state.history;
    const at = Math.max(0, items.indexOf(state.scene.node));
    const [first, last] = [Math.max(0, at - WINDOW), at + WINDOW];
    buttons.clear();
    rows.replaceChildren(first ? "…" : entry(root), ...(first ? [] : comment(root)));
    let parent = rows;
    for (const item of items.slice(first, last)) {
      if (item === "(") parent = parent.appendChild(h("div.ft-variation"));
      else if (item === ")") parent = parent === rows ? rows : (parent.parentElement ?? rows);
      else if (!item.children[0]?.joined) parent.append(entry(item), ...comment(item));
    }
    if (last < items.length) rows.append("…");
  }

  /** An action, by its last node. */
  function entry(last: Node): HTMLElement {
    const action = last.parent ? actionOf(last) : [last];
    const [first] = action;
    const more = action.length > 1 ? ` +${action.length - 1}` : "";
    const move = first.from === "stock" ? texts.say("draw") : notation(first);
    const text = last.parent ? `${label(cardOf(first.card))} ${move}${more}` : texts.say("start");
    const element = h(
      "button.ft-move",
      {
        type: "button",
        title: more && action.map(notation).join("+"),
        onclick: () => state.visit(last),
      },
      last.parent && h("small", {}, `${first.step}.`),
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
    const current = state.history.items.includes(node) || node === state.history.root;
    if (!current) return; // the page is ahead of Python, on a line of the tree before
    if (stale || !buttons.has(node)) rebuild();
    [listed, language] = [state.history, view.get("language")];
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

function commentField({ state, texts }: View): HTMLElement {
  const field: HTMLTextAreaElement = h("textarea", {
    rows: 2,
    "aria-label": texts.of("comment"),
    placeholder: texts.of("comment"),
    onfocus: () => state.replay.stop(),
    onchange: () => state.act({ do: "comment", text: field.value }),
  });
  watch(
    field,
    () => `${state.step} ${state.scene.node.comment}`,
    () => {
      field.value = state.scene.node.comment;
    },
  );
  return field;
}
