"""The files that a visitor finds on the site: our notebooks, and a teacher's lessons and files."""

import json
import re
import shutil
from collections.abc import Container
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

from ..engine import GameError
from ..exercises import Course
from .programs import BuildError

_FIRST = ("play.ipynb", "teaching.ipynb", "spill.ipynb", "en_skoletime.ipynb")
_NOT_HERE = "needs-extras"  # a tag on the cells that need more than the site has
_KERNEL = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}
_LINK = re.compile(r"\[([^][\n]+)\]\((?:[\w.]+/)*([\w-]+\.(?:md|ipynb))[^)]*\)")
_AUTOSAVES = ("my-games", "my-work")


class Notebook(NamedTuple):
    path: str  # among the site's files
    title: str
    language: str | None  # None for a teacher's, which every page lists


def add_files(folder: Path, course: Path | None, own: Path | None, site: Path) -> list[Notebook]:
    """Fill `folder`, and list its notebooks. An older `site` among the files is left out."""
    folder.mkdir(parents=True)
    # They are installed beside the package.
    examples = [it for it in metadata.files("ft_widget") or () if it.suffix == ".ipynb"]
    languages = {it.name: it.parent.name for it in examples}
    for example in examples:
        text = relink(example.read_text(encoding="utf-8"), languages)
        (folder / example.name).write_text(text, encoding="utf-8")
    if own:

        def unpublished(parent: str, names: list[str]) -> list[str]:
            return [it for it in names if it.startswith(".") or Path(parent, it) == site]

        shutil.copytree(own, folder, ignore=unpublished, dirs_exist_ok=True)
    if course:
        _add_course(folder, course)
    notebooks = []
    for path in folder.rglob("*"):
        name = path.relative_to(folder).as_posix()
        if signs := set(name) & set("#?%"):
            raise BuildError(f"A browser cannot open {name}, whose name has {min(signs)}")
        if name in _AUTOSAVES:
            raise BuildError(f"Visitors' own games go in {name}. Give your folder another name.")
        if path.suffix == ".ipynb":
            notebooks.append(Notebook(name, _adapt_notebook(path), languages.get(name)))
    return sorted(notebooks, key=lambda it: ((*_FIRST, it.path).index(it.path), it.path))


def relink(text: str, notebooks: Container[str]) -> str:
    """On the site our notebooks lie side by side, and a link to the manual is only its words."""
    return _LINK.sub(lambda it: f"[{it[1]}]({it[2]})" if it[2] in notebooks else it[1], text)


def _add_course(folder: Path, course: Path) -> None:
    try:
        lessons = Course(course).files.values()  # a faulty one fails now, and not in class
    except GameError as error:
        raise BuildError(error) from None
    # Under its own name, by which a try knows this week's course from the next.
    (copy := folder / course.name).mkdir(exist_ok=True)
    for lesson in lessons:
        shutil.copy(lesson, copy)


def _adapt_notebook(path: Path) -> str:
    """Fit a notebook to the site, and give its heading, or else its name."""
    try:
        notebook = json.loads(path.read_bytes())
        cells = [it for it in notebook["cells"] if _NOT_HERE not in it["metadata"].get("tags", ())]
        notebook["metadata"]["kernelspec"] = _KERNEL  # or each student is asked to choose one
        text = "".join(cells[0]["source"]) if cells and cells[0]["cell_type"] == "markdown" else ""
    except (ValueError, KeyError, TypeError):
        raise BuildError(f"{path.name} is not a notebook") from None
    path.write_text(json.dumps(notebook | {"cells": cells}), encoding="utf-8")
    return text.partition("\n")[0].lstrip("# ") if text.startswith("#") else path.stem
