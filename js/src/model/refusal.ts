/** A refusal, and what it is about, so that it can be said where the player looks. */

import type { Command } from "../generated/wire.ts";
import type { CardId, Pile } from "./encoding.ts";

export interface Subject {
  card?: CardId;
  /** Where the card was to go, or the pile that had none to give. */
  pile?: Pile;
  field?: "deal" | "load";
}

export interface Refusal extends Subject {
  /** Asked anew each time, since the language may change. */
  text: () => string;
  /** Of a pasted record. */
  line?: number;
}

export function subjectOf(command: Command): Subject {
  if (command.do === "move") return { card: command.cards[0], pile: command.target };
  if (command.do === "draw") return { pile: "stock" };
  return command.do === "deal" || command.do === "load" ? { field: command.do } : {};
}
