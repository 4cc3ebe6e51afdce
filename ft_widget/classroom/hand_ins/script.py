"""A student's file as code that gives a strategy. Only `Script.run` runs any of it."""

import ast
import json
import linecache
import marshal
import os
import sys
import warnings
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from ...engine import GameError
from ...records import decode_text
from ...strategies import Player
from .cells import Cell
from .needs import for_strategy, without_trials
from .statements import NAME

_LARGEST, _LONGEST = 50 * 2**20, 200_000  # bytes with a notebook's pictures, and characters of code


class Script(NamedTuple):
    path: Path
    cells: list[Cell]
    code: bytes  # marshalled, since a pickle would lose its file names

    def run(self) -> Player:
        """It takes over the process."""
        os.chdir(self.path.parent)
        sys.path.append(str(self.path.parent))  # last, since a student's file may be random.py
        sys.dont_write_bytecode = True
        for label, text in self.cells:
            linecache.cache[label] = len(text), None, text.splitlines(keepends=True), label
        module = sys.modules["hand_in"] = ModuleType("hand_in")
        names = vars(module)
        names.update(__file__=str(self.path), display=print)
        for code in marshal.loads(self.code):
            exec(code, names)
        if not callable(strategy := names.get(NAME)):
            raise GameError(f"It has no function named {NAME}. End with {NAME} = your_function")
        return strategy  # type: ignore[no-any-return]


def read_script(path: Path) -> Script:
    if path.stat().st_size > _LARGEST:
        raise GameError(f"A hand-in may have at most {_LARGEST >> 20} MB")
    text, is_notebook = decode_text(path.read_bytes()), path.suffix.lower() == ".ipynb"
    cells = _code_cells(text, path.name) if is_notebook else [Cell(path.name, text)]
    if sum(len(cell.text) for cell in cells) > _LONGEST:
        raise GameError(f"A hand-in may have at most {_LONGEST:,} characters of code")
    with warnings.catch_warnings(action="ignore"):  # they are not the teacher's
        kept = for_strategy(cells) if is_notebook else without_trials(cells[0])
        bodies = ([it.node for it in kept if it.cell is cell] for cell in cells)
        code = [
            compile(ast.Module(body, []), cell.label, "exec", dont_inherit=True)
            for cell, body in zip(cells, bodies, strict=True)
        ]
    return Script(path, cells, marshal.dumps(code))


def _code_cells(text: str, file: str) -> list[Cell]:
    try:
        return [
            Cell(f"{file}, cell {number}", "".join(cell["source"]))
            for number, cell in enumerate(json.loads(text)["cells"], 1)
            if cell["cell_type"] == "code"
        ]
    except (ValueError, LookupError, TypeError) as error:
        cause = error if isinstance(error, ValueError) else "it has no list of cells"
        raise GameError(f"It is not a whole notebook: {cause}") from None
