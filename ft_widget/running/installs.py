"""Skipping what a hand-in would install, since that would change the teacher's environment."""

import os
import re
import shlex
import subprocess
import sys
from collections.abc import Callable
from typing import Any

INSTALLERS = ("pip", "conda", "mamba", "micromamba", "uv")

# An install that is not seen here, as one in a shell script, must change nothing either.
_DRY_RUNS = {"PIP_DRY_RUN": "1", "PIP_NO_INDEX": "1", "CONDA_DRY_RUN": "1", "MAMBA_DRY_RUN": "1"}
# One command of a line of shell. A sign in quotes, or the & of 2>&1, does not end it.
_COMMAND = re.compile(r"""("[^"\n]*"|'[^'\n]*'|\\\n|>&|&>|[^;&|()\n])+""")
_INSTALL = re.compile(
    rf"""(?P<keyword>\s*((if|then|else|do)\s+)?) ((sudo|\w+=\S*)\s+)*
    (.*\s-m\s*|["']?(\S*[/\\])?) ({"|".join(INSTALLERS)}|apt|apt-get|brew)
    [\d.]*(\.exe)?["']?(\s|$)""",
    re.VERBOSE,
)


def without_installs(commands: str, on_install: Callable[[], None]) -> str:
    """Some lines of shell, with each installer's command replaced by one that does nothing."""

    def replace(command: re.Match[str]) -> str:
        if not (install := _INSTALL.match(command[0])):
            return command[0]
        on_install()
        return f"{install['keyword']}cd . "

    return _COMMAND.sub(replace, commands)


def skip_installs(on_install: Callable[[], None]) -> None:
    """From now on, in `subprocess` and `os.system` of this process."""
    start, system = subprocess.Popen.__init__, os.system

    def start_unless_install(process: Any, args: Any, *rest: Any, **options: Any) -> None:
        if isinstance(args, str):
            args = without_installs(args, on_install) if options.get("shell") else args
        elif isinstance(args, list | tuple) and _INSTALL.match(shlex.join(map(str, args))):
            on_install()
            args = [sys.executable, "-c", ""]
        start(process, args, *rest, **options)

    subprocess.Popen.__init__ = start_unless_install  # type: ignore[method-assign, assignment]
    os.system = lambda command: system(without_installs(os.fsdecode(command), on_install))
    os.environ.update(_DRY_RUNS)
