/** What travels between Python and the page. ft_widget/widget/wire.py writes it. */

export const COLUMNS = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "10"] as const;
export const FOUNDATIONS = ["f1", "f2", "f3", "f4", "f5", "f6", "f7", "f8"] as const;
export const FACE_UP = [...COLUMNS, "waste", ...FOUNDATIONS] as const;
export const PILES = [...FACE_UP, "stock"] as const;
export const SUITS = "CSHD";
export const RANKS = "A23456789TJQK";

export type Pile = (typeof PILES)[number];
export type FaceUp = (typeof FACE_UP)[number];
/** Twice a card's place in a sorted deck, plus one for its twin. */
export type CardId = number;
export type Piles = Record<FaceUp, CardId[]>;
export type Status = "playing" | "won" | "lost" | "stuck";
export type Language = "en" | "nb";
export type Panel =
  "moves" | "analysis" | "tracker" | "review" | "statistics" | "record" | "settings" | "rules";

export interface Move {
  card: CardId;
  from: Pile;
  to: FaceUp;
  /** It continues the action of the move before. */
  joined: boolean;
}

export interface Plan {
  line: string;
  moves: number[];
  reason: string;
}

export interface Lesson {
  title: string;
  prompt: string;
  goal: string;
  text: string;
  state: "trying" | "solved" | "failed" | "shown";
  hinted: boolean;
  hasNext: boolean;
}

export interface Frame {
  revision: number;
  author: string | null;
  answered: Record<string, number>;
  /** Python has more to tell, and waits to be polled. */
  more: boolean;
  replay: boolean;
  deal: string;
  step: number;
  status: Status;
  piles: Piles;
  stock: number;
  /** Each card that can be picked up, with the piles that take it. */
  targets: Record<CardId, FaceUp[]>;
  canFinish: boolean;
  hasPrevious: boolean;
  thinking: string;
  notices: string[];
  message: { number: number; text: string; tone: "info" | "refusal" | "error" } | null;
  plan: (Plan & { by: string }) | null;
  strategies?: string[];
  strategy?: number;
  lesson?: Lesson;
}

/** A whole game, in a record's order. Numbers are moves and brackets, and text is a comment. */
export interface Script {
  start: Piles;
  stock: number;
  title: string;
  tokens: (number | string)[];
  ending: Status;
}
export const [OPEN, CLOSE] = [-1, -2];

export interface Review {
  curve: [step: number, percent: number][];
  summary: string[];
  notes: { step: number; played: string; loss: number; proved: boolean }[];
  hindsight: number | null;
  /** The player has since tried another line. */
  outdated: boolean;
}

/** What the open panel shows. */
export interface Insight {
  analysis?: { problem: string; plans: (Plan & { odds: [number, number, number] })[] };
  tracker?: { unseen: string[]; wanted: Record<string, [FaceUp, number][]> };
  statistics?: Record<"played" | "won" | "rate" | "current_streak" | "best_streak", number>;
  review?: Review | { problem: string; progress: number | null };
}

export interface Traits {
  _frame: Frame;
  _script: Script;
  _record: string;
  _insight: Insight;
  _seen: number;
  language: Language;
  auto_home: boolean;
  four_color: boolean;
  speed: number;
  panel: Panel | null;
}

export type Intent =
  | { do: "move"; cards: CardId[]; from: FaceUp; to: FaceUp }
  | { do: "draw" | "undo" | "redo" | "finish" | "hint" | "stop" | "dismiss" }
  | { do: "seek"; step: number; line: string }
  | { do: "follow"; line: string }
  | { do: "comment" | "load" | "deal"; text: string }
  | { do: "new"; kind: "random" | "easy" | "medium" | "hard" | "daily" | "previous" }
  | { do: "strategy"; index: number }
  | { do: "solve"; show: boolean }
  | { do: "review" | "stop review" | "hindsight" | "keep review" }
  | { do: "revisit" | "answer"; step: number }
  | { do: "solution" | "again" | "next" };

/** The part of anywidget's model that the board uses. */
export interface Model {
  get<Name extends keyof Traits>(name: Name): Traits[Name];
  set<Name extends keyof Traits>(name: Name, value: Traits[Name]): void;
  on(event: string, listener: () => void): void;
  save_changes(): void;
  send(message: unknown): void;
}

export function readMove(code: number): Move {
  const [digits, base] = [code >> 1, PILES.length];
  return {
    card: Math.floor(digits / base / base),
    from: PILES[Math.floor(digits / base) % base],
    to: FACE_UP[digits % base],
    joined: code % 2 === 1,
  };
}

/** A card's text, such as "TH". */
export function cardOf(id: CardId): string {
  const place = id >> 1;
  return RANKS[place % RANKS.length] + SUITS[Math.floor(place / RANKS.length)];
}

export function isFoundation(pile: Pile): boolean {
  return pile[0] === "f";
}

/** A move as a record has it, such as "w-f". */
export function notation({ from, to }: Move): string {
  const name = (pile: Pile) => (Number(pile) ? pile : pile[0]);
  return from === "stock" ? "draw" : `${name(from)}-${name(to)}`;
}
