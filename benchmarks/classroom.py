"""A tournament, the environment and the learnt strategy.

python -m benchmarks.classroom [tournament|environment|learnt]
"""

import json
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import gymnasium

import ft_widget as ft
from tests.classroom.students import FAULTY, hand_in, notebook, worker_processes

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


def tournament() -> None:
    """30 hand-ins, of which 10 are faulty and 4 use the search."""
    sound = {f"Elev {n}.py": SOUND.format(n / 20) for n in range(8)}
    sound |= {
        f"Åse {n}.ipynb": notebook("%pip list", SOUND.format(n / 9), "input()") for n in range(8)
    }
    sound |= {f"planner {n}.py": PLANNING.format(n) for n in range(2, 6)}
    faulty = {f"{name}.py": text for name, (text, *_) in FAULTY.items()}
    deals = ft.random_deals(100, seed=1)
    with tempfile.TemporaryDirectory() as folder:
        strategies = ft.load_strategies(hand_in(Path(folder), sound | faulty))
        start = time.perf_counter()
        result = ft.compare(strategies, deals, workers=2, timeout=5)
        print(f"{len(result.rows)} rows in {time.perf_counter() - start:.0f} s", end="; ")
        print(f"processes left: {len(worker_processes())}", flush=True)
        same = sum(
            ft.compare({name: strategies[name]}, deals).rows
            == [row for row in result.rows if row["strategy"] == name and not row["error"]]
            for name in strategies.keys() - FAULTY.keys()
        )
    print(f"{same} of {len(sound)} sound ones have the same rows alone")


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
    parts = {part.__name__: part for part in (tournament, environment, learnt)}
    for name in sys.argv[1:] or parts:
        parts[name]()
