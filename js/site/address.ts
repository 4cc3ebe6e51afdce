/** What an address of the first page asks for. */

import { isLink, unescaped } from "./link/address.ts";

/** "lessons" are the guide's. */
const PAGES = ["play", "course", "guide", "lessons", "notebooks"] as const;

export function pageIn(hash: string): (typeof PAGES)[number] | "shared" | "play on" {
  if (isLink(hash)) return tryIn(hash) ? "play on" : "shared";
  return PAGES.find((page) => hash === `#${page}`) ?? "play";
}

/** The lesson that the guide has linked to, if it is one of these. */
export function lessonIn(query: string, lessons: string[]): string | undefined {
  return lessons.find((it) => it === new URLSearchParams(query).get("lesson"));
}

/** After a link to a game: the name of a try at playing on in it. */
export function tryIn(hash: string): string | undefined {
  return fieldIn(hash, /&play=([0-9a-z]{1,12})/);
}

/** After a link to a game: the step, and the moves of a variation from there. */
export function placeIn(hash: string): { step?: number; line: string } {
  const step = fieldIn(hash, /&step=(\d{1,9})/);
  const line = fieldIn(hash, /&line=([0-9a-z+/-]+)/) ?? "";
  return { step: step ? Number(step) : undefined, line };
}

function fieldIn(hash: string, field: RegExp): string | undefined {
  return unescaped(hash).match(field)?.[1];
}
