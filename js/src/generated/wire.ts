// Made by tools/page_types.py from ft_widget/widget/wire/schema.py, which has the comments. Do not edit.

export const SUITS = "CSHD" as const;
export const RANKS = "A23456789TJQK" as const;
export const COACH_WINS = {"forty-thieves": 40, "josephine": 58, "limited": 93, "lucas": 99} as const;
export const MOVE_TIME = 550 as const;
export const GLANCE_TIME = 1500 as const;
export const LETTER_TIME = 55 as const;
export const LONGEST_READ = 60000 as const;
export const FASTEST_READ = 1.5 as const;
export const COLUMNS = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12", "13"] as const;
export const FOUNDATIONS = ["f1", "f2", "f3", "f4", "f5", "f6", "f7", "f8"] as const;
export const PANELS = ["moves", "record", "analysis", "tracker", "review", "games", "statistics", "rules", "settings", "lessons"] as const;
export const LANGUAGES = ["en", "nb"] as const;
export const FACE_UP = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12", "13", "waste", "f1", "f2", "f3", "f4", "f5", "f6", "f7", "f8"] as const;
export const PILES = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12", "13", "waste", "f1", "f2", "f3", "f4", "f5", "f6", "f7", "f8", "stock"] as const;
export const OPEN = -1 as const;
export const CLOSE = -2 as const;
export const UNSEEN = -1 as const;

export type Tone = "info" | "refusal" | "error";

export type Outcome = "won" | "assisted" | "lost" | "left" | "playing";

export interface Statistics {
  played: number;
  won: number;
  assisted: number;
  rate: number;
  current_streak: number;
  best_streak: number;
}

export type FaceUp = "1" | "2" | "3" | "4" | "5" | "6" | "7" | "8" | "9" | "10" | "11" | "12" | "13" | "waste" | "f1" | "f2" | "f3" | "f4" | "f5" | "f6" | "f7" | "f8";

export type Language = "en" | "nb";

export type Panel = "moves" | "record" | "analysis" | "tracker" | "review" | "games" | "statistics" | "rules" | "settings" | "lessons";

export type Status = "playing" | "won" | "lost" | "stuck";

export type Piles = Record<FaceUp, Array<number>>;

export type Pile = "1" | "2" | "3" | "4" | "5" | "6" | "7" | "8" | "9" | "10" | "11" | "12" | "13" | "waste" | "f1" | "f2" | "f3" | "f4" | "f5" | "f6" | "f7" | "f8" | "stock";

export type Mark = Array<[Pile, number]>;

export interface Said {
  number: number;
  text: string;
  tone: Tone;
}

export interface Refused {
  page: string;
  number: number;
  text: string;
  line: number;
}

export interface RulesData {
  name: string;
  title: string;
  columns: number;
  depth: number;
  runs: boolean;
  acesHome: boolean;
}

export interface SideData {
  title: string;
  text: string;
  ownStep: number;
  fork: number;
  canKeep: boolean;
  keptAs: "variation" | "comment" | null;
  helped: boolean;
}

export interface Arrow {
  card: number;
  moves: Array<number>;
}

export interface Arrows {
  line: string;
  arrows: Array<Arrow>;
  reason: string;
}

export interface HintArrows {
  line: string;
  arrows: Array<Arrow>;
  reason: string;
  part: string;
  by: string;
}

export interface LessonData {
  title: string;
  prompt: string;
  goal: string;
  text: string;
  state: "trying" | "solved" | "failed" | "shown";
  marks: Array<Mark>;
  hasSolution: boolean;
  hasNext: boolean;
}

export interface Frame {
  serial: number;
  more: boolean;
  revision: number;
  author: string | null;
  answered: Record<string, number>;
  replay: boolean;
  game: number;
  side: SideData | null;
  assisted: boolean;
  saved: boolean;
  seconds: number;
  rules: RulesData;
  deal: string;
  step: number;
  status: Status;
  piles: Piles;
  stock: number;
  targets: Record<string, Array<FaceUp>>;
  canFinish: boolean;
  thinking: string;
  notices: Array<string>;
  message: Said | null;
  refusal: Refused | null;
  plan: HintArrows | null;
  loss: Array<Mark> | null;
  question: string;
  strategies: Array<string>;
  strategy: number;
  lesson: LessonData | null;
  course: boolean;
}

export interface GameData {
  start: Piles;
  stock: number;
  title: string;
  tokens: Array<number | string | Array<Mark>>;
  end: number;
  ending: Status;
}

export interface WeighedArrows {
  line: string;
  arrows: Array<Arrow>;
  reason: string;
  title: string;
  previewed: boolean;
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
  theme: string;
}

export interface ReviewData {
  accuracy: number | null;
  verdict: string;
  curve: Array<[number, number]>;
  summary: Array<string>;
  notes: Array<NoteData>;
  hindsight: number | null;
  outdated: boolean;
}

export interface ReviewUnderWay {
  problem: string;
  progress: number;
}

export interface GameRow {
  key: string;
  number: number;
  game: string;
  deal: string;
  title: string;
  outcome: Outcome;
  length: number;
  home: number;
  current: boolean;
}

export interface GamesData {
  statistics: Statistics;
  others: Array<[string, Statistics]>;
  rows: Array<GameRow>;
  count: number;
  reading: boolean;
}

export interface ProgressData {
  headline: string;
  accuracies: Array<number>;
  themes: Array<[string, number, number]>;
  unreviewed: number;
  done: number | null;
  problem: string;
}

export interface LessonRow {
  name: string;
  title: string;
  solved: boolean;
  current: boolean;
}

export interface PanelData {
  analysis?: AnalysisData;
  tracker?: TrackerData;
  games?: GamesData;
  lessons?: Array<LessonRow>;
  progress?: ProgressData;
  review?: ReviewData | ReviewUnderWay;
}

export interface SettingTraits {
  language: Language;
  auto_home: boolean;
  four_color: boolean;
  tutor: boolean;
  sound: boolean;
  clock: boolean;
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
  do: "draw" | "undo" | "redo" | "finish" | "stop" | "dismiss" | "safe" | "more games";
}

export interface CoachPress {
  do: "hint" | "nudge" | "plan" | "ask" | "think again" | "see why" | "never mind";
}

export interface SidePress {
  do: "back" | "keep" | "keep variation";
}

export interface Seek {
  do: "seek" | "watch";
  step: number;
}

export interface Visit {
  do: "visit";
  step: number;
  line: string;
}

export interface Follow {
  do: "follow" | "play on" | "choose" | "preview";
  line: string;
}

export interface Comment {
  do: "comment";
  game: number;
  line: string;
  text: string;
}

export interface Toggle {
  do: "mark";
  game: number;
  line: string;
  mark: Mark;
}

export interface Typed {
  do: "load" | "deal" | "open" | "lesson" | "rules";
  text: string;
}

export interface NewGame {
  do: "new";
  kind: "random" | "easy" | "medium" | "hard" | "daily" | "same";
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
  do: "review" | "stop review" | "hindsight" | "go back" | "keep review" | "review all" | "stop all";
}

export interface ReviewStep {
  do: "revisit" | "answer" | "teach";
  step: number;
}

export interface LessonPress {
  do: "solution" | "again" | "next";
}

export type Intent = Drop | Press | SidePress | Seek | Visit | Follow | Comment | Typed | NewGame | ChooseStrategy | Toggle | CoachPress | Solve | ReviewPress | ReviewStep | LessonPress;
