/** What an address of the first page asks for. */

const PAGES = ["play", "course", "guide", "notebooks"] as const;

/** Any other hash is a link to a game. */
export function pageIn(hash: string): (typeof PAGES)[number] | "shared" {
  return PAGES.find((page) => hash === `#${page}`) ?? (hash.length > 1 ? "shared" : "play");
}

/** The lesson that the guide has linked to, if it is one of these. */
export function lessonIn(query: string, lessons: string[]): string | undefined {
  return lessons.find((it) => it === new URLSearchParams(query).get("lesson"));
}
