"""Runs the programs that build the site. All are Python packages, in the extra `site`."""

import subprocess
import sys
from pathlib import Path

_LAST_LINES = 12


class BuildError(Exception):
    """Why the site cannot be built."""


def run(*words: str | Path, cwd: Path, to: str) -> None:
    """Run Python with these arguments. `to` says what for, in case it fails."""
    done = subprocess.run(
        [sys.executable, "-X", "utf8", *words],
        cwd=cwd,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    )
    if done.returncode:
        said = done.stdout.strip().splitlines()[-_LAST_LINES:]
        raise BuildError("\n  ".join([f"It could not {to}:", *said]))
