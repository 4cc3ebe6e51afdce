"""Folders that people have filled."""

import os
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from ..engine import GameError, quote


def entries_of(folder: str | os.PathLike[str]) -> Iterator[Path]:
    """By name, with 2 before 10, and without what Python, Jupyter and macOS leave there."""
    if not (path := Path(folder).expanduser().absolute()).is_dir():
        raise GameError(f"There is no folder {quote(os.fspath(folder))}")
    with os.scandir(path) as entries:  # one string for each, since there may be very many
        keys = sorted(_order(it.name) for it in entries if not it.name.startswith((".", "__")))
    return (path / key.partition("\0")[2] for key in keys)


def records_in(folder: str | os.PathLike[str]) -> Iterator[Path]:
    return (it for it in entries_of(folder) if it.suffix.lower() == ".ft" and it.is_file())


def name_on_disk(name: str) -> str:
    """macOS spells å as two characters, which nobody types."""
    return unicodedata.normalize("NFC", name)


def _order(name: str) -> str:
    stem = name_on_disk(Path(name).stem).casefold()
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), stem) + "\0" + name
