// Made by tools/page_types.py from ft_widget/board, which has the comments. Do not edit.

export const SUITS = "CSHD" as const;
export const RANKS = "A23456789TJQK" as const;
export const COLUMNS = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12", "13"] as const;
export const FOUNDATIONS = ["f1", "f2", "f3", "f4", "f5", "f6", "f7", "f8"] as const;
export const LANGUAGES = ["en", "nb"] as const;
export const COACH_WINS = {"forty-thieves": 43, "josephine": 58, "limited": 96, "lucas": 99} as const;
export const SETTINGS = ["language", "auto_home", "tutor", "count", "four_color", "sound", "clock", "speed"] as const;
export const SWITCHES = ["auto_home", "tutor", "count", "four_color", "sound", "clock"] as const;
export const EXPORTED_SETTINGS = ["language", "four_color", "sound", "speed"] as const;
export const FACE_UP = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12", "13", "waste", "f1", "f2", "f3", "f4", "f5", "f6", "f7", "f8"] as const;
export const PILES = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12", "13", "waste", "f1", "f2", "f3", "f4", "f5", "f6", "f7", "f8", "stock"] as const;
export const OPEN = -1 as const;
export const CLOSE = -2 as const;
export const UNSEEN = -1 as const;
export const MOVE_TIME = 550 as const;
export const GLANCE_TIME = 1500 as const;
export const LETTER_TIME = 55 as const;
export const LONGEST_READ = 60000 as const;
export const FASTEST_READ = 1.5 as const;
export const AUTHORS = ["player", "hint", "solver", "strategy", "auto"] as const;
export const GAMES = {"forty-thieves": [10, 4, false, false], "josephine": [10, 4, true, false], "limited": [12, 3, false, false], "lucas": [13, 4, true, false]} as const;
export const LINK = {"version": 1, "digits": "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz", "prime": 916132829, "texts": ["Title", "Goal", "Prompt", "Lesson", "LessonGoal", "Course", "(built in)", "CourseLessons", "Hints", "SolutionShown", "yes", "AutosaveAssisted", "some", "playing", "AutosaveStarted", "1", "AutosavePlayed", "1", "AutosaveResult", "won", "AutosaveCheck"], "letters": 50000, "moves": 10000, "text": 200000, "nesting": 1000, "endings": ["playing", "won", "lost", "stuck"]} as const;

export type DealKind = "random" | "easy" | "medium" | "hard" | "daily" | "same";

export type FaceUp = "1" | "2" | "3" | "4" | "5" | "6" | "7" | "8" | "9" | "10" | "11" | "12" | "13" | "waste" | "f1" | "f2" | "f3" | "f4" | "f5" | "f6" | "f7" | "f8";

export type Language = "en" | "nb";

export type Mark = Array<[Pile, number]>;

export type Panel = "moves" | "record" | "analysis" | "tracker" | "review" | "games" | "statistics" | "rules" | "guide" | "settings" | "lessons";

export type Pile = "1" | "2" | "3" | "4" | "5" | "6" | "7" | "8" | "9" | "10" | "11" | "12" | "13" | "waste" | "f1" | "f2" | "f3" | "f4" | "f5" | "f6" | "f7" | "f8" | "stock";

export type Piles = Record<FaceUp, Array<number>>;

export type Status = "playing" | "won" | "lost" | "stuck";

export type Command =
  | { do: "again" }
  | { do: "another" }
  | { do: "answer"; step: number }
  | { do: "ask" }
  | { do: "back" }
  | { do: "better plan" }
  | { do: "choose"; line: string }
  | { do: "clock" }
  | { do: "comment"; game: number; line: string; text: string }
  | { do: "deal"; text: string }
  | { do: "dismiss" }
  | { do: "draw" }
  | { do: "finish" }
  | { do: "follow"; line: string }
  | { do: "go back" }
  | { do: "hindsight" }
  | { do: "hint" }
  | { do: "keep" }
  | { do: "keep review" }
  | { do: "keep variation" }
  | { do: "lesson"; text: string }
  | { do: "link" }
  | { do: "load"; text: string }
  | { do: "mark"; game: number; line: string; mark: Mark }
  | { do: "more games" }
  | { do: "move"; cards: Array<number>; source: FaceUp; target: FaceUp }
  | { do: "never mind" }
  | { do: "new"; kind: DealKind }
  | { do: "next" }
  | { do: "nudge" }
  | { do: "open"; text: string }
  | { do: "plan" }
  | { do: "play on"; line: string }
  | { do: "practice"; text: string }
  | { do: "preview"; line: string }
  | { do: "redo" }
  | { do: "refine" }
  | { do: "review" }
  | { do: "revisit"; step: number }
  | { do: "rules"; text: string }
  | { do: "safe" }
  | { do: "see why" }
  | { do: "seek"; step: number }
  | { do: "solution" }
  | { do: "solve"; show: boolean }
  | { do: "stop" }
  | { do: "stop review" }
  | { do: "strategy"; index: number }
  | { do: "study"; text: string }
  | { do: "sync" }
  | { do: "teach"; step: number }
  | { do: "think again" }
  | { do: "undo" }
  | { do: "visit"; step: number; line: string }
  | { do: "watch"; step: number; interruptions: number };

