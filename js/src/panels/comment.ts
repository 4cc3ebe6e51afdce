/** The field for a comment. Each key is sent, and goes to the step where typing began. */

import { focused, h, watch } from "../elements/dom.ts";
import type { View } from "../elements/view.ts";
import { commentShown, placeOf, takesNotes } from "../model/marks.ts";

interface Edit {
  text: string;
  /** Unknown until the moves that were made before the typing have been played. */
  place?: { game: number; line: string; step: number };
}

export function commentField({ state, texts, draw }: View): HTMLElement {
  const { inputs } = state;
  let edit: Edit | null = null;
  const here = () => ({ ...placeOf(state), step: state.step });
  const field: HTMLTextAreaElement = h("textarea", {
    rows: 2,
    "aria-label": texts.of("comment"),
    placeholder: texts.of("comment"),
    disabled: () => !takesNotes(state),
    onfocus: () => {
      state.replay.stop();
      queueMicrotask(draw);
    },
    oninput: () => {
      edit ??= inputs.mustWait("position") ? addLater() : { text: "", place: here() };
      edit.text = field.value;
      send(edit);
    },
    onblur: () => {
      edit = null;
      queueMicrotask(draw);
    },
  });

  function send({ place, text }: Edit): void {
    if (place) state.send({ do: "comment", game: place.game, line: place.line, text });
  }

  /** The player cannot see the comment that this is for, so the words are added to its end. */
  function addLater(): Edit {
    const added: Edit = { text: "" };
    const addTo = (place: Edit["place"], old: string) => {
      const start = /\S$/.test(old) && /^\S/.test(added.text) ? `${old} ` : old;
      Object.assign(added, { place, text: start + added.text });
      if (edit === added) field.setRangeText(start, 0, 0, "preserve");
      send(added);
    };
    const [seenAt, seen] = [here(), state.scene.node];
    inputs.add({
      name: texts.say("comment"),
      needs: "position",
      run: () => addTo(here(), commentShown(state)),
      instead: () => addTo(seenAt, commentShown(state, state.history.find(seen))),
    });
    return added;
  }

  /** What the field should hold, or null while the player is writing in it. */
  function wanted(): string | null {
    if (edit?.place && edit.place.game !== state.frame.game) edit = null;
    if (edit) return null;
    return focused(field) === field && inputs.mustWait("position") ? "" : commentShown(state);
  }

  watch(field, wanted, (text) => {
    if (text !== null) field.value = text;
  });
  const step = () => edit?.place?.step ?? state.step;
  const elsewhere = texts.of("comment_on", () => ({ step: step() }));
  return h("div", {}, h("p.ft-aside", { hidden: () => step() === state.step }, elsewhere), field);
}
