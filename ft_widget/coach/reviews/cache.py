"""What is kept of a review, in memory and in a folder, so that no game is reviewed twice."""

import hashlib
import json
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ...engine import Game
from ...records import save
from ...strategies import PRINCIPLES
from ..contrasts import THEMES
from .findings import Findings
from .notes import Note

_FILE = ".reviews.json"
_JUDGES = ("search", "strategies", "coach")  # the packages on which a review's figures depend


class Mistake(NamedTuple):
    """As much of a Note as it takes to set it as an exercise."""

    step: int
    played: str
    better: str
    loss: float
    theme: str | None
    principle: str | None = None

    @classmethod
    def of(cls, note: Note) -> "Mistake":
        played, better = " ".join(note.moves), " ".join(note.line)
        return cls(note.step, played, better, note.loss, note.theme, note.principle)


class ReviewSummary(NamedTuple):
    """What is kept of a review. Its fields and a Mistake's are stored in this order."""

    accuracy: float
    play: float
    luck: float
    mistakes: list[Mistake]


_in_memory: dict[str, ReviewSummary] = {}


class ReviewCache:
    """Keeps summaries in memory, and in a file of the `folder`, so that no game is reviewed twice.

    A file that cannot be read or written is ignored, since a review can be made again.
    """

    def __init__(self, folder: Path | None = None) -> None:
        self._path = folder and folder / _FILE
        self._saved = self._read()

    def recall(self, game: Game) -> ReviewSummary | None:
        key = _key(game)
        if key in _in_memory and key not in self._saved:
            self._write(key, _in_memory[key])
        return self._saved.get(key)

    def keep(self, findings: Findings) -> ReviewSummary:
        mistakes = [Mistake.of(note) for note in findings.notes]
        _, play, luck, _ = findings.split
        summary = ReviewSummary(findings.accuracy, round(play, 3), round(luck, 3), mistakes)
        _in_memory[key := _key(findings.game)] = summary
        self._write(key, summary)
        return summary

    def _read(self) -> dict[str, ReviewSummary]:
        with suppress(OSError, ValueError, TypeError, AttributeError, RecursionError):
            if self._path:
                stored = json.loads(self._path.read_bytes()).items()
                return {key: _read_summary(*it) for key, it in stored if key.startswith(_judge())}
        return {}

    def _write(self, key: str, summary: ReviewSummary) -> None:
        self._saved = self._read() | self._saved | {key: summary}
        with suppress(OSError):
            if self._path:
                save(json.dumps(self._saved) + "\n", self._path, sync=False)


def _key(game: Game) -> str:
    text = json.dumps([game.start.to_dict(), game.moves])
    return f"{_judge()}-{hashlib.sha256(text.encode()).hexdigest()[:24]}"


@cache
def _judge() -> str:
    """A digest of the models and the code that review games. A change drops the stored reviews."""
    digest = hashlib.sha256()
    for package in _JUDGES:
        for path in sorted((Path(__file__).parents[2] / package).rglob("*")):
            if path.is_file() and "__pycache__" not in path.parts:
                digest.update(path.read_bytes())
    return digest.hexdigest()[:8]


def _read_summary(
    accuracy: float, play: float, luck: float, mistakes: list[Mistake]
) -> ReviewSummary:
    checked = [_read_mistake(*it) for it in mistakes]
    return ReviewSummary(float(accuracy), float(play), float(luck), checked)


def _read_mistake(
    step: int, played: str, better: str, loss: float, theme: str | None, principle: str | None
) -> Mistake:
    theme = theme if theme in THEMES else None
    principle = principle if principle in PRINCIPLES else None
    return Mistake(int(step), str(played), str(better), float(loss), theme, principle)
