"""Trying one hand-in as a tournament would, so that a student sees what the teacher will see."""

import os
from pathlib import Path, PurePosixPath
from statistics import fmean
from tempfile import TemporaryDirectory

from ..engine import GameError, errors_in, quote
from ..pictures import charts
from ..running import HandIn, Source, StrategyResult, check_processes, is_code, is_in_hand_in
from ..texts import Phrase, number, say, translate
from .archives import Unpacker, files_in, noting
from .comparing import compare, random_deals
from .hand_ins import blank_source, source_of
from .report import notes_on, show_notes
from .spreadsheets import FilePath

_DEALS = 3


class HandInCheck:
    """`ok` says that it makes moves, and that nothing failed. `notes` are the teacher's too."""

    def __init__(
        self, ok: bool, title: Phrase, notes: list[tuple[Phrase, str]], language: str
    ) -> None:
        self.ok, self._title, self._notes, self._language = ok, title, notes, language
        self.notes = [translate(words, language) for words, _ in notes]

    def __bool__(self) -> bool:
        return self.ok

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        return charts.mime_bundle(*show_notes([(self._title, ""), *self._notes], self._language))

    def __repr__(self) -> str:
        return self._repr_mimebundle_()["text/plain"]


def check_hand_in(
    path: FilePath,
    *,
    files: FilePath | None = None,
    cell_timeout: float = 60,
    load_timeout: float = 300,
    language: str = "en",
) -> HandInCheck:
    """Load a notebook or script as it is saved, play a few deals, and say what happened.

    `path` may also be one student's zip or folder, and `files` is as in `load_strategies`.
    Inside a hand-in it does nothing.
    """
    if is_in_hand_in():  # or a notebook that checks itself would never end
        return HandInCheck(True, say("hand_ins.check_inside"), [], language)
    with errors_in(language):
        check_processes()
        blank = blank_source(cell_timeout, load_timeout, files)
        if not (file := Path(path).expanduser().absolute()).exists():
            raise GameError(say("hand_ins.not_found", path=quote(os.fspath(path))))
    with TemporaryDirectory(prefix="ft-") as folder:
        source = _source_of(file, Path(folder), blank)
        source = source or blank._replace(problem=say("hand_ins.no_code"))
        deals = random_deals(_DEALS, seed=0)
        comparison = compare([HandIn(file.name, source)], deals, language=language)
    if comparison.interrupted:
        raise KeyboardInterrupt
    return _judge(comparison.results[file.name], language)


def _judge(result: StrategyResult, language: str) -> HandInCheck:
    games, loading = result.games.values(), result.loading
    assert loading
    ok = not result.has_failures and any(it.packed_moves for it in games)
    fault = "faulty" if loading.is_loaded else "unloaded"
    key = fault if result.has_failures else "ok" if ok else "idle"
    title = say(
        f"hand_ins.check_{key}",
        file=result.name,
        seconds=number(loading.seconds, 1),
        games=len(games),
        home=number(fmean(it.home for it in games), 1),
    )
    return HandInCheck(ok, title, list(notes_on(result)), language)


def _source_of(file: Path, empty_folder: Path, blank: Source) -> Source | None:
    if file.is_dir():
        return source_of(file, {}, blank)
    if is_code(file):
        return blank._replace(path=file, folder=file.parent)
    unpacker = Unpacker(empty_folder, {})
    with noting(".", unpacker.unreadable):
        unpacker.add(files_in(file, PurePosixPath(file.name), unpacker.unreadable))
    return source_of(empty_folder, unpacker.unreadable, blank)
