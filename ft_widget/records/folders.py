"""Folders that people have filled."""

import os
import re
import unicodedata
from pathlib import Path

from ..engine import GameError, quote


def entries_of(folder: str | os.PathLike[str]) -> list[Path]:
    """By name, with 2 before 10, and without what Python, Jupyter and macOS leave there."""
    if not (path := Path(folder).expanduser().absolute()).is_dir():
        raise GameError(f"There is no folder {quote(os.fspath(folder))}")
    return sorted((it for it in path.iterdir() if not it.name.startswith((".", "__"))), key=_order)


def name_on_disk(name: str) -> str:
    """macOS spells å as two characters, which nobody types."""
    return unicodedata.normalize("NFC", name)


def _order(path: Path) -> tuple[str, str]:
    name = name_on_disk(path.stem).casefold()
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), name), path.name
