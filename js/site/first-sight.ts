/** What a board shows until Python is there: its last traits in this tab, or a newcomer's. */

import type { Piles } from "../src/generated/wire.ts";
import type { Traits } from "../src/model/link.ts";
import { recall, remember } from "./memory.ts";

/** Traits from another release may not fit this one's board. */
const VERSION = new URL(import.meta.url).search;

export function rememberSight(tab: string, board: string, traits: Traits): void {
  const { course, side } = traits._frame;
  if (side) return; // a board opens at the player's own game
  const { lessons } = traits._panel_data;
  const panel = course && lessons ? "lessons" : null;
  const kept = { ...traits, panel, _panel_data: panel ? { lessons } : {} };
  remember(`${tab} ${board}`, { [VERSION]: kept });
}

export function lastSight(tab: string, board: string): Traits | undefined {
  const sights = [tab, ...recall<string[]>("tabs", [])].map(
    (each) => recall<Record<string, Traits>>(`${each} ${board}`, {})[VERSION],
  );
  return sights.find(Boolean);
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
  return {
    ...traits,
    _frame: { ...traits._frame, piles, deal: "" },
    _game_data: { ...traits._game_data, start: piles },
  };
}

/** With nothing that was said or under way, and unlike any frame that Python will send. */
export function atRest(traits: Traits): Traits {
  const unsaid = { message: null, refusal: null, plan: null, thinking: "", question: "" };
  const still = { revision: -1, game: -1, more: false, replay: false, notices: [], answered: {} };
  return { ...traits, _frame: { ...traits._frame, ...unsaid, ...still, hasSite: true } };
}