export interface SettingTraits {
  language: Language;
  auto_home: boolean;
  tutor: boolean;
  count: boolean;
  four_color: boolean;
  sound: boolean;
  clock: boolean;
  speed: number;
  panel: Panel | null;
}

export interface PanelData {
  analysis?: AnalysisData;
  tracker?: TrackerData;
  review?: ReviewData | null;
  games?: GamesData;
  statistics?: StatisticsData;
  guide?: string;
  lessons?: LessonsData;
}

export interface Frame {
  serial: number;
  more: boolean;
  revision: number;
  author: string | null;
  answered: Record<string, number>;
  replay: boolean;
  interruptions: number;
  game: number;
  side: SideData | null;
  assisted: boolean;
  saved: boolean;
  hasSite: boolean;
  link: string;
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
  message: MessageData | null;
  refusal: RefusalData | null;
  plan: HintArrows | null;
  loss: Array<Mark> | null;
  question: string;
  questionPrinciple: string | null;
  strategies: Array<string>;
  strategy: number;
  lesson: LessonData | null;
  course: boolean;
  count: Array<CountCell>;
}

export interface GameData {
  start: Piles;
  stock: number;
  title: string;
  tokens: Array<number | string | Array<Mark>>;
  end: number;
  ending: Status;
}

export interface Arrows {
  line: string;
  arrows: Array<Arrow>;
  reason: string;
}

export interface AnalysisData {
  problem: string;
  plans: Array<PlanRow>;
  can_refine: boolean;
}

export interface TrackerData {
  unseen: Array<string>;
  wanted: Record<string, Array<[FaceUp, number]>>;
}

export interface ReviewData {
  progress: number | null;
  problem: string;
  outdated: boolean;
  moves: number;
  curve: Array<[number, number]>;
  faults: Array<ReviewRow>;
  good: Array<ReviewRow>;
  good_title: string;
  accuracy: number | null;
  scale: string;
  summary: Array<string>;
  conclusion: string;
  takeaways: Array<ReviewRow>;
  hindsight: number | null;
}

export interface GamesData {
  rows: Array<GameRow>;
  count: number;
  reading: boolean;
}

export interface StatisticsData {
  html: string;
  reading: boolean;
}

export interface LessonsData {
  score: string;
  summary: Array<SummaryRow>;
  rows: Array<LessonRow>;
  warning: string;
}

export interface SideData {
  title: string;
  text: string;
  ownStep: number;
  fork: number;
  canKeep: boolean;
  wouldAdd: "variation" | "comment" | null;
  helped: boolean;
  isBesideExercise: boolean;
  opener: [string, string] | null;
}

export interface RulesData {
  name: string;
  title: string;
  columns: number;
  depth: number;
  runs: boolean;
  acesHome: boolean;
}

export interface MessageData {
  number: number;
  text: string;
  tone: "info" | "refusal" | "error";
  principle: string | null;
}

export interface RefusalData {
  page: string;
  number: number;
  text: string;
  line: number;
  stale: boolean;
}

export interface HintArrows {
  line: string;
  arrows: Array<Arrow>;
  reason: string;
  part: string;
  by: string;
  principle: string | null;
  isChanged: boolean;
  hasBetter: boolean;
}

export interface LessonData {
  title: string;
  place: string;
  prompt: string;
  goal: string;
  text: string;
  principle: string | null;
  state: "trying" | "solved" | "failed" | "shown" | "over";
  marks: Array<Mark>;
  isSolved: boolean;
  hasSolution: boolean;
  hasNext: boolean;
}

export interface CountCell {
  principle: string;
  label: string;
  points: string;
  change: string;
}

export interface Arrow {
  card: number;
  moves: Array<number>;
  number: number;
}

export interface PlanRow {
  line: string;
  arrows: Array<Arrow>;
  reason: string;
  title: string;
  principle: string | null;
  previewed: boolean;
  count: string;
  odds: Array<number>;
}

export interface ReviewRow {
  step: number;
  kind: "good" | "doubtful" | "mistake" | "takeaway";
  figure: string;
  unit: string;
  title: string;
  text: string;
  principle: string | null;
  has_lesson: boolean;
}

export interface GameRow {
  key: string;
  number: string;
  game: string;
  deal: string;
  title: string;
  outcome: "won" | "assisted" | "lost" | "left" | "playing" | "watched" | "lesson" | "shared";
  length: number;
  home: number;
  current: boolean;
}

export interface SummaryRow {
  principle: string;
  title: string;
  note: string;
}

export interface LessonRow {
  name: string;
  number: number;
  title: string;
  note: string;
  solved: boolean;
  current: boolean;
}
