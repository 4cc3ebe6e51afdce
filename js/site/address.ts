/** What an address of the first page asks for. */

import { isLink } from "./link/address.ts";

const PAGES = ["play", "course", "guide", "notebooks"] as const;

/** After a link to a game, it asks to play on there. */
export const PLAY_ON = "&play";

export function pageIn(hash: string): (typeof PAGES)[number] | "shared" | "play on" {
  if (isLink(hash)) return hash.endsWith(PLAY_ON) ? "play on" : "shared";
  return PAGES.find((page) => hash === `#${page}`) ?? "play";
}

/** The lesson that the guide has linked to, if it is one of these. */
export function lessonIn(query: string, lessons: string[]): string | undefined {
  return lessons.find((it) => it === new URLSearchParams(query).get("lesson"));
}
