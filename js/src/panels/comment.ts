/** The field for a comment. Each key is sent, and goes to the step where typing began. */

import { h, watch } from "../elements/dom.ts";
import type { View } from "../elements/view.ts";
import { placeOf, takesNotes } from "../model/marks.ts";

export function commentField({ state, texts }: View): HTMLElement {
  let place: { game: number; line: string; step: number } | null = null;
  const here = () => ({ ...placeOf(state), step: state.step });
  const follow = () => {
    if (place?.game !== state.frame.game) place = null;
    if (!place) field.value = state.scene.node.comment;
  };
  const field: HTMLTextAreaElement = h("textarea", {
    rows: 2,
    "aria-label": texts.of("comment"),
    placeholder: texts.of("comment"),
    disabled: () => !takesNotes(state),
    onfocus: () => state.replay.stop(),
    oninput: () => {
      place ??= here();
      state.send({ do: "comment", game: place.game, line: place.line, text: field.value });
    },
    onblur: () => {
      const moved = place && place.line !== here().line;
      place = null;
      if (moved) follow();
    },
  });
  watch(field, () => state.scene.node, follow);
  const elsewhere = texts.of("comment_on", () => ({ step: place?.step ?? 0 }));
  return h(
    "div",
    {},
    h("p.ft-aside", { hidden: () => !place || place.step === state.step }, elsewhere),
    field,
  );
}
