"""Compares the search with that of an earlier commit. Each figure comes from a new process.

python benchmarks/search.py COMMIT [install] [time] [pyodide] [memory]
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from uv import find_uv_bin

ROOT = Path(__file__).resolve().parents[1]
TASKS = ROOT / "benchmarks" / "search_tasks.py"
WORK = ("planner", "expert", "odds", "solve", "review")
FIRST_HINT = "import ft_widget as ft; ft.hint(ft.Game(27), 'expert').reason"
ROUNDS, HINTED_DEALS = 3, range(1, 21)


class Install:
    """A new virtual environment with ft_widget in it, compiled to bytecode as pip does."""

    def __init__(self, folder: Path, source: str) -> None:
        self.python = folder / "bin" / "python"
        subprocess.run([find_uv_bin(), "venv", "-q", "-p", sys.executable, folder], check=True)
        options = ["-q", "--compile-bytecode", "--refresh-package=ft_widget", "-p", str(folder)]
        subprocess.run([find_uv_bin(), "pip", "install", *options, source], check=True)
        self.packages = next(folder.glob("lib/*/site-packages"))

    def megabytes(self, *names: str) -> float:
        files = (file for name in names for file in self.packages.glob(f"{name}*/**/*"))
        return sum(file.stat().st_size for file in files) / 1e6

    def first_hint(self) -> float:
        start = time.perf_counter()
        subprocess.run([self.python, "-c", FIRST_HINT], cwd=self.packages, check=True)
        return time.perf_counter() - start


def measure(host: list[str | Path], *task: str, **environment: str) -> list[float]:
    output = subprocess.check_output([*host, TASKS, *task], env=os.environ | environment)
    return list(json.loads(output))


def install(old: Install, new: Install) -> None:
    print(f"Import and first hint: {old.first_hint():.1f} s, now {new.first_hint():.1f} s")
    parts = ("numba", "llvmlite", "numpy", "wasmtime", "ft_widget/search")
    print(f"The search's share: {old.megabytes(*parts):.0f} MB, now {new.megabytes(*parts):.0f} MB")


def times(old: Install, new: Install) -> None:
    for work in WORK:
        rounds = [[measure([it.python], work) for it in (old, new)] for _ in range(ROUNDS)]
        for index, kind in enumerate(["processor", "clock"]):
            then, now = (median(it[index] for it in each) for each in zip(*rounds, strict=True))
            print(f"{work}, {kind}: {then:.2f} s, now {now:.2f} s, {now / then:.2f} times")


def pyodide(_: Install, new: Install) -> None:
    node: list[str | Path] = ["node", ROOT / "js" / "pyodide.mjs"]
    for work in WORK:
        rounds = [
            (
                measure([new.python], work, OMP_NUM_THREADS="1")[1],
                measure(node, work, PYTHONPATH=str(new.packages))[1],
            )
            for _ in range(ROUNDS)
        ]
        one, two = map(median, zip(*rounds, strict=True))
        print(f"{work}: {one:.2f} s on one core, {two:.2f} s in Pyodide, {two / one:.2f} times")


def memory(_: Install, new: Install) -> None:
    peak, pause = measure([new.python], "largest")
    print(f"Largest solve: {peak:.0f} MB, at most {pause:.2f} s between two pauses")
    added = [measure([new.python], "hints", str(deal))[0] for deal in HINTED_DEALS]
    print(f"A game of hints adds to a board: median {median(added):.0f} MB, most {max(added):.0f}")


def main(commit: str, *parts: str) -> None:
    known = {"install": install, "time": times, "pyodide": pyodide, "memory": memory}
    with tempfile.TemporaryDirectory() as folder:
        old = Install(Path(folder, "old"), f"git+{ROOT.as_uri()}@{commit}")
        new = Install(Path(folder, "new"), str(ROOT))
        for part in parts or known:
            known[part](old, new)
            sys.stdout.flush()


if __name__ == "__main__":
    main(*sys.argv[1:]) if sys.argv[1:] else sys.exit(__doc__)
