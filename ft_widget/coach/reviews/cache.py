"""Keeps the summaries of reviews, in memory and in a folder, so that no game is reviewed twice."""

import hashlib
import json
from contextlib import suppress
from functools import cache
from pathlib import Path

from ...engine import Game
from .findings import Findings
from .summaries import ReviewSummary

# Raise this when a review's figures or a summary's fields change. All games are then reviewed anew.
_EDITION = 4
_FILE = ".reviews.jsonl"
_NETWORKS = Path(__file__).parents[2] / "search" / "data"

_in_memory: dict[str, ReviewSummary] = {}


class ReviewCache:
    """Each line of the folder's file is `[judge, key, value]`. Lines are only ever added.

    The value is a game's summary, or for a record's fingerprint the key of its game. What cannot
    be read or written is ignored, since a review can be made again.
    """

    def __init__(self, folder: Path | None = None) -> None:
        self._path = folder and folder / _FILE
        self._lines = self._read()

    def recall(self, key: str) -> ReviewSummary | None:
        with suppress(LookupError, ValueError, TypeError, OverflowError, RecursionError):
            # `int` refuses NaN and Infinity.
            return ReviewSummary.read(json.loads(self._lines[key], parse_constant=int)[2])
        if summary := _in_memory.get(key):
            self._write(key, summary)
        return summary

    def keep(self, findings: Findings) -> ReviewSummary:
        summary = _in_memory[key := key_of(findings.game)] = ReviewSummary.of(findings)
        if self.recall(key) != summary:
            self._write(key, summary)
        return summary

    def key_in(self, fingerprint: str) -> str | None:
        """The key of the game in a record, if it has been noted."""
        with suppress(LookupError, ValueError, RecursionError):
            return str(json.loads(self._lines[fingerprint])[2])
        return None

    def note_key(self, fingerprint: str, key: str) -> None:
        self._write(fingerprint, key)

    def _read(self) -> dict[str, str]:
        """Our judge's lines, by key. A line is parsed only when it is asked for."""
        start, text = f'["{_judge()}", "', ""
        with suppress(OSError):
            text = self._path.read_text("ascii", "replace") if self._path else ""
        lines = (line for line in text.split("\n") if line.startswith(start))
        return {line[len(start) : line.find('"', len(start))]: line for line in lines}

    def _write(self, key: str, value: object) -> None:
        self._lines = self._lines or self._read()  # another kernel may have begun the file
        mode = "ab" if self._lines else "wb"  # what another judge has written is of no use
        self._lines[key] = json.dumps([_judge(), key, value])
        with suppress(OSError):
            if self._path:
                # One write, so that kernels do not mix their lines. It ends one that a kill cut.
                with self._path.open(mode, buffering=0) as file:
                    file.write(f"\n{self._lines[key]}".encode())


def key_of(game: Game) -> str:
    text = json.dumps([game.deal, game.start.to_dict(), game.moves])
    return hashlib.sha256(text.encode()).hexdigest()[:24]


@cache
def _judge() -> str:
    """Reviews are comparable if they have the same edition and the same networks."""
    networks = b"".join(path.read_bytes() for path in sorted(_NETWORKS.glob("*.bin")))
    return f"{_EDITION}-{hashlib.sha256(networks).hexdigest()[:8]}"
