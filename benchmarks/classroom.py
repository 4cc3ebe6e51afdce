"""Hand-ins, whole classes, the environment and the learnt strategy.

python -m benchmarks.classroom [run_all|tournament|platforms|scale|examples|environment|learnt]
"""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import gymnasium
import nbformat
import psutil
from nbclient import NotebookClient

import ft_widget as ft
from tests.classroom.notebooks import KINDS
from tests.classroom.platforms import write_download
from tests.classroom.students import FAULTY, hand_in, notebook

NOTEBOOK = Path(__file__).parents[1] / "examples" / "learn_a_strategy.ipynb"
STEPS = 200_000
SOUND = """
def strategy(view):
    moves = view.fresh_moves()
    home = [move for move in moves if move.target == "f"]
    return (home or moves or [None])[0 if home or view.rng.random() < {} else -1]
"""
PLANNING = """import ft_widget as ft
def strategy(view):
    return max(ft.plans(view, {}, odds=False), key=lambda plan: plan.view.home)
"""


WHOLE_CLASS = """import time, ft_widget as ft
start = time.perf_counter()
grades = ft.grade("class.zip", students="class.csv")
grades.to_excel("grades.xlsx")
graded = time.perf_counter()
entrants = ft.load_strategies("class.zip", students="class.csv", cell_timeout=10)
result = ft.compare(entrants, ft.random_deals({deals}, seed=1), workers=2, timeout=5)
played = time.perf_counter()
pages = ft.feedback("pages", grades, result)
times = graded - start, played - graded, time.perf_counter() - played
print("grades {{:.1f}} s, tournament {{:.0f}} s, feedback {{:.0f}} s".format(*times), end="; ")
print(sum(row["solved"] for row in grades.rows), "solved;", len(pages), "pages", end="; ")
result.to_csv("rows.csv")
"""


@contextmanager
def new_folder() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        yield Path(folder)


def run_all() -> None:
    """Each kind of notebook as a hand-in, and in a real kernel."""
    ask = nbformat.v4.new_code_cell("print(strategy(ft.Game(1).view()).reason, end='')")  # type: ignore[no-untyped-call]
    same = 0
    for name, kind in KINDS.items():
        with new_folder() as folder:
            ours = ft.load_strategies(hand_in(folder, kind.files("a")))["a"](ft.Game(1).view())
            book = nbformat.read(folder / "a" / "strategy.ipynb", 4)  # type: ignore[no-untyped-call]
            book.cells.append(ask)
            real = NotebookClient(book).execute(cwd=folder / "a").cells[-1].outputs[0].text
        if ours and ours.reason == real == kind.answer:
            same += 1
        else:
            print(f"{name}: {ours} as a hand-in, and {real} after Run All")
    print(f"{same} of {len(KINDS)} notebooks leave the same strategy as Run All")


def class_of_30(variant: int = 0) -> dict[str, str]:
    """Files by name. 10 are faulty and 4 use the search. Each variant plays other games."""
    shift = variant / 250
    files = {f"Elev {n}.py": SOUND.format(n / 20 + shift) for n in range(8)}
    for n in range(8):
        files[f"Åse {n}.ipynb"] = notebook("%pip list", SOUND.format(n / 9 + shift), "input()")
    files |= {f"planner {n}.py": PLANNING.format(n) for n in range(2, 6)}
    return files | {f"{name}.py": text for name, (text, *_) in FAULTY.items()}


def tournament() -> None:
    deals = ft.random_deals(100, seed=1)
    with new_folder() as folder:
        strategies = ft.load_strategies(hand_in(folder, class_of_30()), cell_timeout=10)
        before, start = set(psutil.pids()), time.perf_counter()
        result = ft.compare(strategies, deals, workers=2, timeout=5)
        seconds = time.perf_counter() - start
        # The system's own threads come and go, and have no command line.
        commands = (
            it.info["cmdline"] for it in psutil.process_iter(["cmdline"]) if it.pid not in before
        )
        left = list(filter(None, commands))
        loading = sum(it["load_seconds"] for it in result.summary)
        print(f"{len(result.rows)} rows in {seconds:.0f} s; new processes left: {left}")
        print(f"The two workers spent {loading:.0f} s together on loading", flush=True)
        sound = strategies.keys() - FAULTY.keys()
        same = sum(
            ft.compare({name: strategies[name]}, deals).rows
            == [row for row in result.rows if row["strategy"] == name and not row["error"]]
            for name in sound
        )
    print(f"{same} of {len(sound)} sound ones have the same rows alone")


