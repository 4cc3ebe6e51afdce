/** Elements that are made once and refreshed in place, so that they keep focus and clicks. */

type Attribute = string | number | boolean | null | undefined;
/** A function is a listener if its name starts with "on", and otherwise a value to refresh. */
export type Props = Record<string, Attribute | (() => Attribute) | ((event: never) => unknown)>;
export type Child = Node | string | null | (() => string);

const SVG = /^(svg|g|path|circle|rect|text|line)$/;
const updates = new WeakMap<Element, (() => void)[]>();

/** `h("button.ft-button", {onclick}, "Play")`. Text is always set as text. */
export function h<E extends Element = HTMLElement>(
  selector: string,
  props: Props = {},
  ...children: Child[]
): E {
  const [tag, ...classes] = selector.split(".");
  const element = SVG.test(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  if (classes.length) element.classList.add(...classes);
  updates.set(element, []);
  for (const [name, value] of Object.entries(props)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value as EventListener);
    else if (typeof value !== "function") assign(element, name, value);
    else watch(element, value as () => Attribute, (now) => assign(element, name, now));
  }
  for (const child of children) {
    if (typeof child === "function") {
      const text = element.appendChild(document.createTextNode(""));
      watch(element, child, (now) => text.replaceData(0, text.length, now));
    } else if (child) element.append(child);
  }
  return element as Element as E;
}

/** Rebuilds an element's children whenever `data` gives something new. */
export function fill<E extends Element, Data>(
  element: E,
  data: () => Data,
  build: (data: Data) => (Node | string)[],
): E {
  const rebuild = () => element.replaceChildren(...build(data()));
  watch(element, () => JSON.stringify(data()), rebuild);
  return element;
}

/** Calls `then` at each refresh where `get` gives a new value. */
export function watch<Value>(element: Element, get: () => Value, then: (now: Value) => void): void {
  let last: Value | symbol = Symbol();
  updates.get(element)?.push(() => {
    const now = get();
    if (now !== last) then(now);
    last = now;
  });
}

export function refresh(element: Element): void {
  const own = updates.get(element);
  if (!own) return;
  for (const update of own) update();
  if (!element.hasAttribute("hidden")) for (const child of element.children) refresh(child);
}

export function assign(element: Element, name: string, value: Attribute): void {
  if (name === "value" || name === "checked") Object.assign(element, { [name]: value });
  else if (name.startsWith("aria-") && value != null) element.setAttribute(name, String(value));
  else if (value == null || value === false) element.removeAttribute(name);
  else element.setAttribute(name, value === true ? "" : String(value));
}

/** The element that has focus, also inside a shadow root such as marimo's. */
export function focused(near: Element): Element | null {
  return (near.getRootNode() as Document).activeElement;
}
