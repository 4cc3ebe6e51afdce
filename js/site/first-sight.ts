/** What a board shows until Python is there: what Python will open, or else no cards. */

import type { Command, Piles } from "../src/generated/wire.ts";
import type { Traits } from "../src/model/link.ts";
import { recall, remember } from "./memory.ts";
import type { SiteTraits } from "./python/messages.ts";
import type { Store } from "./storage/store.ts";

/** Traits from another release may not fit this one's board. */
const VERSION = new URL(import.meta.url).search;

/** What one board of one tab showed last. Boards whose names begin alike share its place. */
export class LastSight {
  private readonly key: string;
  private readonly owner: string;

  constructor(tab: string, board: string) {
    [this.key, this.owner] = [`${tab} ${board.split(" ")[0]}`, VERSION + board];
  }

  /** Opens the exercise that lay beside the game. Only a reload comes back to that. */
  get command(): Command | undefined {
    const [name, text] = recall<string[]>(`${this.key} exercise`, [], () => sessionStorage);
    return name ? ({ do: name, text } as Command) : undefined;
  }

  remember(traits: SiteTraits): void {
    const { course, side } = traits._frame;
    remember(`${this.key} exercise`, side?.opener, () => sessionStorage);
    if (side) return;
    const { lessons } = traits._panel_data;
    const panel = course && lessons ? "lessons" : null;
    const kept = { ...traits, panel, _panel_data: panel ? { lessons } : {} };
    remember(this.key, { [this.owner]: kept });
  }

  /** Unless another tab or a notebook has played on in the game. */
  async recall(store: Store, isFolderUsed: boolean): Promise<SiteTraits | undefined> {
    const traits = recall<Record<string, SiteTraits | undefined>>(this.key, {})[this.owner];
    if (!traits?.record) return isFolderUsed ? undefined : traits;
    const { path, text } = traits.record;
    return !path || text === (await store.text(path).catch(() => "")) ? traits : undefined;
  }
}

/** `name` is one of the files that ft_widget/site/pages.py writes. */
export async function newcomersSight(name: string, language: string): Promise<Traits> {
  const response = await fetch(`first-sight/${name}.${language}.json`, { cache: "no-cache" });
  if (!response.ok) throw new Error(response.url);
  return response.json();
}

/** For a player whose game only Python can find. */
export function withNoCards(traits: Traits): Traits {
  const empty = Object.keys(traits._frame.piles).map((pile) => [pile, []]);
  const piles = Object.fromEntries(empty) as Piles;
  const words = { title: "…", place: "", prompt: "", goal: "", text: "", marks: [] };
  const lesson = traits._frame.lesson && { ...traits._frame.lesson, ...words };
  const unplayed = { piles, stock: 0, deal: "", step: 0, status: "playing", lesson } as const;
  return {
    ...traits,
    _frame: { ...traits._frame, ...unplayed },
    _game_data: { ...traits._game_data, start: piles, stock: 0, tokens: [], end: 0 },
    _panel_data: {},
  };
}

/** With nothing that was said or under way, and unlike any frame that Python will send. */
export function atRest(traits: Traits): Traits {
  const unsaid = { message: null, refusal: null, plan: null, thinking: "", question: "" };
  const still = { revision: -1, game: -1, more: false, replay: false, notices: [], answered: {} };
  return { ...traits, _frame: { ...traits._frame, ...unsaid, ...still, hasSite: true } };
}
