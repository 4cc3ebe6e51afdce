"""What was on the board, and the player's settings: one small file, which may be missing."""

import json
from pathlib import Path
from typing import Any

from ..files import read_bytes, save


class BoardFile:
    def __init__(self, folder: Path) -> None:
        self._path = folder / ".board.json"
        self.unsaved: dict[str, Any] = {}

    def read(self) -> dict[str, Any]:
        """Whoever uses a value checks it. A damaged file is as good as none."""
        try:
            saved = json.loads(read_bytes(self._path))
        except (OSError, ValueError, RecursionError):
            saved = {}
        return (saved if isinstance(saved, dict) else {}) | self.unsaved

    def write(self) -> None:
        """Only our own changes, so that another board's stay."""
        save(json.dumps(self.read(), indent=1) + "\n", self._path, sync=False)
        self.unsaved = {}
