"""The games that a network learns from.

Where a turn has a choice, another plan is played on for some draws beside the game, with the same
stock. Each position learns from the network's estimates after it, by TD(λ). Luck is much the same
on both lines, so the difference between two positions is known better than either.
"""

import math
import random
from collections.abc import Iterator, Sequence
from itertools import count, groupby, islice, pairwise
from typing import NamedTuple

import ft_widget as ft
from ft_widget.search.messages import CERTAIN, WON, PackedPosition, TracedTurn
from ft_widget.search.rollout import chance_of
from ft_widget.search.workspace import Workspace, weights_in_order

FIRST_DEAL = 10**12  # far from the deals of the benchmarks and the catalogue
DRAWS = 10  # in a branch
LAMBDA = 0.86
TRUSTING = 60  # iterations until the estimates mean enough to be trusted: for that λ, and for luck
NEAR_MISS_CHANCE = {"planner": 0.0, "solver": 0.3}  # a beam may turn a near miss into a win

# How often each game is dealt, and how often a weak player then opens it.
GAMES = {"forty-thieves": 0.78, "josephine": 0.09, "limited": 0.07, "lucas": 0.03, "house": 0.03}
WEAK_OPENINGS = {"forty-thieves": 0.03, "josephine": 0.03, "limited": 0.1, "lucas": 0.3, "house": 0}
SHUFFLES = 6  # of the stock after such an opening, since that is slow to play


class Sample(NamedTuple):
    turn: TracedTurn
    chance: float  # what the network should have said
    change: float  # in the network's chance, with the next draw


Pair = tuple[Sample, Sample]


class SelfPlay:
    def __init__(self, player: str, worker: int) -> None:
        self._first_deal = FIRST_DEAL + worker * 10**5
        self._trust, self._lambda = 1.0, LAMBDA
        self._near_miss_chance = NEAR_MISS_CHANCE[player]
        self._workspace = Workspace(stock_visible=player == "solver")
        self._workspace.load_weights(weights_in_order(player))

    def pairs(self, network: bytes, iteration: int, patience: int, how_many: int) -> list[Pair]:
        """Pairs of positions after the same draws. Each iteration has deals of its own."""
        self._workspace.load_network(network)
        self._trust = min(iteration / TRUSTING, 1)
        self._lambda = LAMBDA + 0.1 * (1 - self._trust)
        games = (
            self._workspace.trace_game(start, patience, DRAWS, deal * (SHUFFLES + 1) + number)
            for deal in count(self._first_deal + iteration * 10**6)
            for number, start in enumerate(_starts(deal))
        )
        return list(islice((pair for turns in games for pair in self._pairs_of(turns)), how_many))

    def _pairs_of(self, turns: Sequence[TracedTurn]) -> Iterator[Pair]:
        game, *branches = (list(line) for _, line in groupby(turns, lambda turn: turn.line))
        own = self._samples(game, self._chance(game[-1]))
        for branch in branches:
            first = game[0].stock_count - branch[0].stock_count
            last = first + len(branch) - 1
            # What the game went on to show after the branch's end counts for the branch too.
            later = (
                self._lambda * (own[last].chance - self._chance(game[last])) if own[last:] else 0
            )
            other = self._samples(branch, self._chance(branch[-1]) + later)
            yield from (it for it in zip(own[first:last], other, strict=True) if it[0].turn.items)

    def _samples(self, line: Sequence[TracedTurn], outcome: float) -> list[Sample]:
        """All turns of a line but the last, from which on the `outcome` is expected."""
        samples, chances = [], [*map(self._chance, line)]
        for turn, (now, then) in zip(line[-2::-1], reversed([*pairwise(chances)]), strict=True):
            target = outcome - self._trust * turn.luck / CERTAIN
            samples.append(Sample(turn, target, then - now))
            outcome = now + self._lambda * (target - now)
        return samples[::-1]

    def _chance(self, turn: TracedTurn) -> float:
        if turn.log_odds == -WON:
            return self._near_miss_chance * math.exp((turn.home - 104) / 25)
        return chance_of(turn.log_odds)


def _starts(deal: int) -> Iterator[PackedPosition]:
    rng = random.Random(deal)
    (name,) = rng.choices(list(GAMES), list(GAMES.values()))
    rules = _house_rules(rng) if name == "house" else name
    if rng.random() >= WEAK_OPENINGS[name]:
        position = ft.Position.from_deal(deal, rules=rules)
        yield PackedPosition.of(position, position.stock)
        return
    player = rng.choice(["greedy", "cautious"])
    position = ft.play_out(deal, player, rules=rules, max_moves=rng.randint(1, 100)).position
    for _ in range(SHUFFLES if position.stock else 0):
        yield PackedPosition.of(position, rng.sample(position.stock, position.stock_count))


def _house_rules(rng: random.Random) -> ft.Rules:
    return ft.Rules(rng.randint(8, 13), rng.randint(3, 5), rng.random() < 0.3, rng.random() < 0.3)
