"""Runs a hand-in's cells in a copy of its folder. It takes over the worker's process."""

import __future__

import ast
import linecache
import os
import re
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from types import ModuleType

from ..engine import GameError
from ..strategies import Player
from ..texts import say
from .copying import copy_contents
from .game_run import cell_label
from .installs import skip_installs
from .messages import Open
from .program import STRATEGY, Cell, is_notebook

COPY = Path("copy", "of", "the", "work")  # so deep that even ../../data is temporary
_MARK = "FT_WIDGET_HAND_IN"
_MAGIC = re.compile(r"get_ipython\(\)\.(run_|magic|system|getoutput)")


class Interpreter:
    def __init__(
        self, task: Open, temporary: Path, own_path: list[str], on_install: Callable[[], None]
    ) -> None:
        copy_contents(task.contents, task.folder, copy := temporary / COPY)
        self._path = path = copy / task.path.relative_to(task.folder)
        copy_contents(task.handouts.contents, task.handouts.folder, path.parent)
        self._module = ModuleType(_module_name(path))
        self._flags = 0  # of the script's imports from __future__
        if is_notebook(path) or any(_MAGIC.search(cell.code) for cell in task.cells):
            known = len(sys.path)
            from .shell import QuietShell  # IPython is slow to import

            own_path = own_path + sys.path[known:]  # IPython 7 adds the folder of its extensions
            self._shell = QuietShell.instance(
                user_module=self._module, ipython_dir=str(temporary), on_install=on_install
            )
        if not is_notebook(path):
            self._module.__file__ = str(path)
            _remember_lines(path.name, task.cells)
        sys.modules[self._module.__name__] = self._module
        skip_installs(on_install)
        os.environ[_MARK] = path.name
        os.environ.update(dict.fromkeys(("TMPDIR", "JOBLIB_TEMP_FOLDER"), str(temporary)))
        tempfile.tempdir = None  # so that it reads the variable again
        os.chdir(path.parent)
        sys.argv = [path.name]
        sys.path = _search_path(own_path, str(path.parent), task.is_folder_shared)

    @property
    def strategy(self) -> Player:
        if not callable(strategy := vars(self._module).get(STRATEGY)):
            raise GameError(say("hand_ins.no_strategy"))
        return strategy  # type: ignore[no-any-return]

    def run(self, cell: Cell) -> None:
        if is_notebook(self._path):
            self._shell.run_or_raise(cell.code, cell_label(self._path.name, cell.number))
        else:
            tree = ast.increment_lineno(ast.parse(cell.code), cell.number - 1)
            code = compile(tree, self._path.name, "exec", self._flags, dont_inherit=True)
            self._flags |= code.co_flags & __future__.annotations.compiler_flag
            exec(code, vars(self._module))


def is_in_hand_in() -> bool:
    return _MARK in os.environ


def _module_name(path: Path) -> str:
    if is_notebook(path):
        return "__main__"
    is_taken = path.stem in sys.stdlib_module_names or path.stem in sys.modules
    return "hand_in" if is_taken or "." in path.stem else path.stem


def _remember_lines(file: str, cells: list[Cell]) -> None:
    """Give tracebacks and `inspect` the lines as they were read, whatever the file's encoding."""
    lines: list[str] = []
    for cell in cells:
        lines += ["\n"] * (cell.number - 1 - len(lines))
        lines += [f"{line}\n" for line in cell.code.split("\n")]
    linecache.cache[file] = 0, None, lines, file


def _search_path(own_path: list[str], folder: str, is_shared: bool) -> list[str]:
    """As in Jupyter, only the standard library comes before the student's own modules.

    A shared folder comes last, or one student's numpy.py would break the others' imports.
    """
    standard = [it for it in own_path if it.startswith(sys.base_prefix) and "-packages" not in it]
    rest = [it for it in own_path if it not in standard]
    return [*own_path, folder] if is_shared else [*standard, folder, *rest]
