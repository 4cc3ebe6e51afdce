"""Reading a student's notebook or script as cells. Nothing of it runs here."""

import ast
import json
import re
import warnings
from pathlib import Path
from typing import NamedTuple

from ..engine import GameError
from ..records import decode_text
from ..texts import number, say
from .copying import Handouts
from .results import Remark

STRATEGY = "strategy"  # what a hand-in must call its function

_MAX_BYTES = 50 * 2**20  # a notebook's pictures count too
_MAX_CODE = 200_000  # characters
_TRIAL = "trial"  # the tag of a cell that only tries a strategy out


class Cell(NamedTuple):
    """A notebook's code cell, or a top-level statement of a script."""

    number: int  # its place among all the notebook's cells, or its first line in the script
    code: str
    is_trial: bool = False


class Source(NamedTuple):
    """A hand-in's files, and the seconds that a cell and the whole file may take."""

    cell_timeout: float
    load_timeout: float
    handouts: Handouts = Handouts()
    path: Path = Path()
    folder: Path = Path()  # the one that is copied
    is_folder_shared: bool = False  # with other students
    others: frozenset[Path] = frozenset()  # their work in it, which is not copied
    remarks: tuple[Remark, ...] = ()
    problem: str = ""  # why there is nothing to run


def defines_strategy(code: str) -> bool:
    return bool(re.search(rf"^(def +{STRATEGY} *\(|{STRATEGY} *(:.*)?=)", code, re.MULTILINE))


def is_code(path: Path) -> bool:
    return is_notebook(path) or path.name.lower().endswith((".py", ".py.txt"))


def is_notebook(path: Path) -> bool:
    """A browser may add an ending of its own to a download."""
    return path.name.lower().endswith((".ipynb", ".ipynb.txt", ".ipynb.json"))


def read_text(path: Path) -> str:
    if path.stat().st_size > _MAX_BYTES:
        raise GameError(say("hand_ins.large_file", size=_MAX_BYTES >> 20))
    return re.sub(r"\r\n?", "\n", decode_text(path.read_bytes()))


def read_cells(path: Path) -> list[Cell]:
    text = read_text(path)
    cells = _code_cells(text) if is_notebook(path) else [Cell(1, text)]
    if sum(len(cell.code) for cell in cells) > _MAX_CODE:
        raise GameError(say("hand_ins.much_code", count=number(_MAX_CODE)))
    return cells if is_notebook(path) else _statements(cells[0].code, path.name)


def _code_cells(text: str) -> list[Cell]:
    try:
        return [
            Cell(place, "".join(it["source"]), _TRIAL in it.get("metadata", {}).get("tags", ()))
            for place, it in enumerate(json.loads(text)["cells"], 1)
            if it["cell_type"] == "code"
        ]
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        cause = error if isinstance(error, ValueError) else say("hand_ins.no_cells")
        raise GameError(say("hand_ins.no_notebook", cause=cause)) from None


def _statements(text: str, file: str) -> list[Cell]:
    """Statements that share a line are one cell."""
    with warnings.catch_warnings(action="ignore"):  # a student's warnings are not for the teacher
        text = text if _is_python(text) else _without_magics(text)
        tree = ast.parse(text, file)
    lines, spans = text.split("\n"), list[list[int]]()
    for node in tree.body:
        first = min(it.lineno for it in (node, *getattr(node, "decorator_list", ())))
        if not spans or first > spans[-1][1]:
            spans.append([first, first])
        spans[-1][1] = node.end_lineno or first
    return [Cell(first, "\n".join(lines[first - 1 : last])) for first, last in spans]


def _is_python(text: str) -> bool:
    try:
        ast.parse(text)
    except SyntaxError:
        return False
    return True


def _without_magics(text: str) -> str:
    """A notebook that is saved as a script may keep its magics. They become calls to IPython."""
    from IPython.core.inputtransformer2 import TransformerManager

    return leading_blank_lines(text) + TransformerManager().transform_cell(text)  # type: ignore[no-untyped-call]


def leading_blank_lines(code: str) -> str:
    """IPython drops these, which would shift the line numbers of errors."""
    return "\n" * code[: len(code) - len(code.lstrip())].count("\n")
