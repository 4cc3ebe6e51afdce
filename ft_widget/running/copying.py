"""A hand-in runs in a copy of its folder, so that what it writes reaches nobody's files."""

import os
import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ..engine import GameError, quote
from ..records import is_hidden
from ..texts import number, say

MAX_FILES, MAX_BYTES = 10_000, 500 * 2**20


class Handouts(NamedTuple):
    """The teacher's files, which every hand-in finds beside it."""

    folder: Path = Path()
    contents: Sequence[Path] = ()


def list_contents(folder: Path, leave_out: frozenset[Path]) -> list[Path] | None:
    """The files and folders to copy, or None as soon as they are too many or too large."""
    contents, size = [], 0
    for path in _walk(folder, leave_out):
        if os.access(path, os.R_OK) and (path.is_file() or path.is_dir()):
            contents.append(path)
            size += path.stat().st_size
        if len(contents) > MAX_FILES or size > MAX_BYTES:
            return None
    return contents


def list_handouts(folder: str | os.PathLike[str]) -> Handouts:
    shown = quote(os.fspath(folder))
    if not (path := Path(folder).expanduser().absolute()).is_dir():
        raise GameError(say("hand_ins.no_folder", path=shown))
    if (contents := list_contents(path, frozenset())) is None:
        raise GameError(say("hand_ins.large_handouts", path=shown, **limits()))
    return Handouts(path, tuple(contents))


def limits() -> dict[str, object]:
    return {"files": number(MAX_FILES), "size": MAX_BYTES >> 20}


def copy_contents(contents: Sequence[Path], folder: Path, copy: Path) -> None:
    """Links become files, and every file can be written. What is in `copy` already stays."""
    copy.mkdir(parents=True, exist_ok=True)
    for path in contents:
        target = copy / path.relative_to(folder)
        if target.exists() or not target.parent.is_dir():
            continue
        if path.is_dir():
            target.mkdir()
        else:
            shutil.copyfile(path, target)
            target.chmod(path.stat().st_mode | 0o600)


def _walk(folder: Path, leave_out: frozenset[Path]) -> Iterator[Path]:
    for parent, folders, files in os.walk(folder, followlinks=True):
        here = Path(parent)
        folders[:] = [it for it in folders if here / it not in leave_out and _is_work(here / it)]
        yield from (here / it for it in (*folders, *files) if here / it not in leave_out)


def _is_work(folder: Path) -> bool:
    """Not a tool's folder, such as .git or a virtual environment."""
    is_environment = os.access(folder / "pyvenv.cfg", os.F_OK)
    return not (is_hidden(folder.name) or is_environment)
