"""The types of the wire. tools/page_types.py writes them, and the constants, as TypeScript.

`Annotated[str, names]` is one of those names.
"""

from typing import Annotated, Literal, TypedDict

from ...engine import COLUMNS
from ...play import PANELS, Tone
from ...records import Statistics
from ...texts import LANGUAGES

FOUNDATIONS = tuple(f"f{number}" for number in range(1, 9))
FACE_UP = (*COLUMNS, "waste", *FOUNDATIONS)
PILES = (*FACE_UP, "stock")
OPEN, CLOSE = -1, -2  # the brackets around a variation, among a game's tokens

FaceUp = Annotated[str, FACE_UP]
Language = Annotated[str, LANGUAGES]
Panel = Annotated[str, PANELS]
Status = Annotated[str, ("playing", "won", "lost", "stuck")]
Piles = dict[FaceUp, tuple[int, ...]]  # cards' ids, top card last


class Said(TypedDict):
    number: int
    text: str
    tone: Tone


class Arrows(TypedDict):
    """A line to draw, as text for Python and as codes for the page."""

    line: str
    moves: list[int]
    reason: str


class HintArrows(Arrows):
    by: str


class LessonData(TypedDict):
    title: str
    prompt: str
    goal: str
    text: str
    state: Literal["trying", "solved", "failed", "shown"]
    hinted: bool
    hasNext: bool


class Frame(TypedDict):
    """All that the page needs to draw a position. It never holds the stock's order."""

    serial: int  # so that every frame is a change, even where nothing else is
    more: bool  # Python has more to tell, and waits to be polled
    revision: int
    author: str | None
    answered: dict[str, int]
    replay: bool
    deal: str  # as text, since JavaScript's numbers end at 2^53
    step: int
    status: Status
    piles: Piles
    stock: int
    targets: dict[str, list[FaceUp]]  # each card that can be picked up, and the piles that take it
    canFinish: bool
    hasPrevious: bool
    thinking: str
    notices: list[str]
    message: Said | None
    plan: HintArrows | None
    strategies: list[str]
    strategy: int
    lesson: LessonData | None


class GameData(TypedDict):
    """A whole game. Tokens come in a record's order: moves and brackets, and comments as text."""

    start: Piles
    stock: int
    title: str
    tokens: list[int | str]
    ending: Status


class WeighedArrows(Arrows):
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


class ReviewData(TypedDict):
    curve: list[tuple[int, int]]  # each step, and its odds in percent
    summary: list[str]
    notes: list[NoteData]
    hindsight: int | None
    outdated: bool  # the player has since tried another line


class ReviewUnderWay(TypedDict):
    problem: str
    progress: float | None


class PanelData(TypedDict, total=False):
    """What the open panel shows."""

    analysis: AnalysisData
    tracker: TrackerData
    statistics: Statistics
    review: ReviewData | ReviewUnderWay


class SettingTraits(TypedDict):
    """The traits that the page may write."""

    language: Language
    auto_home: bool
    four_color: bool
    speed: float
    panel: Panel | None


class Drop(TypedDict):
    do: Literal["move"]
    cards: list[int]
    source: FaceUp
    target: FaceUp


class Press(TypedDict):
    do: Literal["draw", "undo", "redo", "finish", "hint", "stop", "dismiss"]


class Seek(TypedDict):
    do: Literal["seek"]
    step: int
    line: str


class Follow(TypedDict):
    do: Literal["follow"]
    line: str


class Typed(TypedDict):
    do: Literal["comment", "load", "deal"]
    text: str


class NewGame(TypedDict):
    do: Literal["new"]
    kind: Literal["random", "easy", "medium", "hard", "daily", "previous"]


class ChooseStrategy(TypedDict):
    do: Literal["strategy"]
    index: int


class Solve(TypedDict):
    do: Literal["solve"]
    show: bool


class ReviewPress(TypedDict):
    do: Literal["review", "stop review", "hindsight", "keep review"]


class ReviewStep(TypedDict):
    do: Literal["revisit", "answer"]
    step: int


class LessonPress(TypedDict):
    do: Literal["solution", "again", "next"]


Intent = (
    Drop | Press | Seek | Follow | Typed | NewGame | ChooseStrategy | Solve
    | ReviewPress | ReviewStep | LessonPress
)  # fmt: skip
