"""The types of the wire. tools/page_types.py writes them, and the constants, as TypeScript.

`Annotated[str, names]` is one of those names.
"""

from typing import Annotated, Literal, TypedDict

from ...engine import COLUMNS, FOUNDATIONS
from ...play import PANELS, Tone
from ...records import Outcome, Statistics
from ...texts import LANGUAGES

FACE_UP = (*COLUMNS, "waste", *FOUNDATIONS)
PILES = (*FACE_UP, "stock")
OPEN, CLOSE = -1, -2  # the brackets around a variation, among a game's tokens
UNSEEN = -1  # in place of the id of the next card of the stock

FaceUp = Annotated[str, FACE_UP]
Language = Annotated[str, LANGUAGES]
Panel = Annotated[str, PANELS]
Status = Annotated[str, ("playing", "won", "lost", "stuck")]
Piles = dict[FaceUp, tuple[int, ...]]  # cards' ids, top card last
Pile = Annotated[str, PILES]
Mark = list[tuple[Pile, int]]  # a ring's spot, or an arrow's two; the place counts from the bottom


class Said(TypedDict):
    number: int
    text: str
    tone: Tone


class Refused(TypedDict):
    """An intent that was not carried out."""

    page: str
    number: int
    text: str
    line: int  # of a pasted record, or 0


class RulesData(TypedDict):
    name: str  # as a record spells them
    title: str
    columns: int  # the other ones are empty, and are not shown
    depth: int
    runs: bool
    acesHome: bool


class SideData(TypedDict):
    title: str
    text: str
    ownStep: int  # of the player's game
    fork: int
    canKeep: bool
    keptAs: Literal["variation", "comment"] | None
    helped: bool


class Arrow(TypedDict):
    """A card, and the moves that bring it to the arrow's head. With none, it is only marked."""

    card: int  # UNSEEN for a draw
    moves: list[int]


class Arrows(TypedDict):
    """A plan as text for Python, and its present stage for the page to draw."""

    line: str
    arrows: list[Arrow]
    reason: str


class HintArrows(Arrows):
    """A nudge has no line."""

    part: str  # of the line, if that has later stages
    by: str


class LessonData(TypedDict):
    title: str  # none for a second try
    prompt: str
    goal: str
    text: str
    state: Literal["trying", "solved", "failed", "shown"]
    marks: list[Mark]  # the teacher's
    hasSolution: bool
    hasNext: bool


class Frame(TypedDict):
    """All that the page needs to draw a position. It never holds the stock's order."""

    serial: int  # so that every frame is a change, even where nothing else is
    more: bool  # Python has more to tell, and waits to be polled
    revision: int
    author: str | None
    answered: dict[str, int]
    replay: bool
    game: int  # changes when the player's game is another
    side: SideData | None  # with one, the position below is the side game's
    assisted: bool
    saved: bool  # in an autosave folder
    seconds: int
    rules: RulesData
    deal: str  # as text, since JavaScript's numbers end at 2^53
    step: int
    status: Status
    piles: Piles
    stock: int
    targets: dict[str, list[FaceUp]]  # each card that can be picked up, and the piles that take it
    canFinish: bool
    thinking: str
    notices: list[str]
    message: Said | None
    refusal: Refused | None
    plan: HintArrows | None
    loss: list[Mark] | None  # once the coach has said that the game is lost: the proof's rings
    question: str  # the tutor's
    strategies: list[str]
    strategy: int
    lesson: LessonData | None
    course: bool


class GameData(TypedDict):
    """A whole game. Tokens come in a record's order: moves, brackets, comments and marks."""

    start: Piles
    stock: int
    title: str
    tokens: list[int | str | list[Mark]]
    end: int  # the last move of the line that is shown, counted among the moves from 1
    ending: Status


class WeighedArrows(Arrows):
    title: str
    previewed: bool
    odds: list[int]  # in percent: the chance, and the ends of its interval


class AnalysisData(TypedDict):
    problem: str
    plans: list[WeighedArrows]


