// Made by tools/page_types.py from ft_widget/widget/wire/schema.py, which has the comments. Do not edit.

export const SUITS = "CSHD" as const;
export const RANKS = "A23456789TJQK" as const;
export const COLUMNS = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "10"] as const;
export const PANELS = ["moves", "analysis", "tracker", "review", "statistics", "record", "settings", "rules"] as const;
export const LANGUAGES = ["en", "nb"] as const;
export const FOUNDATIONS = ["f1", "f2", "f3", "f4", "f5", "f6", "f7", "f8"] as const;
export const FACE_UP = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "waste", "f1", "f2", "f3", "f4", "f5", "f6", "f7", "f8"] as const;
export const PILES = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "waste", "f1", "f2", "f3", "f4", "f5", "f6", "f7", "f8", "stock"] as const;
export const OPEN = -1 as const;
export const CLOSE = -2 as const;

export type Tone = "info" | "refusal" | "error";

export interface Statistics {
  played: number;
  won: number;
  rate: number;
  current_streak: number;
  best_streak: number;
}

export type FaceUp = "1" | "2" | "3" | "4" | "5" | "6" | "7" | "8" | "9" | "10" | "waste" | "f1" | "f2" | "f3" | "f4" | "f5" | "f6" | "f7" | "f8";

export type Language = "en" | "nb";

export type Panel = "moves" | "analysis" | "tracker" | "review" | "statistics" | "record" | "settings" | "rules";

export type Status = "playing" | "won" | "lost" | "stuck";

export type Piles = Record<FaceUp, Array<number>>;

export interface Said {
  number: number;
  text: string;
  tone: Tone;
}

export interface Arrows {
  line: string;
  moves: Array<number>;
  reason: string;
}

export interface HintArrows {
  line: string;
  moves: Array<number>;
  reason: string;
  by: string;
}

export interface LessonData {
  title: string;
  prompt: string;
  goal: string;
  text: string;
  state: "trying" | "solved" | "failed" | "shown";
  hinted: boolean;
  hasNext: boolean;
}

export interface Frame {
  serial: number;
  more: boolean;
  revision: number;
  author: string | null;
  answered: Record<string, number>;
  replay: boolean;
  deal: string;
  step: number;
  status: Status;
  piles: Piles;
  stock: number;
  targets: Record<string, Array<FaceUp>>;
  canFinish: boolean;
  hasPrevious: boolean;
  thinking: string;
  notices: Array<string>;
  message: Said | null;
  plan: HintArrows | null;
  strategies: Array<string>;
  strategy: number;
  lesson: LessonData | null;
}

export interface GameData {
  start: Piles;
  stock: number;
  title: string;
  tokens: Array<number | string>;
  ending: Status;
}

export interface WeighedArrows {
  line: string;
  moves: Array<number>;
  reason: string;
  odds: Array<number>;
}

export interface AnalysisData {
  problem: string;
  plans: Array<WeighedArrows>;
}

export interface TrackerData {
  unseen: Array<string>;
  wanted: Record<string, Array<[FaceUp, number]>>;
}

export interface NoteData {
  step: number;
  played: string;
  loss: number;
  proved: boolean;
}

export interface ReviewData {
  curve: Array<[number, number]>;
  summary: Array<string>;
  notes: Array<NoteData>;
  hindsight: number | null;
  outdated: boolean;
}

export interface ReviewUnderWay {
  problem: string;
  progress: number | null;
}

export interface PanelData {
  analysis?: AnalysisData;
  tracker?: TrackerData;
  statistics?: Statistics;
  review?: ReviewData | ReviewUnderWay;
}

export interface SettingTraits {
  language: Language;
  auto_home: boolean;
  four_color: boolean;
  speed: number;
  panel: Panel | null;
}

export interface Drop {
  do: "move";
  cards: Array<number>;
  source: FaceUp;
  target: FaceUp;
}

export interface Press {
  do: "draw" | "undo" | "redo" | "finish" | "hint" | "stop" | "dismiss";
}

export interface Seek {
  do: "seek";
  step: number;
  line: string;
}

export interface Follow {
  do: "follow";
  line: string;
}

export interface Typed {
  do: "comment" | "load" | "deal";
  text: string;
}

export interface NewGame {
  do: "new";
  kind: "random" | "easy" | "medium" | "hard" | "daily" | "previous";
}

export interface ChooseStrategy {
  do: "strategy";
  index: number;
}

export interface Solve {
  do: "solve";
  show: boolean;
}

export interface ReviewPress {
  do: "review" | "stop review" | "hindsight" | "keep review";
}

export interface ReviewStep {
  do: "revisit" | "answer";
  step: number;
}

export interface LessonPress {
  do: "solution" | "again" | "next";
}

export type Intent = Drop | Press | Seek | Follow | Typed | NewGame | ChooseStrategy | Solve | ReviewPress | ReviewStep | LessonPress;
