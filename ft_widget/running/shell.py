"""IPython as a notebook has it, except that it shows nothing and installs nothing."""

# mypy: allow-untyped-calls

import asyncio
import re
import sys
from collections.abc import Callable, Coroutine
from typing import Any, NoReturn

from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.process import system  # type: ignore[attr-defined]

from .installs import INSTALLERS, without_installs
from .program import leading_blank_lines

_KERNEL_MAGICS = ("autosave", "clear", "connect_info", "less", "man", "more", "qtconsole")
_TASK_SECONDS = 1  # that a cell's new tasks get, as they would between the cells of a kernel


class QuietShell(InteractiveShell):
    def __init__(self, on_install: Callable[[], None], **options: Any) -> None:
        self._on_install, self._label, self._errors = on_install, "", list[BaseException]()
        super().__init__(**options)
        shell: Any = self  # whose parts' methods may be replaced
        shell.compile.get_code_name = lambda *_: self._label
        shell.display_formatter.format = lambda *_, **__: ({}, {})
        shell.display_pub.publish = shell.display_pub.clear_output = _nothing
        shell.displayhook.write_output_prompt = _nothing
        self.set_hook("show_in_pager", _nothing)
        for name in INSTALLERS:
            self.register_magic_function(lambda _: on_install(), "line", name)
        for name in _KERNEL_MAGICS:
            self.register_magic_function(lambda _: None, "line", name)
        self._loop, self.loop_runner = asyncio.new_event_loop(), self._complete

    def run_or_raise(self, code: str, label: str) -> None:
        """`label` is the cell's file name in tracebacks."""
        self._label, self._errors, old_tasks = label, [], asyncio.all_tasks(self._loop)

        async def in_the_loop() -> Any:
            """A kernel's loop runs during every cell, so that a plain one can start a task."""
            return self.run_cell(code, store_history=True)

        if self.should_run_async(code, transformed_cell=self.transform_cell(code)):
            result = self.run_cell(code, store_history=True)
        else:
            result = self._complete(in_the_loop())
        if self._errors:
            raise self._errors[0]
        result.raise_error()
        if tasks := asyncio.all_tasks(self._loop) - old_tasks:
            self._complete(asyncio.wait(tasks, timeout=_TASK_SECONDS))

    def showtraceback(self, exc_tuple: Any = None, *_: Any, **__: Any) -> None:
        """Magics such as %run and %%capture only show an error, and do not raise it."""
        if error := (exc_tuple or sys.exc_info())[1]:
            self._errors.append(error)

    def showsyntaxerror(self, *_: Any, **__: Any) -> None:
        self.showtraceback()

    showindentationerror = showsyntaxerror

    def transform_cell(self, raw_cell: str) -> str:
        if re.match(r"\s*%%(bash|sh|script (ba)?sh)\b", raw_cell):
            raw_cell = without_installs(raw_cell, self._on_install)
        return leading_blank_lines(raw_cell) + str(super().transform_cell(raw_cell))

    def system(self, cmd: str) -> None:
        cmd = without_installs(self.var_expand(cmd, depth=1), self._on_install)
        self.user_ns["_exit_code"] = system(cmd)

    def init_history(self) -> None:
        self.config.HistoryManager.enabled = False  # In and Out are kept, but no database
        super().init_history()

    def init_virtualenv(self) -> None:
        """Use the teacher's packages, whichever environment is active in the terminal."""

    def enable_gui(self, gui: str | None = None) -> None:
        """There is no window to keep alive."""

    def enable_matplotlib(self, gui: str | None = None) -> tuple[str | None, str]:
        return gui, "agg"

    def ask_exit(self) -> NoReturn:
        raise SystemExit

    def _complete(self, cell: Coroutine[Any, Any, Any]) -> Any:
        task = self._loop.create_task(cell)
        try:
            return self._loop.run_until_complete(task)
        finally:
            if task.cancel():  # it was interrupted, and must not go on during the next cell
                self._loop.run_until_complete(asyncio.wait([task]))


def _nothing(*_: object, **__: object) -> None:
    pass
