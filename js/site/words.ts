/** The site's own words, from the files that Python reads too. */

import { site as en } from "../../ft_widget/texts/languages/en.json";
import { site as nb } from "../../ft_widget/texts/languages/nb.json";
import type { Language } from "../src/generated/wire.ts";

export type Word = keyof typeof en;

const WORDS: Record<Language, typeof en> = { en, nb };

export function say(language: Language, word: Word): string {
  return WORDS[language][word];
}

/** The first of the browser's languages that the site has. */
export function preferredLanguage(wanted = navigator.languages): Language {
  const codes = wanted.map((it) => it.split("-")[0].replace(/^n[no]$/, "nb"));
  return (codes.find((it) => it in WORDS) as Language | undefined) ?? "en";
}
