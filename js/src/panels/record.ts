/** The game as text: to copy, or to replace with a pasted one. */

import { button, openPanel } from "../elements/buttons.ts";
import { h } from "../elements/dom.ts";
import type { View } from "../elements/view.ts";

export function record(view: View): HTMLElement[] {
  const { state, texts } = view;
  const text = (props: Parameters<typeof h>[1]) =>
    h<HTMLTextAreaElement>("textarea.ft-record", { spellcheck: "false", ...props });
  const pasted = text({ rows: 4, "aria-label": texts.of("paste"), placeholder: texts.of("paste") });
  const copying = [
    text({
      rows: 9,
      readonly: true,
      "aria-label": texts.of("record"),
      value: () => view.get("_record"),
    }),
    button(view, "copy", () => copyRecord(view)),
  ];
  const load = () =>
    pasted.value.trim() ? state.act({ do: "load", text: pasted.value }) : pasted.focus();
  return state.live ? [...copying, pasted, button(view, "load", load)] : copying;
}

/** Works with no kernel. A page that is not on HTTPS has no clipboard, so it shows the text. */
export async function copyRecord(view: View): Promise<void> {
  try {
    await navigator.clipboard.writeText(view.get("_record"));
    view.tell(view.texts.say("copied"));
  } catch {
    openPanel(view, "record");
    view.tell(view.texts.say("copy_by_hand"));
  }
}
