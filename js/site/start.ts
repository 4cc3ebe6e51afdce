/** The site's first page. It is never left for another part or language, so Python starts once. */

import { LANGUAGES, type Language } from "../src/generated/wire.ts";
import { lessonIn, pageIn } from "./address.ts";
import { Boards, type Wanted } from "./boards.ts";
import { SharedGame } from "./link/shared-game.ts";
import { type Choices, recall } from "./memory.ts";
import { type Refusal, refusalOf, Store } from "./storage/store.ts";
import { preferredLanguage, say, type Word } from "./words.ts";

/** From ft_widget/site/pages.py. */
interface Config {
  pages: Record<Language, string>;
  guides: Record<Language, string>;
  course?: string;
  lessons: string[];
  deals: number;
}

const part = (selector: string) => document.querySelector(selector) as HTMLElement;
const all = (selector: string) => document.querySelectorAll<HTMLAnchorElement>(selector);
const config: Config = JSON.parse(part("#site").textContent ?? "");
const download = part("header button") as HTMLButtonElement;
const dark = matchMedia("(prefers-color-scheme: dark)");
let language = document.documentElement.lang as Language;
let refusal: Refusal = "";

const store = new Store(new URL(".", location.href));
const boards = new Boards({
  element: part(".boards"),
  store,
  stored: store.probe().catch((error) => {
    setRefusal(refusalOf(error));
    return [];
  }),
  language: () => language,
  setLanguage,
  setRefusal,
  go,
  changed,
  refuseLink: (name, cause) => shared.refuse(name, cause),
});
const shared = new SharedGame({
  element: part(".shared"),
  note: part(".playing-on"),
  boards,
  language: () => language,
  go,
});

function show(): void {
  const lesson = lessonIn(location.search, config.lessons);
  const asked = pageIn(location.hash);
  const page = lesson && asked === "course" ? "lessons" : asked;
  const wanted = wantedOn(page, lesson);
  const hasBoard = wanted || page === "play on";
  const current = page === "lessons" ? "guide" : page;
  for (const link of all("nav a")) link.ariaCurrent = link.dataset.word === current ? "page" : null;
  for (const section of all("main > section")) {
    section.hidden = !section.matches(hasBoard ? ".boards" : `.${page}`);
  }
  download.hidden = !hasBoard;
  if (wanted) boards.show(wanted);
  if (page === "guide") showGuide();
  shared.show();
}

function wantedOn(name: ReturnType<typeof pageIn>, lesson?: string): Wanted | undefined {
  const deal = Math.floor(Math.random() * config.deals);
  if (name === "play") return { name, folder: "my-games", sight: `deal-${deal}` };
  if (name === "course") return { name, folder: "my-work", sight: name, course: config.course };
  if (name !== "lessons") return;
  return { name, folder: "my-work", sight: `lesson-${lesson ?? config.lessons[0]}`, lesson };
}

function changed(): void {
  const { isReady, name } = boards.shown ?? {};
  download.disabled = !isReady;
  // From here on Python knows the lesson, and the player may go on to another.
  if (isReady && name === "lessons" && location.search && location.hash === "#course") {
    history.replaceState(null, "", `${location.pathname}#lessons`);
  }
}

async function showGuide(): Promise<void> {
  const [section, wanted] = [part(".guide"), language];
  if (section.lang === wanted) return;
  const page = await fetch(config.guides[wanted])
    .then((response) => response.text())
    .catch(() => "");
  const book = new DOMParser().parseFromString(page, "text/html").querySelector(".ft-book");
  if (wanted !== language) return;
  section.replaceChildren(book ?? say(language, "download_failed"));
  section.lang = book ? wanted : "";
  boards.startPython();
}

function setLanguage(chosen: Language): void {
  language = document.documentElement.lang = chosen;
  history.replaceState(null, "", config.pages[language] + location.search + location.hash);
  for (const element of all("[data-word]")) {
    element.textContent = say(language, element.dataset.word as Word);
  }
  for (const element of all("[data-languages]")) {
    element.hidden = !element.dataset.languages?.split(" ").includes(language);
  }
  (part("nav [data-word=guide]") as HTMLAnchorElement).href = config.guides[language];
  for (const link of all("nav a:not([data-word=guide])")) link.pathname = location.pathname;
  document.title = say(language, "title");
  setRefusal(refusal);
  if (pageIn(location.hash) === "guide") showGuide();
  if (pageIn(location.hash) === "shared") shared.show();
}

function setRefusal(now: Refusal): void {
  refusal = now;
  part(".refusal").textContent = refusal && say(language, refusal);
  part("[data-word=storage]").hidden = Boolean(refusal);
}

function go(hash: string, query = ""): void {
  history.pushState(null, "", location.pathname + query + hash);
  show();
}

/** The links work with no script too, and in a new tab. Here they stay on the page. */
function follow(event: MouseEvent): void {
  const link = (event.target as Element).closest<HTMLAnchorElement>("header a, .guide a");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (link.hreflang) {
    boards.choose({ language: link.hreflang as Language });
    part(".languages a:not([hidden])").focus();
  } else if (link.dataset.page) document.getElementById(link.hash.slice(1))?.scrollIntoView();
  else go(link.hash || "#guide", link.closest("nav") ? "" : link.search);
}

dark.onchange = () => document.body.classList.toggle("dark", dark.matches);
document.body.classList.toggle("dark", dark.matches);
download.onclick = () => boards.download();
addEventListener("click", follow);
addEventListener("popstate", () => {
  setLanguage(language);
  show();
});
// An address that names a language gets it. The site's plain address gets the visitor's own.
const own = recall<Choices>("choices", {}).language ?? preferredLanguage();
if (language === LANGUAGES[0] && own !== language) setLanguage(own);
show();
