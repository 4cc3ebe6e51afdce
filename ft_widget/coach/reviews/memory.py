"""What is kept of each review, so that no game is reviewed twice."""

import hashlib
import json
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ...engine import Game
from ...records import save
from ..facts.contrasts import THEMES
from .findings import Findings, Note

_METHOD = 2  # raise it when a review's figures change, and the old ones are forgotten
_FILE = ".reviews.json"


class Mistake(NamedTuple):
    step: int
    played: str
    better: str
    loss: float
    theme: str | None

    @classmethod
    def of(cls, note: Note) -> "Mistake":
        return cls(note.step, " ".join(note.moves), " ".join(note.line), note.loss, note.theme)


class ReviewSummary(NamedTuple):
    accuracy: float
    play: float
    luck: float
    mistakes: list[Mistake]


_known: dict[str, ReviewSummary] = {}


class ReviewCache:
    """It lasts as long as Python runs, and in a folder for good. A file that fails is no loss."""

    def __init__(self, folder: Path | None = None) -> None:
        self._path = folder and folder / _FILE
        self._saved = self._read()

    def recall(self, game: Game) -> ReviewSummary | None:
        key = _key(game)
        if key in _known and key not in self._saved:
            self._write(key, _known[key])
        return self._saved.get(key)

    def keep(self, findings: Findings) -> ReviewSummary:
        mistakes = [Mistake.of(note) for note in findings.notes]
        _, play, luck, _ = findings.split
        digest = ReviewSummary(findings.accuracy, round(play, 3), round(luck, 3), mistakes)
        _known[key := _key(findings.game)] = digest
        self._write(key, digest)
        return digest

    def _read(self) -> dict[str, ReviewSummary]:
        with suppress(OSError, ValueError, TypeError, AttributeError, RecursionError):
            if self._path:
                return {
                    key: _digest(*it) for key, it in json.loads(self._path.read_bytes()).items()
                }
        return {}

    def _write(self, key: str, digest: ReviewSummary) -> None:
        self._saved = self._read() | self._saved | {key: digest}
        with suppress(OSError):
            if self._path:
                save(json.dumps(self._saved) + "\n", self._path, sync=False)


def _key(game: Game) -> str:
    text = json.dumps([_METHOD, game.start.to_dict(), game.moves])
    return hashlib.sha256(text.encode()).hexdigest()[:24]


def _digest(accuracy: float, play: float, luck: float, mistakes: list[Mistake]) -> ReviewSummary:
    sound = [
        Mistake(
            int(step), str(played), str(better), float(loss), theme if theme in THEMES else None
        )
        for step, played, better, loss, theme in mistakes
    ]
    return ReviewSummary(float(accuracy), float(play), float(luck), sound)
