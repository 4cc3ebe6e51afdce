"""Finding the file that plays for each student, in a download or a folder."""

import os
import re
import warnings
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path, PurePosixPath

from ..engine import GameError, check_positive, errors_in, quote
from ..texts import join, say, translate
from .archives import Unreadable, files_in
from .class_list import Roll, Students, take_roll
from .downloads import CODE
from .results import Remark
from .running import STRATEGY, HandIn, Source, is_code, is_notebook, read_cells
from .spreadsheets import FilePath, name_key

_DEFINES_STRATEGY = re.compile(
    rf"^\s*(def\s+{STRATEGY}\b|{STRATEGY}\s*[:=]|from .+ import .*\b{STRATEGY}\b)", re.MULTILINE
)


def load_strategies(
    folder: FilePath,
    *,
    cell_timeout: float = 60,
    load_timeout: float = 300,
    students: Students | None = None,
    language: str = "en",
) -> dict[str, HandIn]:
    """Each student's strategy by name, for `compare`, from a zip or a folder. Nothing is run yet.

    The limits are the seconds that one cell, and a whole file, may take to run.
    """
    with errors_in(language):
        blank = blank_source(cell_timeout, load_timeout)
        roll = take_roll(folder, students, CODE)
        sources = {
            name: source_of(it.path, it.unreadable, blank) for name, it in roll.submissions.items()
        }
        listed = students is not None
        if strays := [name for name in sources if _is_stray(name, sources[name], roll, listed)]:
            note = say("hand_ins.strays", names=", ".join(strays))
            warnings.warn(translate(note, language), stacklevel=2)
        if all(it.problem == say("hand_ins.no_code") for it in sources.values()):
            raise GameError(say("hand_ins.none", folder=quote(os.fspath(folder))))
    sources = _kept_apart({name: it for name, it in sources.items() if name not in strays})
    for name in sources.keys() & roll.unmatched:
        remarks = (Remark(say("hand_ins.unlisted")), *sources[name].remarks)
        sources[name] = sources[name]._replace(remarks=remarks)
    for name in roll.missing:
        sources[name] = blank._replace(problem=say("hand_ins.missing"))
    for name, works in roll.unsure.items():
        sources[name] = blank._replace(problem=say("hand_ins.unsure", works=", ".join(works)))
    names = sorted(sources, key=lambda it: name_key(it, language))
    return {it: HandIn(it, sources[it], roll.submissions.get(it)) for it in names}


def blank_source(cell_timeout: float, load_timeout: float) -> Source:
    return Source(
        check_positive(cell_timeout, "cell_timeout, in seconds,"),
        check_positive(load_timeout, "load_timeout, in seconds,"),
    )


def source_of(work: Path, unreadable: Unreadable, blank: Source) -> Source:
    """Which of the student's files plays, or why none can."""
    if not work.is_dir() and is_code(work):
        return blank._replace(path=work, folder=work.parent, is_folder_shared=True)
    files = [work / name for name, _ in files_in(work, PurePosixPath(), {})]
    code = [it for it in files if is_code(it)]
    remarks = [
        Remark(say("hand_ins.unreadable", file=file, cause=cause))
        if file != "."
        else Remark(say("hand_ins.all_unreadable", cause=cause))
        for file, cause in unreadable.items()
    ]
    if not code:
        return blank._replace(problem=join(it.words for it in remarks) or say("hand_ins.no_code"))

    def names(files: list[Path]) -> str:
        return ", ".join(it.relative_to(work).as_posix() for it in files)

    rivals = _narrowed(code, _has_strategy)
    path, *others = _best_of(rivals)
    if others:
        key = "several" if _has_strategy(path) else "no_strategy_in"
        return blank._replace(problem=say(f"hand_ins.{key}", files=names([path, *others])))
    if others := [it for it in rivals if it != path]:
        remarks.append(Remark(say("hand_ins.chosen", file=names([path]), others=names(others))))
    return blank._replace(path=path, folder=work, remarks=tuple(remarks))


def _best_of(files: list[Path]) -> list[Path]:
    """The uppermost, then any named strategy, and then a notebook rather than its own script."""
    depth = min(len(it.parts) for it in files)
    files = _narrowed([it for it in files if len(it.parts) == depth], _is_named_strategy)
    notebooks = [it for it in files if is_notebook(it)]
    return _narrowed(files, lambda file: not any(_belongs_to(it, file) for it in notebooks))


def _narrowed(files: list[Path], is_better: Callable[[Path], bool]) -> list[Path]:
    return files if len(files) == 1 else [it for it in files if is_better(it)] or files


def _is_named_strategy(file: Path) -> bool:
    return file.name.lower().startswith(f"{STRATEGY}.")


def _has_strategy(file: Path) -> bool:
    """A file that cannot be read may have one."""
    return _is_named_strategy(file) or bool(_DEFINES_STRATEGY.search(_code_of(file)))


def _belongs_to(notebook: Path, script: Path) -> bool:
    """Is the script the notebook's export, or one that it imports, runs or writes?"""
    uses = rf"(from|import|%run|%%writefile) .*\b{re.escape(script.stem)}\b"
    return not is_notebook(script) and (
        script.with_suffix("") == notebook.with_suffix("")
        or bool(re.search(uses, _code_of(notebook)))
    )


def _code_of(file: Path) -> str:
    with suppress(GameError, OSError, SyntaxError, ValueError, RecursionError, MemoryError):
        return "\n".join(cell.code for cell in read_cells(file))
    return f"{STRATEGY} = ..."


def _is_stray(name: str, source: Source, roll: Roll, has_list: bool) -> bool:
    """Something with no code, in a plain folder, that no class list makes a student's."""
    is_listed = has_list and name not in roll.unmatched
    is_students = is_listed or roll.submissions[name].from_platform
    return source.problem == say("hand_ins.no_code") and not is_students


def _kept_apart(sources: dict[str, Source]) -> dict[str, Source]:
    """Loose files share their folder's scripts and data, but not the other students' work."""
    own = (it.path if it.is_folder_shared else it.folder for it in sources.values())
    others = frozenset(it for it in own if it.is_dir() or is_notebook(it))
    return {
        name: it._replace(others=others) if it.is_folder_shared else it
        for name, it in sources.items()
    }
