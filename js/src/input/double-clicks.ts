/** The second click of a double click on a control does nothing, whatever lies there by then. */

const CONTROL = "button:not(.ft-pile), summary, label:has([type=checkbox]), [data-clickable]";
const EVENTS = ["pointerdown", "pointerup", "mousedown", "mouseup", "click", "dblclick"] as const;
export const DOUBLE_CLICK = 500;
/** On Undo and its like, two clicks further apart than this are two. */
const HASTY = 220;
const SLIP = 8; // pixels

export function guardDoubleClicks(root: HTMLElement): () => void {
  let first: MouseEvent | null = null; // the last press, if it was on a control
  let gap = Infinity; // from that to the present press, if that is on the same spot
  let skipped: HTMLElement | null = null;
  let finger = false; // whose taps are not counted in every browser

  function guard(event: MouseEvent): void {
    const [target] = event.composedPath();
    const control = target instanceof Element && root.contains(target) && target.closest(CONTROL);
    if (event.type === "pointerdown") {
      const near = first && Math.hypot(event.x - first.x, event.y - first.y) < SLIP;
      gap = first && near ? event.timeStamp - first.timeStamp : Infinity;
      finger = (event as PointerEvent).pointerType === "touch";
      if (gap >= DOUBLE_CLICK) first = control ? event : null;
    }
    if (event.type === "click" && !event.detail) return; // from a key
    const second = isSecond(control, event.detail);
    if (event.type === "click") {
      // A third click shows that the second was meant.
      if (event.detail === 3 && skipped?.matches("[data-repeats]")) skipped.click();
      skipped = second && control instanceof HTMLElement ? control : null;
    }
    if (!second) return;
    event.preventDefault();
    event.stopPropagation();
  }

  function isSecond(control: Element | null | false, count: number): boolean {
    if (!control) return gap < DOUBLE_CLICK;
    if (control.hasAttribute("data-repeats")) return count === 2 && gap < HASTY && !finger;
    return count > 1 || (finger && gap < DOUBLE_CLICK);
  }

  // On the window, since a menu or the full screen may leave the pointer over the notebook.
  for (const name of EVENTS) addEventListener(name, guard, true);
  return () => {
    for (const name of EVENTS) removeEventListener(name, guard, true);
  };
}
