/** The lesson that the guide has linked to. It goes into Python's code, so it must be a plain word. */
export function lessonIn(query: string): string | undefined {
  return new URLSearchParams(query).get("lesson")?.match(/^[\w-]+$/)?.[0];
}
