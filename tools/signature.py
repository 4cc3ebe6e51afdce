"""The search's signature: its moves and node counts on fixed deals.

    python tools/signature.py > tests/search/signature.txt

A test compares the two, so a refactoring proves itself neutral. Write the file anew only when
play is meant to change.
"""

import zlib
from collections.abc import Iterator, Sequence

import ft_widget as ft
from ft_widget.search.planner.plans import workspace
from ft_widget.search.planner.race import LONG_PATIENCE


def digest(moves: Sequence[str]) -> str:
    return f"{len(moves)} moves, crc {zlib.crc32(' '.join(moves).encode()):08x}"


def searched() -> int:
    """The nodes that the planner has judged."""
    with workspace(LONG_PATIENCE) as space:
        return space.searched


def signature() -> Iterator[str]:
    for strategy, deals in ("planner", range(101, 121)), ("expert", range(121, 124)):
        for deal in deals:
            before, game = searched(), ft.play_out(deal, strategy)
            nodes = searched() - before
            yield f"{strategy} {deal}: {game.status}, {digest(game.moves)}, {nodes} nodes"
    for deal in range(131, 134):
        game = ft.play_out(deal, "planner", max_moves=40)
        before, chance = searched(), ft.odds(game, samples=50).chance
        yield f"odds {deal}: {chance:.2f}, {searched() - before} nodes"
    for deal in range(141, 151):
        for moves in 0, 110:
            found = ft.solve(ft.play_out(deal, "cautious", max_moves=moves), 100_000)
            verdict = f"{found.verdict}, {digest(found.moves)}"
            yield f"solve {deal}/{moves}: {verdict}, {found.nodes} nodes"


if __name__ == "__main__":
    print(*signature(), sep="\n")
