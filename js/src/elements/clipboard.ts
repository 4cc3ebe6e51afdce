/** Says whether it worked. Plain HTTP has no `navigator.clipboard`, but has the older command. */
export async function copyText(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    const focus = document.activeElement as HTMLElement;
    const box = Object.assign(document.createElement("textarea"), { value: text, readOnly: true });
    box.style.cssText = "position:fixed;top:0;opacity:0";
    // Beside the focus, since in full screen nothing else can be selected.
    focus.after(box);
    box.select();
    const copied = document.execCommand("copy");
    focus.focus({ preventScroll: true });
    box.remove();
    return copied;
  }
}
