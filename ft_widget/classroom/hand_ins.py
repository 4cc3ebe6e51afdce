"""Finding the file that plays for each student, in a download or a folder."""

import os
import re
import warnings
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path, PurePosixPath

from ..engine import GameError, check_positive, errors_in, quote
from ..running import (
    STRATEGY,
    HandIn,
    Remark,
    Source,
    defines_strategy,
    is_code,
    is_notebook,
    list_handouts,
    read_cells,
    read_text,
)
from ..texts import join, say, translate
from .archives import Unreadable, files_in
from .class_list import Students, take_roll
from .downloads import Submission
from .names import name_key
from .owners import CODE
from .spreadsheets import FilePath

# A line that may give a file its strategy, though only running it would tell
_MAY_GET = re.compile(
    rf"^ *((def +)?{STRATEGY} *[(:=]|from .+ import .*(\*|\b{STRATEGY}\b)|%run )", re.MULTILINE
)


def load_strategies(
    folder: FilePath,
    *,
    files: FilePath | None = None,
    cell_timeout: float = 60,
    load_timeout: float = 300,
    students: Students | None = None,
    language: str = "en",
) -> dict[str, HandIn]:
    """Each student's strategy by name, for `compare`, from a zip or a folder. Nothing is run yet.

    `files` is a folder that was handed out, whose contents each hand-in finds beside it.
    The limits are the seconds that one cell, and a whole file, may take to run.
    """
    with errors_in(language):
        blank = blank_source(cell_timeout, load_timeout, files)
        roll = take_roll(folder, students, CODE)
        found = {
            name: source_of(it.path, it.unreadable, blank) for name, it in roll.submissions.items()
        }
        listed = found.keys() - roll.unmatched if students is not None else set()
        for name in _shared_modules(found) - listed:
            del found[name]
        # With no code, only a platform or a class list tells a student's folder from any other.
        sources = {
            name: source or blank._replace(problem=say("hand_ins.no_code"))
            for name, source in found.items()
            if source or name in listed or roll.submissions[name].from_platform
        }
        if strays := [name for name in found if name not in sources]:
            note = say("hand_ins.strays", names=", ".join(strays))
            warnings.warn(translate(note, language), stacklevel=2)
        if not any(found.values()):
            raise GameError(say("hand_ins.none", folder=quote(os.fspath(folder))))
    private = _private_work([roll.submissions[name] for name in sources])
    for name, source in sources.items():
        sources[name] = source._replace(others=private) if source.is_folder_shared else source
    for name in sources.keys() & roll.unmatched:
        remarks = (Remark(say("hand_ins.unlisted")), *sources[name].remarks)
        sources[name] = sources[name]._replace(remarks=remarks)
    for name in roll.missing:
        sources[name] = blank._replace(problem=say("hand_ins.missing"))
    for name in roll.unsure:
        sources[name] = blank._replace(problem=say("hand_ins.unsure"))
    names = sorted(sources, key=lambda it: name_key(it, language))
    return {it: HandIn(it, sources[it], roll.submissions.get(it)) for it in names}


def blank_source(cell_timeout: float, load_timeout: float, files: FilePath | None) -> Source:
    source = Source(
        check_positive(cell_timeout, "cell_timeout, in seconds,"),
        check_positive(load_timeout, "load_timeout, in seconds,"),
    )
    return source if files is None else source._replace(handouts=list_handouts(files))


def source_of(work: Path, unreadable: Unreadable, blank: Source) -> Source | None:
    """Which of the student's files plays, or why none can. None if there is surely no code."""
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
        return blank._replace(problem=join(it.words for it in remarks)) if remarks else None

    def names(files: list[Path]) -> str:
        return ", ".join(it.relative_to(work).as_posix() for it in files)

    texts = {it: _code_of(it) if len(code) > 1 else None for it in code}  # one file has no rival
    rivals = [it for it, text in texts.items() if text is None or _MAY_GET.search(text)]
    path, *others = _best_of(rivals, texts) if rivals else code
    if others:
        key = "several" if rivals else "no_strategy_in"
        return blank._replace(problem=say(f"hand_ins.{key}", files=names([path, *others])))
    if others := [it for it in rivals if it != path]:
        remarks.append(Remark(say("hand_ins.chosen", file=names([path]), others=names(others))))
    return blank._replace(path=path, folder=work, remarks=tuple(remarks))


def _best_of(files: list[Path], texts: dict[Path, str | None]) -> list[Path]:
    """Each test keeps the files that pass it, unless none does."""

    def is_named(file: Path) -> bool:
        return file.name.lower().startswith(f"{STRATEGY}.")

    def is_part_of(script: Path, notebook: Path) -> bool:
        is_used = script.stem == notebook.stem or _uses(texts[notebook] or "", script)
        return is_notebook(notebook) and not is_notebook(script) and is_used

    def has_strategy(file: Path) -> bool:
        parts = [file, *(it for it in files if is_part_of(it, file))]
        return is_named(file) or any(defines_strategy(texts[it] or "") for it in parts)

    tests: list[Callable[[Path], bool]] = [
        has_strategy,
        lambda file: len(file.parts) == min(len(it.parts) for it in files),
        is_named,
        lambda file: not any(is_part_of(file, it) for it in files),
    ]
    for test in tests:
        files = [it for it in files if test(it)] or files
    return files


def _code_of(file: Path) -> str | None:
    """None if it cannot be read. A script need not be valid Python."""
    with suppress(GameError, OSError):
        if not is_notebook(file):
            return read_text(file)
        cells = (it.code for it in read_cells(file) if not it.is_trial)
        return "\n".join(it for it in cells if not it.startswith("%%writefile"))
    return None


def _shared_modules(found: dict[str, Source | None]) -> set[str]:
    """The loose scripts, such as helpers.py, that have no strategy and that a hand-in imports."""
    loose = {name: it.path for name, it in found.items() if it and it.is_folder_shared}
    texts = {name: _code_of(path) or "" for name, path in loose.items()}
    return {
        name
        for name, path in loose.items()
        if path.suffix == ".py" and not _MAY_GET.search(texts[name])
        if any(_uses(code, path) for other, code in texts.items() if other != name)
    }


def _uses(code: str, script: Path) -> bool:
    line = rf"(?m)(^|[:;]) *(from|import|%run) [^#\n]*\b{re.escape(script.stem)}\b"
    return bool(re.search(line, code))


def _private_work(submissions: list[Submission]) -> frozenset[Path]:
    """What loose files in one folder do not share. Scripts and packages may be for all."""
    paths = (path for it in submissions for path in (it.path, *it.originals))
    return frozenset(it for it in paths if it.suffix != ".py" and not (it / "__init__.py").exists())
