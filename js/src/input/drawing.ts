/** A drag draws an arrow, and a click a ring: with the right button, or when the pen is taken. */

import type { View } from "../elements/view.ts";
import type { Table } from "../table/table.ts";

export function listenToDrawing(view: View, table: Table): void {
  const [{ element }, { pen }] = [table, view];
  let pointer: number | null = null;
  /** Some systems open the menu at the press, and others at the release. */
  let drew = false;

  element.addEventListener("pointerdown", (event) => {
    const draws = event.button ? event.button === 2 && !event.shiftKey : pen.taken;
    drew = false;
    if (!draws || !event.isPrimary || (event.target as Element).closest(".ft-button")) return;
    view.state.replay.stop();
    pen.cancel();
    drew = reach(event);
    if (!drew) return;
    pointer = event.pointerId;
    element.setPointerCapture(pointer);
    view.focusTable();
    table.hand.release();
  });

  element.addEventListener("pointermove", (event) => {
    if (pointer !== event.pointerId || !pen.draft.length) return;
    const before = String(pen.draft);
    reach(event);
    if (String(pen.draft) !== before) view.draw();
  });

  element.addEventListener("pointerup", (event) => {
    if (pointer !== event.pointerId) return;
    pointer = null;
    const { x, y } = table.locate(event);
    const onTable = x >= 0 && y >= 0 && x < element.offsetWidth && y < element.offsetHeight;
    const { draft } = pen;
    pen.cancel();
    if (!onTable || !draft.length) return;
    const run = () => pen.mark(...draft);
    view.state.inputs.add({ name: view.texts.say("pen"), needs: "position", run });
  });

  element.addEventListener("pointercancel", () => {
    pointer = null;
    pen.cancel();
  });

  element.addEventListener("contextmenu", (event) => {
    if (!drew) return;
    drew = false;
    event.preventDefault();
    event.stopPropagation();
  });

  function reach(event: PointerEvent): boolean {
    const hit = table.geometry.hit(table.locate(event), view.state.scene.piles);
    if (hit) pen.touch(hit.pile, hit.index, view.state.scene.piles);
    return hit !== null;
  }
}
