/** What the page remembers for itself, so as to show it with no Python. No game is kept here. */

import type { Traits } from "../src/model/link.ts";

export type Choices = Partial<Traits> & { strategy?: number };

const SITE = `ft_widget ${new URL(".", location.href).pathname}`;
const PATIENCE = 500; // milliseconds for another tab to say that it is still open

export function recall<Value>(key: string, otherwise: Value, from = () => localStorage): Value {
  try {
    return JSON.parse(from().getItem(`${SITE} ${key}`) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

export function remember(key: string, value: unknown, from = () => localStorage): void {
  try {
    from().setItem(`${SITE} ${key}`, JSON.stringify(value));
  } catch {
    // The browser keeps nothing, and the page says so.
  }
}

/**
 * This tab's name, by which autosave tells it from the others as it tells notebooks apart.
 *
 * A new tab takes over from the one that was closed last, and so goes on with its game.
 */
export async function nameTab(): Promise<string> {
  const channel = new BroadcastChannel(SITE);
  const isOpen = (name: string) =>
    recall(`${name} is open`, false) &&
    new Promise((resolve) => {
      channel.onmessage = ({ data }) => data.here === name && resolve(true);
      channel.postMessage({ wanted: name });
      setTimeout(resolve, PATIENCE); // it has crashed
    });
  const session = () => sessionStorage;
  const known = recall<string[]>("tabs", []);
  let tab = `tab-${known.length + 1}`;
  for (const name of new Set([...recall<string[]>("tab", [], session), ...known])) {
    if (await isOpen(name)) continue;
    tab = name;
    break;
  }
  channel.onmessage = ({ data }) => data.wanted === tab && channel.postMessage({ here: tab });
  const mark = () => remember(`${tab} is open`, true);
  mark();
  addEventListener("pageshow", mark);
  addEventListener("pagehide", () => remember(`${tab} is open`, false));
  remember("tab", [tab], session);
  remember("tabs", [...new Set([...recall<string[]>("tabs", []), tab])]);
  return tab;
}

/** A new tab takes over from the closed one that has the latest move. */
export function noteLatest(tab: string): void {
  remember("tabs", [...new Set([tab, ...recall<string[]>("tabs", [])])]);
}
