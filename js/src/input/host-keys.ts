/** Which keys are the board's, and which go on to the notebook or the browser. */

const OURS = "data-lm-suppress-shortcuts";

/** Also where the event is heard outside the board's shadow root. */
export function targetOf(event: Event): Element {
  return event.composedPath()[0] as Element;
}

export function inField(event: KeyboardEvent): boolean {
  return targetOf(event).matches("textarea, select, input[type=text]");
}

/** Saving, running a cell, copying and the like. Of those with Ctrl, the board takes only undo. */
export function isShortcut(event: KeyboardEvent): boolean {
  const { key, shiftKey, altKey, ctrlKey, metaKey } = event;
  if (/^F\d/.test(key) || (key === "Enter" && shiftKey)) return true;
  const undoes = /^[yz]$/i.test(key) && !altKey && !inField(event);
  return altKey || ((ctrlKey || metaKey) && !undoes);
}

/** Jupyter may hear a key before the board does, and obeys this mark on the key's target. */
export function shareKeysWithHost(root: HTMLElement): () => void {
  function mark(event: KeyboardEvent): void {
    const { target, key } = event;
    if (!(target instanceof Element && root.contains(target))) return;
    // In a field, Jupyter would undo or select in the notebook instead of in the text.
    const edits = inField(event) && !/^(s|enter)$/i.test(key);
    target.toggleAttribute(OURS, edits || !isShortcut(event));
  }
  addEventListener("keydown", mark, true);
  // JupyterLab would cancel an undo or a new line in any field of a notebook.
  const shield = (event: Event) =>
    (event.target as Element).hasAttribute(OURS) && event.stopPropagation();
  root.addEventListener("beforeinput", shield, true);
  return () => removeEventListener("keydown", mark, true);
}
