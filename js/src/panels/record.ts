/** The game as text: to copy, or to replace with a pasted one. */

import { button } from "../elements/buttons.ts";
import { copyText } from "../elements/clipboard.ts";
import { h, watch } from "../elements/dom.ts";
import type { View } from "../elements/view.ts";

const WHOLE_RECORD = /\[\s*(deal|position)\b|#game\d/i;

export function record(view: View): HTMLElement[] {
  const { state, texts } = view;
  const copying = [
    h("textarea.ft-record", {
      readonly: true,
      "aria-label": texts.of("record"),
      value: () => view.get("_record"),
    }),
    button(view, "copy", () => copyRecord(view)),
    shareButton(view),
  ];
  return state.live ? [...copying, ...pasting(view)] : copying;
}

function pasting(view: View): HTMLElement[] {
  const { state, texts } = view;
  const box: HTMLTextAreaElement = h("textarea.ft-record", {
    spellcheck: "false",
    "data-field": "load",
    "aria-label": texts.of("paste"),
    placeholder: texts.of("paste"),
    // A whole record takes the place of the one before it.
    onpaste: ({ clipboardData }: ClipboardEvent) =>
      WHOLE_RECORD.test(clipboardData?.getData("text") ?? "") && box.select(),
  });
  let sent: string | null = null;
  const load = () => {
    if (!box.value.trim()) return box.focus();
    state.act({ do: "load", text: box.value });
    sent = box.value;
  };
  const answered = () => {
    if (state.isBehind || sent !== box.value) return;
    sent = null;
    if (state.refusal?.field === "load") selectLine(box, state.refusal.line ?? 0);
    else if (!state.link.trouble) box.value = "";
  };
  watch(box, () => state.isBehind, answered);
  return [box, button(view, "load", load)];
}

function selectLine(box: HTMLTextAreaElement, line: number): void {
  const lines = box.value.split("\n");
  if (!line || line > lines.length) return;
  const [whole, end] = [box.value, lines.slice(0, line).join("\n").length];
  // Lines wrap, so the box itself must say how far down this one lies.
  box.value = whole.slice(0, end);
  const depth = box.scrollHeight;
  box.value = whole;
  box.focus({ preventScroll: true });
  box.setSelectionRange(end - lines[line - 1].length, end);
  box.scrollTop = depth > box.clientHeight ? depth - (2 * box.clientHeight) / 3 : 0;
}

/** Works with no kernel. */
export async function copyRecord(view: View): Promise<void> {
  const copied = await copyText(view.get("_record"));
  if (!copied) view.openPanel("record");
  view.tell(view.texts.say(copied ? "copied" : "copy_by_hand"));
}

/** Python makes the link. It is of the player's game, so a side game hides the button. */
export function shareButton(view: View, icon?: "link"): HTMLElement {
  const { state, texts } = view;
  const run = async () => {
    const { link } = state.frame;
    if (link) view.tell(texts.say((await copyText(link)) ? "shared" : "share_by_hand", { link }));
  };
  const share = () => {
    state.act({ do: "link" });
    state.inputs.add({ name: "", needs: "frame", run });
  };
  const hidden = () => !state.live || !state.frame.hasSite || Boolean(state.frame.side);
  return button(view, "share", share, { icon, hidden });
}
