"""The search's signature: its moves and node counts on fixed deals.

    python tools/signature.py > tests/search/signature.txt

A test compares the output with that file, which shows that a refactoring has not changed play.
Write the file anew only when play is meant to change.

`node js/pyodide.mjs` in place of `python` runs it in Pyodide. Name some cases, as in "odds 133",
to run only those.
"""

import sys
import zlib
from collections.abc import Callable, Sequence
from functools import partial

import ft_widget as ft
from ft_widget import search
from ft_widget.search.workspace import borrow_workspace


def digest(moves: Sequence[str]) -> str:
    return f"{len(moves)} moves, crc {zlib.crc32(' '.join(moves).encode()):08x}"


def searched() -> int:
    """How many nodes the planner has searched so far."""
    with borrow_workspace("planner") as workspace:
        return workspace.searched


def game(strategy: str, deal: int) -> str:
    before, game = searched(), ft.play_out(deal, strategy)
    return f"{game.status}, {digest(game.moves)}, {searched() - before} nodes"


def odds(deal: int) -> str:
    game = ft.play_out(deal, "planner", max_moves=40)
    before, chance = searched(), ft.odds(game, samples=50).chance
    return f"{chance:.2f}, {searched() - before} nodes"


def solve(deal: int, moves: int) -> str:
    position = ft.play_out(deal, "cautious", max_moves=moves).position
    found = search.complete(search.solve_in_slices(position, 100_000))
    return f"{found.verdict}, {digest(found.moves)}, {found.nodes} nodes"


CASES: dict[str, Callable[[], str]] = {
    **{f"planner {deal}": partial(game, "planner", deal) for deal in range(101, 121)},
    **{f"expert {deal}": partial(game, "expert", deal) for deal in range(121, 124)},
    **{f"odds {deal}": partial(odds, deal) for deal in range(131, 134)},
    **{
        f"solve {deal}/{moves}": partial(solve, deal, moves)
        for deal in range(141, 151)
        for moves in (0, 110)
    },
}

if __name__ == "__main__":
    with search.one_thread():  # so that one workspace counts all nodes
        for name in sys.argv[1:] or CASES:
            print(f"{name}: {CASES[name]()}")