class TrackerData(TypedDict):
    unseen: list[str]
    wanted: dict[str, list[tuple[FaceUp, int]]]


class NoteData(TypedDict):
    step: int
    played: str
    loss: int
    proved: bool
    theme: str


class ReviewData(TypedDict):
    accuracy: int | None
    verdict: str
    curve: list[tuple[int, int]]  # each step, and its odds in percent
    summary: list[str]
    notes: list[NoteData]
    hindsight: int | None
    outdated: bool  # the player has since tried another line


class ReviewUnderWay(TypedDict):
    problem: str
    progress: float


class GameRow(TypedDict):
    key: str
    number: int
    game: str  # none for Forty Thieves
    deal: str
    title: str
    outcome: Outcome
    length: int
    home: int
    current: bool


class GamesData(TypedDict):
    statistics: Statistics  # by the present rules
    others: list[tuple[str, Statistics]]
    rows: list[GameRow]
    count: int
    reading: bool  # records that were put in the folder, a few for each frame


class ProgressData(TypedDict):
    headline: str
    accuracies: list[int]
    themes: list[tuple[str, int, int]]  # each with its count of mistakes, and the points lost
    unreviewed: int
    done: float | None  # of reviewing them
    problem: str


class LessonRow(TypedDict):
    name: str
    title: str
    solved: bool
    current: bool


class PanelData(TypedDict, total=False):
    """What the open panel shows."""

    analysis: AnalysisData
    tracker: TrackerData
    games: GamesData
    lessons: list[LessonRow]
    progress: ProgressData
    review: ReviewData | ReviewUnderWay


class SettingTraits(TypedDict):
    """The traits that the page may write."""

    language: Language
    auto_home: bool
    four_color: bool
    tutor: bool
    sound: bool
    clock: bool
    speed: float
    panel: Panel | None


class Drop(TypedDict):
    do: Literal["move"]
    cards: list[int]
    source: FaceUp
    target: FaceUp


class Press(TypedDict):
    do: Literal["draw", "undo", "redo", "finish", "stop", "dismiss", "safe", "more games"]


class CoachPress(TypedDict):
    """A strategy that plays on asks for a "plan", which needs no reason."""

    do: Literal["hint", "nudge", "plan", "ask", "think again", "see why", "never mind"]


class SidePress(TypedDict):
    do: Literal["back", "keep", "keep variation"]


class Seek(TypedDict):
    """A replay says "watch" as it goes."""

    do: Literal["seek", "watch"]
    step: int


class Visit(TypedDict):
    do: Literal["visit"]
    step: int
    line: str


class Follow(TypedDict):
    do: Literal["follow", "play on", "choose", "preview"]
    line: str


class Comment(TypedDict):
    """It names its place by the moves from the start, since the cursor may move meanwhile."""

    do: Literal["comment"]
    game: int
    line: str
    text: str


class Toggle(TypedDict):
    """It names its place as a comment does. A mark with no spots stands for all that are there."""

    do: Literal["mark"]
    game: int
    line: str
    mark: Mark


class Typed(TypedDict):
    do: Literal["load", "deal", "open", "lesson", "rules"]
    text: str


class NewGame(TypedDict):
    do: Literal["new"]
    kind: Literal["random", "easy", "medium", "hard", "daily", "same"]


class ChooseStrategy(TypedDict):
    do: Literal["strategy"]
    index: int


class Solve(TypedDict):
    do: Literal["solve"]
    show: bool


class ReviewPress(TypedDict):
    do: Literal[
        "review", "stop review", "hindsight", "go back", "keep review", "review all", "stop all"
    ]


class ReviewStep(TypedDict):
    do: Literal["revisit", "answer", "teach"]
    step: int


class LessonPress(TypedDict):
    do: Literal["solution", "again", "next"]


Intent = (
    Drop | Press | SidePress | Seek | Visit | Follow | Comment | Typed | NewGame | ChooseStrategy
    | Toggle | CoachPress | Solve | ReviewPress | ReviewStep | LessonPress
)  # fmt: skip
