"""The files that a visitor finds on the site: our notebooks, and a teacher's lessons and files."""

import json
import re
import shutil
import zlib
from collections.abc import Container
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

from ..engine import GameError
from ..exercises import Course
from .programs import BuildError

_FIRST = ("play.ipynb", "teaching.ipynb", "spill.ipynb", "en_skoletime.ipynb")
_NOT_HERE = "needs-extras"  # a tag on the cells that need more than the site has
# As the site's kernel writes it. Otherwise a student is asked to choose a kernel, and a notebook
# that is only opened is saved as their own.
_KERNEL = {
    "kernelspec": {"name": "python", "display_name": "Python (Pyodide)", "language": "python"},
    "language_info": {
        "codemirror_mode": {"name": "python", "version": 3},
        "file_extension": ".py",
        "mimetype": "text/x-python",
        "name": "python",
        "nbconvert_exporter": "python",
        "pygments_lexer": "ipython3",
        "version": "3.8",
    },
}
_LINK = re.compile(r"\[([^][\n]+)\]\((?:[\w.]+/)*([\w-]+\.(?:md|ipynb))[^)]*\)")
_AUTOSAVES = ("my-games", "my-work")


class Listed(NamedTuple):
    """A file in the first page's list."""

    path: str  # among the site's files
    title: str
    language: str | None  # None for a teacher's, which every page lists
    checksum: int = 0


def add_files(folder: Path, course: Path | None, own: Path | None) -> list[Listed]:
    """Fill `folder`, and list all but the course's lessons, with the notebooks first."""
    folder.mkdir(parents=True)
    if own:
        shutil.copytree(own, folder, ignore=_unpublished, dirs_exist_ok=True)
    languages: dict[Path, str | None] = {it: None for it in folder.rglob("*") if it.is_file()}
    # They are installed beside the package.
    examples = {it.name: it for it in metadata.files("ft_widget") or () if it.suffix == ".ipynb"}
    for name, example in examples.items():
        if not (path := folder / name).exists():
            path.write_text(relink(example.read_text(encoding="utf-8"), examples), encoding="utf-8")
            languages[path] = example.parent.name
    if course:
        _check_name(course)
        for lesson in _add_course(folder, course):
            languages.pop(lesson, None)
    listed = []
    for path, language in languages.items():
        title = _adapt_notebook(path) if path.suffix == ".ipynb" else path.name
        name = path.relative_to(folder).as_posix()
        listed.append(Listed(name, title, language, zlib.crc32(path.read_bytes())))
    return sorted(listed, key=_place)


def is_site(folder: Path) -> bool:
    """Is it one of ours, from this release or an earlier one?"""
    return all((folder / sign).exists() for sign in ("jupyter-lite.json", "nb.html"))


def relink(text: str, notebooks: Container[str]) -> str:
    """On the site our notebooks lie side by side, and a link to the manual is only its words."""
    return _LINK.sub(lambda it: f"[{it[1]}]({it[2]})" if it[2] in notebooks else it[1], text)


def _place(it: Listed) -> tuple[bool, int, str]:
    return not it.path.endswith(".ipynb"), (*_FIRST, it.path).index(it.path), it.path


def _unpublished(parent: str, names: list[str]) -> list[str]:
    """Those to leave out. The names of the others are checked."""
    left_out = []
    for name in names:
        if name.startswith(".") or name == "__pycache__" or is_site(Path(parent, name)):
            left_out.append(name)
        else:
            _check_name(Path(parent, name))
    return left_out


def _check_name(path: Path) -> None:
    if signs := set(path.name) & set("#?%"):
        raise BuildError(f"A browser cannot open {path}, whose name has {min(signs)}")
    if path.name in _AUTOSAVES:
        raise BuildError(
            f"{path} would be published, but a folder of that name holds a player's own games."
            " Move it away, or rename it if it is for the class."
        )


def _add_course(folder: Path, course: Path) -> list[Path]:
    try:
        lessons = Course(course).files.values()  # a faulty one fails now, and not in class
    except GameError as error:
        raise BuildError(error) from None
    # Under its own name, by which a try knows this week's course from the next.
    (copy := folder / course.name).mkdir(exist_ok=True)
    for lesson in lessons:
        _check_name(lesson)
    return [Path(shutil.copy(it, copy)) for it in lessons]


def _adapt_notebook(path: Path) -> str:
    """Fit a notebook to the site, and give its heading, or else its name."""
    try:
        notebook = json.loads(path.read_bytes())
        cells = [it for it in notebook["cells"] if _NOT_HERE not in it["metadata"].get("tags", ())]
        notebook["metadata"] |= _KERNEL
        text = "".join(cells[0]["source"]) if cells and cells[0]["cell_type"] == "markdown" else ""
    except (ValueError, KeyError, TypeError):
        raise BuildError(f"{path.name} is not a notebook") from None
    path.write_text(json.dumps(notebook | {"cells": cells}), encoding="utf-8")
    return text.partition("\n")[0].lstrip("# ") if text.startswith("#") else path.stem
