"""Trying one hand-in as a tournament would, so that a student sees what the teacher will see."""

import os
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from ..engine import GameError, errors_in, quote
from ..pictures import charts
from ..texts import number, say, translate
from .archives import Unpacker, files_in, noting
from .comparing import compare, random_deals
from .hand_ins import blank_source, source_of
from .report import notes_on, show_notes
from .results import FAILURES, StrategyResult
from .running import HandIn, Source, check_processes, is_code, is_in_hand_in
from .spreadsheets import FilePath

_DEALS = 3


class HandInCheck:
    """`ok` says that no cell and no game failed. `notes` are those of the teacher's table."""

    def __init__(self, result: StrategyResult, language: str) -> None:
        assert result.loading
        games, loading = result.games.values(), result.loading
        failed = sum(it.ending in FAILURES for it in games)
        self.ok = loading.is_loaded and not loading.failed and not failed
        self._notes, self._language = list(notes_on(result)), language
        self.notes = [translate(words, language) for words, _ in self._notes]
        key = "ok" if self.ok else "faulty" if loading.is_loaded else "unloaded"
        self._title = say(
            f"hand_ins.check_{key}",
            file=result.name,
            seconds=number(loading.seconds, 1),
            games=len(games),
            home=number(sum(it.home for it in games) / len(games), 1),
        )

    def __bool__(self) -> bool:
        return self.ok

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        return charts.mime_bundle(*show_notes([(self._title, ""), *self._notes], self._language))

    def __repr__(self) -> str:
        return self._repr_mimebundle_()["text/plain"]


def check_hand_in(
    path: FilePath, *, cell_timeout: float = 60, load_timeout: float = 300, language: str = "en"
) -> HandInCheck | None:
    """Load a notebook or script as it is saved, play a few deals, and say what happened.

    `path` may also be one student's zip or folder. Inside a hand-in it does nothing.
    """
    if is_in_hand_in():  # or a notebook that checks itself would never end
        return None
    with errors_in(language):
        check_processes()
        blank = blank_source(cell_timeout, load_timeout)
        if not (file := Path(path).expanduser().absolute()).exists():
            raise GameError(say("hand_ins.not_found", path=quote(os.fspath(path))))
    with TemporaryDirectory(prefix="ft-") as folder:
        source = _source_of(file, Path(folder), blank)
        deals = random_deals(_DEALS, seed=0)
        comparison = compare([HandIn(file.name, source)], deals, language=language)
    if comparison.interrupted:
        raise KeyboardInterrupt
    return HandInCheck(comparison.results[file.name], language)


def _source_of(file: Path, empty_folder: Path, blank: Source) -> Source:
    if file.is_dir():
        return source_of(file, {}, blank)
    if is_code(file):
        return blank._replace(path=file, folder=file.parent)
    unpacker = Unpacker(empty_folder, {})
    with noting(".", unpacker.unreadable):
        unpacker.add(files_in(file, PurePosixPath(file.name), unpacker.unreadable))
    return source_of(empty_folder, unpacker.unreadable, blank)
