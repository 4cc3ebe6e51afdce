/** What the first page and its worker say to each other. */

import type { Traits } from "../../src/model/link.ts";
import type { Refusal } from "../storage/store.ts";

/** The keywords of `Boards.open` in ft_widget/site/visitor.py. */
export interface Opening {
  name: string;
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
}

export type Request =
  | { open: Opening }
  | { board: string; traits: Partial<Traits> }
  | { board: string; command: unknown }
  | { pack: string };

export type News =
  /** From 0 to 1. */
  | { progress: number }
  | { failure: "download" | "python"; cause: string }
  | { refusal: Refusal }
  | { board: string; traits: Partial<Traits> }
  | { opened: string }
  /** Its link has not passed Python's checks. */
  | { unopened: string; cause: string }
  /** A zip file, in base64. */
  | { packed: string; archive: string };