def write_class(folder: Path, platform: str, size: int, *, hoards: bool = True) -> None:
    """Each student has solved one of our lessons, and has a strategy."""
    board = ft.course(autosave=folder / "my-work", lesson="empty-column")
    board.play("7-1 7-4 7-3 7-3")
    tries = {f"my-work/{it.name}": it.read_bytes() for it in (folder / "my-work").glob("*.ft")}
    work = {}
    for variant in range(size // 30):
        files = class_of_30(variant)
        if not hoards:
            files["hoards.py"] = files["exits.py"]
        for file, text in files.items():
            name, _, ending = file.partition(".")
            work[f"{name} Nord{variant}"] = tries | {f"strategy.{ending}": text.encode()}
    write_download(platform, work, folder / "class.zip")
    (folder / "class.csv").write_text("\n".join(["Name", *work]), "utf-8-sig")


def run_class(folder: Path, deals: int) -> None:
    """In a new process. The memory is the peak of all its processes, with shared pages once."""
    start, peak = time.perf_counter(), 0
    script = WHOLE_CLASS.format(deals=deals)
    with psutil.Popen([sys.executable, "-c", script], cwd=folder) as teacher:
        while teacher.poll() is None:
            with suppress(psutil.Error):
                family = [teacher, *teacher.children(recursive=True)]
                peak = max(peak, sum(it.memory_full_info().pss for it in family))
            time.sleep(0.5)
        if teacher.returncode:
            raise subprocess.CalledProcessError(teacher.returncode, "the teacher's script")
    print(f"{time.perf_counter() - start:.0f} s in all, {peak >> 20} MB", flush=True)


def platforms() -> None:
    """The same class from each platform, and each sound student alone from a plain folder."""
    deals = ft.random_deals(10, seed=1)
    with new_folder() as folder:
        strategies = ft.load_strategies(hand_in(folder, class_of_30()))
        alone = [
            ft.compare({f"{name} Nord0": strategies[name]}, deals).to_csv().splitlines()[1:]
            for name in strategies.keys() - FAULTY.keys()
        ]
    for platform in ("moodle", "canvas", "nbgrader"):
        print(platform, end=": ", flush=True)
        with new_folder() as folder:
            write_class(folder, platform, 30)
            run_class(folder, len(deals))
            rows = set((folder / "rows.csv").read_text("utf-8-sig").splitlines())
        print(f"  {sum(map(rows.issuperset, alone))} of {len(alone)} have the same rows alone")


def scale() -> None:
    """With no hand-in that hoards memory, since its 2 GB would hide all else."""
    for size in (30, 300):
        print(size, end=" students: ", flush=True)
        with new_folder() as folder:
            write_class(folder, "moodle", size, hoards=False)
            run_class(folder, 10)


def examples() -> None:
    for name in ("write_a_strategy.ipynb", NOTEBOOK.name):
        print(ft.check_hand_in(NOTEBOOK.with_name(name)))


def environment() -> None:
    """Random legal actions. Choosing them is the agent's time, and is not counted."""
    env, seconds = gymnasium.make("ft_widget.env:FortyThieves-v0"), 0.0
    _, info = env.reset(seed=0)
    env.action_space.seed(0)
    for _ in range(STEPS):
        action = env.action_space.sample(info["action_mask"])
        start = time.perf_counter()
        *_, terminated, truncated, info = env.step(action)
        if terminated or truncated:
            _, info = env.reset()
        seconds += time.perf_counter() - start
    print(f"{STEPS / seconds:,.0f} steps a second (target 20,000)")


def learnt() -> None:
    names: dict[str, Any] = {"__name__": "__main__"}
    start = time.perf_counter()
    for cell in json.loads(NOTEBOOK.read_bytes())["cells"]:
        if cell["cell_type"] == "code":
            exec("".join(cell["source"]), names)
    print(f"The notebook takes {time.perf_counter() - start:.0f} s (target 180)", flush=True)
    strategies = {"learnt": names["learnt"], "by hand": names["by_hand"], "cautious": "cautious"}
    result = ft.compare(strategies, ft.random_deals(1000, seed=2), workers=2)
    print(result, result.difference("learnt", "cautious"), sep="\n")


if __name__ == "__main__":
    every = run_all, tournament, platforms, scale, examples, environment, learnt
    parts = {part.__name__: part for part in every}
    for name in sys.argv[1:] or parts:
        parts[name]()
