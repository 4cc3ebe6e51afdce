"""IPython as a notebook has it, except that it shows nothing and installs nothing."""

# mypy: allow-untyped-calls

import re
import sys
from collections.abc import Callable
from typing import Any, NoReturn

from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.process import system  # type: ignore[attr-defined]

from .program import leading_blank_lines

_INSTALLERS = ("pip", "conda", "mamba", "micromamba", "uv")
# A line of shell, where the installer is a command and not just a word.
_INSTALL = re.compile(
    rf"""^(.*([;&|(]|\s-m|\b(sudo|then|do)\s))?[ \t]*["']?(\S*[/\\])?
    ({"|".join(_INSTALLERS)}|apt|apt-get|brew)[\d.]*(\.exe)?["']?(?=\s|$)(.*\\\n)*.*""",
    re.MULTILINE | re.VERBOSE,
)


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
        for name in _INSTALLERS:
            self.register_magic_function(lambda _: on_install(), "line", name)

    def run_or_raise(self, code: str, label: str) -> None:
        """`label` is the cell's file name in tracebacks."""
        self._label, self._errors = label, []
        result = self.run_cell(code, store_history=True)
        if self._errors:
            raise self._errors[0]
        result.raise_error()

    def showtraceback(self, exc_tuple: Any = None, *_: Any, **__: Any) -> None:
        """Magics such as %run and %%capture only show an error, and do not raise it."""
        if error := (exc_tuple or sys.exc_info())[1]:
            self._errors.append(error)

    def showsyntaxerror(self, *_: Any, **__: Any) -> None:
        self.showtraceback()

    showindentationerror = showsyntaxerror

    def transform_cell(self, raw_cell: str) -> str:
        if re.match(r"\s*%%(bash|sh|script (ba)?sh)\b", raw_cell):
            raw_cell = self._without_installs(raw_cell)
        return leading_blank_lines(raw_cell) + str(super().transform_cell(raw_cell))

    def system(self, cmd: str) -> None:
        self.user_ns["_exit_code"] = system(self._without_installs(self.var_expand(cmd, depth=1)))

    def getoutput(self, cmd: str, split: bool = True, depth: int = 0) -> Any:
        is_install = _INSTALL.search(expanded := self.var_expand(cmd, depth=depth + 1))
        cmd = self._without_installs(expanded) if is_install else cmd
        return super().getoutput(cmd, split, depth + 1)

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

    def _without_installs(self, commands: str) -> str:
        rest, count = _INSTALL.subn("cd .", commands)  # which does nothing, in any shell
        if count:
            self._on_install()
        return rest


def _nothing(*_: object, **__: object) -> None:
    pass
