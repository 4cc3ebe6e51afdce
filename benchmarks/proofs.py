"""What the solver decides in mid-game, and whether it ever calls a won game lost.

python benchmarks/proofs.py undecided [first deal]
python benchmarks/proofs.py sound [first deal] [rules]
"""

import itertools
import sys
import time
from collections import Counter
from collections.abc import Iterator

import ft_widget as ft
from ft_widget import search
from ft_widget.coach import wilson
from ft_widget.search.attempts import Proof, RelaxedProof
from ft_widget.search.solver import worst_deadlock

STOCKS = (32, 24, 16, 8)
PLAYERS = {"planner": 150, "cautious": 75, "greedy": 75}  # games of each
POSITIONS = 20_000
PROOF_NODES = 3000


def undecided(first: int) -> None:
    """Solves four positions of each game. They are related, so the interval is a bit too narrow."""
    deals, start = itertools.count(first), time.process_time()
    verdicts, fair = Counter[tuple[str, int, str]](), 0
    for player, games in PLAYERS.items():
        for deal in itertools.islice(deals, games):
            drawn = {it.stock_count: it for it in [*ft.play_out(deal, player).positions()][::-1]}
            for stock in STOCKS:
                verdicts[player, stock, ft.solve(drawn[stock]).verdict] += 1
                fair += search.is_lost(drawn[stock].view())
    for group in (*PLAYERS, *STOCKS, None):
        counts = Counter[str]()
        for key, count in verdicts.items():
            counts[key[2]] += count * (group is None or group in key)
        low, high = wilson(counts["unknown"], counts.total())
        share = f"{counts['unknown'] / counts.total():.1%} ({low:.1%} to {high:.1%})"
        print(f"{group or 'All'}: {share} undecided, of {dict(counts)}")
    each = (time.process_time() - start) / verdicts.total()
    print(f"{fair} are proved lost without seeing the stock. {each:.2f} s a position")


def winnable(first: int, rules: str | None) -> Iterator[ft.Position]:
    """Positions with a deep waste from the solver's wins, which take more risks than fair play."""
    for deal in itertools.count(first):
        game = ft.Game(deal, rules=rules)
        if moves := ft.solve(game, 50_000).moves:
            game.play(moves)
            yield from (it for it in game.positions() if len(it.waste) > 4 and it.stock_count < 48)


def sound(first: int, rules: str | None = None) -> None:
    false = Counter[str]()
    for position in itertools.islice(winnable(first, rules), POSITIONS):
        false["deadlock"] += bool(worst_deadlock(position, position.stock)[0])
        false["fair"] += search.is_lost(position.view())
        for kind in Proof, RelaxedProof:
            false[kind.__name__] += kind(position, PROOF_NODES).run() == "unwinnable"
    print(f"False proofs in {POSITIONS:,} positions that can be won: {dict(false)}")


if __name__ == "__main__":
    search.warm_up()
    first = int([*sys.argv, "1"][2])
    sound(first, *sys.argv[3:]) if sys.argv[1] == "sound" else undecided(first)
