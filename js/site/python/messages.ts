/** What the first page and its worker say to each other. */

import type { Command } from "../../src/generated/wire.ts";
import type { Traits } from "../../src/model/link.ts";
import type { Refusal } from "../storage/store.ts";

/** A game's file. An untouched deal has none, and then both are empty. */
export interface GameFile {
  path: string;
  text: string;
}

export interface SiteTraits extends Traits {
  /** Null if Python might not come back to the game. */
  record?: GameFile | null;
}

/** The keywords of `Boards.open` in ft_widget/site/visitor.py. */
export interface Opening {
  name: string;
  /** Where its games are kept. */
  folder: string;
  /** The page's address. */
  site: string;
  tab: string;
  language: string;
  /** The deal that the page has shown, for a visitor who has no game. */
  deal: string;
  course?: string;
  lesson?: string;
  /** The hash of a shared game, with the place to play on from. */
  link?: string;
  /** The game that the page has shown from memory. */
  seen?: { record: GameFile; step: number } | null;
  /** Opens the exercise that lay beside the game. */
  command?: Command;
}

export type Request =
  | { open: Opening }
  | { board: string; traits: Partial<Traits> }
  | { board: string; command: unknown }
  /** Another tab may have played in this board's folder. */
  | { follow: string }
  | { pack: true };

export type News =
  /** From 0 to 1. */
  | { progress: number }
  | { failure: "download" | "python"; cause: string }
  | { refusal: Refusal }
  | { board: string; traits: Partial<SiteTraits> }
  | { opened: string }
  /** Its link has not passed Python's checks. */
  | { unopened: string; cause: string }
  /** A zip file, in base64. */
  | { packed: string };
