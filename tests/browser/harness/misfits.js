// What is wrong with a board's layout, once it has come to rest and is scrolled into sight.
async (root) => {
  const frame = () => new Promise(requestAnimationFrame);
  const all = (selector) => [...root.querySelectorAll(selector)].filter((it) => it.checkVisibility());
  const box = (element) => element.getBoundingClientRect();
  const shape = () => JSON.stringify([root, ...all(".ft-felt, .ft-bar, [data-card]")].map(box));
  for (let still = 0, last, frames = 0; still < 4; frames++) {
    if (frames > 300) return ["it never comes to rest"];
    await frame();
    [still, last] = [shape() === last ? still + 1 : 0, shape()];
  }
  const show = (it) => it.scrollIntoView({ block: "nearest", behavior: "instant" });
  const added = root.matches("[data-panel-added][data-panel-open]");
  for (const part of added ? all(".ft-body, .ft-toolbar").reverse() : [root]) show(part);

  const faults = new Set();
  const name = (it) => it.dataset.card ? "a card" : (it.dataset.action ?? it.className);
  const within = (inner, outer) => inner.left > outer.left - 1 && inner.right < outer.right + 1
    && inner.top > outer.top - 1 && inner.bottom < outer.bottom + 1;
  const [felt] = all(".ft-felt");
  for (const card of all("[data-card], .ft-refusal")) {
    if (!within(box(card), box(felt))) faults.add(`${name(card)} is off the felt`);
  }
  for (const bubble of all(".ft-refusal").map(box)) {
    const covered = ({ left, right, top, bottom }) => left < bubble.right && right > bubble.left
      && top < bubble.bottom && bottom > bubble.top;
    const inPlay = all("[data-card], [data-pile=waste], .ft-slot, .ft-number");
    if (inPlay.map(box).some(covered)) faults.add("the refusal covers a pile");
  }
  for (const words of all(".ft-game-name p")) {
    if (!within(box(words), box(felt))) faults.add("the game's name is cut");
  }
  const parts = all(".ft-toolbar, .ft-lesson, .ft-felt, .ft-warnings, .ft-message");
  const controls = all(`:is(.ft-toolbar, .ft-bar, .ft-timeline, .ft-panel-head)
    :is(.ft-button, input, select):not(.ft-menu > div *)`);
  for (const part of [...parts, ...controls]) {
    if (added && part.matches(".ft-panel *")) show(part.closest(".ft-panel"));
    // Whatever clips or covers a part is what lies at its edge in its place.
    const { left, right, top, bottom } = box(part);
    const [x, y] = [(left + right) / 2, (top + bottom) / 2];
    const edges = [[x, top + 1], [x, bottom - 1], [left + 1, y], [right - 1, y]];
    const found = edges.map((point) => root.getRootNode().elementFromPoint(...point));
    for (const other of bottom - top > 2 ? found : []) {
      if (!part.contains(other)) faults.add(`${name(part)} is hidden by ${other?.className ?? "the edge"}`);
    }
  }
  for (const words of all(".ft-tabs .ft-button")) {
    if (words.scrollWidth > words.clientWidth) faults.add(`the tab ${name(words)} is cut short`);
  }
  const [message] = all(".ft-message");
  if (message.clientHeight < Math.min(message.scrollHeight, 18)) faults.add("the message has no line");
  const host = root.parentElement;
  if (!added && host.scrollHeight > host.clientHeight + 1) faults.add("it overflows its place");
  if (!added && host.clientWidth < host.offsetWidth) faults.add("its place has a scroll bar");
  return [...faults];
}
