"""Improve the weights of the search's terms in ft_widget/search/data by self-play.

    python tools/tune.py planner    # writes planner.toml
    python tools/tune.py solver     # writes solver.toml

A round plays games with the present weights. At some turns it takes a few plans, counts their
terms, and plays on after each to learn its chance of winning. Then it fits new weights.
A round is noisy, so keep its weights only if the benchmarks say that they are better.
"""

from __future__ import annotations

import argparse
import itertools
import random
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ft_widget import Position
from ft_widget.engine import Pile, Table
from ft_widget.search.messages import CERTAIN, POINT, PackedPosition
from ft_widget.search.models import DATA, Weights, read_weights
from ft_widget.search.planner import best_ends
from ft_widget.search.rollout import DECIDED, chance_of
from ft_widget.search.workspace import Workspace, model_shape

NAMES = model_shape().terms
TERMS, FULL_STOCK = len(NAMES), 64
FIRST_DEAL = 10**12  # far from the deals of the benchmarks and the catalogue
PLANS = 4  # compared at a turn
PATIENCE, QUICK_PATIENCE = 200, 60  # in the games, and in playing on
DRAWS = 10  # how far to play on, before the network estimates the rest
SHUFFLES = 8
NUDGE, LEARNING_RATE, BATCH = 0.04, 0.006, 250  # for `polish`

Floats = NDArray[np.float32]
Vector = NDArray[np.float64]  # in points: every term's early weight, then every late one


@dataclass
class Turns:
    """By turn and plan: the terms' counts, split between early and late, and the chance to win."""

    counts: Floats
    chances: Floats


class SelfPlay:
    """Games that go from table to table, without the engine's moves."""

    def __init__(self, player: str) -> None:
        stock_visible = player == "solver"
        # Rollouts get their own workspace, because they would overwrite the nodes of a game's turn.
        self.game = Workspace(stock_visible=stock_visible)
        self.rollouts = Workspace(stock_visible=stock_visible)
        for workspace in (self.game, self.rollouts):
            workspace.load_models(player)
        self.shuffles = 1 if stock_visible else SHUFFLES

    def turns(self, deals: Iterator[int], count: int) -> Turns:
        choices = itertools.chain.from_iterable(map(self._choices, deals))
        turns = Turns(
            np.zeros((count, PLANS, 2 * TERMS), np.float32), np.zeros((count, PLANS), np.float32)
        )
        for turn, (tables, stock) in zip(range(count), choices, strict=False):
            early = len(stock) / FULL_STOCK
            for plan, table in enumerate(tables):
                counts = np.array(self.game.count_terms(PackedPosition.of(table, stock)))
                slots = np.s_[turn, plan :: len(tables)]
                turns.counts[slots] = np.concatenate([counts * early, counts * (1 - early)])
                turns.chances[slots] = self._chance(table, stock, turn * self.shuffles)
        return turns

    def duel(self, deal: int, one: Vector, other: Vector) -> float:
        """How much better one set of weights plays a deal than another."""
        start, workspace, results = Position.from_deal(deal), self.rollouts, []
        for vector in (one, other):
            workspace.load_weights(np.rint(vector * POINT).astype(int).reshape(2, TERMS).T.tolist())
            (first,) = workspace.plan_turn(PackedPosition.of(start, start.stock), QUICK_PATIENCE)
            rest = PackedPosition.of(first.node.table, start.stock)
            ((end,),) = workspace.play_games(rest, QUICK_PATIENCE, range(1), stops=[FULL_STOCK])
            results.append(0.4 * (end.home == 104) + 0.6 * end.home / 104)
        return results[0] - results[1]

    def _choices(self, deal: int) -> Iterator[tuple[list[Table], Pile]]:
        """Some turns of a game, mostly where it is in doubt: the tables that plans lead to."""
        start, rng, game = Position.from_deal(deal), random.Random(deal), self.game
        table: Table = start
        stock = start.stock
        while stock:
            turn = PackedPosition.of(table, stock)
            ends = best_ends(game.plan_turn(turn, PATIENCE, 4 * PLANS), 2 * PLANS)
            nodes, table = [end.node for end in ends], ends[0].node.table
            chance = chance_of(self.rollouts.estimate(PackedPosition.of(table, stock)))
            if len(nodes) > 1 and rng.random() < 0.01 + 1.5 * chance * (1 - chance):
                # One plan is any position that was visited, so that tidying moves are weighed too.
                plans = [*nodes[:2], rng.choice(nodes), rng.choice(game.list_nodes(turn)), *nodes]
                yield list(dict.fromkeys(node.table for node in plans))[:PLANS], stock
            table, stock = table.after(f"draw {stock[0]}"), stock[1:]

    def _chance(self, table: Table, stock: Pile, first_shuffle: int) -> float:
        start, chances = PackedPosition.of(table, stock), list[float]()
        # The network is rough near the end, so a late game is played out.
        draws = DRAWS if len(stock) >= 2 * DRAWS else len(stock)
        while shuffles := range(first_shuffle + len(chances), first_shuffle + self.shuffles):
            games = self.rollouts.roll_out_games(start, QUICK_PATIENCE, shuffles, DECIDED, draws)
            chances += (chance_of(end) - luck / CERTAIN for end, luck, _ in games)
        return sum(chances) / len(chances)


def fit_play(turns: Turns, start: Vector, softness: float = 0.1, ridge: float = 20.0) -> Vector:
    """Weights near `start` whose soft choice among a turn's plans has the best chance."""
    vector, penalty = start, _penalty(ridge)
    for _ in range(8):
        values = turns.counts @ vector.astype(np.float32) / softness
        shares = np.exp(values - values.max(axis=1, keepdims=True))
        shares /= shares.sum(axis=1, keepdims=True)
        gains = turns.chances - (shares * turns.chances).sum(axis=1, keepdims=True)
        stakes = np.abs(gains) + 0.01  # bounds the curvature, so that steps do not overshoot
        rows = turns.counts - shares[:, None] @ turns.counts
        rows *= (np.sqrt(shares * stakes) / softness)[..., None]
        vector = vector + _step(rows, gains * np.sqrt(shares / stakes), penalty, vector - start)
    return vector


def polish(play: SelfPlay, turns: Turns, start: Vector, deals: Iterator[int], games: int) -> Vector:
    """SPSA: play each deal with two opposite nudges to the weights, and lean to the better.

    It is slow, but it sees the whole game. Nudges are shaped to sway choices equally in every
    direction, so a term that counts much is nudged little.
    """
    rows = (turns.counts - turns.counts[:, :1]).reshape(-1, 2 * TERMS)
    sizes, directions = np.linalg.eigh(rows.T @ rows / len(rows) + 0.02 * np.eye(2 * TERMS))
    shape = NUDGE * (directions / np.sqrt(sizes)) @ directions.T
    rng, vector, history = np.random.default_rng(0), start, []
    for _ in range(games // (2 * BATCH)):
        nudges = rng.standard_normal((BATCH, 2 * TERMS)) @ shape
        gains = [play.duel(next(deals), vector + nudge, vector - nudge) for nudge in nudges]
        vector = vector + LEARNING_RATE * np.array(gains) @ nudges
        history.append(vector)
    return np.asarray(np.mean(history[len(history) // 2 :], axis=0))


def _penalty(ridge: float) -> Vector:
    """A penalty for large weights, and for early and late weights that differ."""
    return ridge * np.kron([[2.0, -1.0], [-1.0, 2.0]], np.eye(TERMS))


def _step(rows: Floats, errors: Floats, penalty: Vector, offset: Vector) -> Vector:
    """A Gauss-Newton step."""
    rows = rows.reshape(-1, 2 * TERMS)
    return np.linalg.solve(rows.T @ rows + penalty, errors.ravel() @ rows - penalty @ offset)


def to_vector(named: Weights) -> Vector:
    return np.array([named.get(name, (0, 0)) for name in NAMES], np.float64).T.ravel() / POINT


def to_weights(vector: Vector) -> Weights:
    pairs = np.rint(vector * POINT).astype(int).reshape(2, TERMS).T.tolist()
    return {name: pair for name, pair in zip(NAMES, pairs, strict=True) if any(pair)}


def to_toml(named: Weights) -> str:
    lines = [
        "# See tools/tune.py. A term's weights are in thousandths of a point,",
        "# first with a full stock and then with an empty one.",
    ]
    for group, names in itertools.groupby(named, key=lambda name: name.split(".")[0]):
        lines += ["", f"[{group}]", *(f"{n.split('.')[1]} = {list(named[n])}" for n in names)]
    return "\n".join(lines) + "\n"


def improve(player: str, deals: Iterator[int], count: int, games: int) -> Weights:
    """One round on `count` turns, and for the solver on `games` more games."""
    self_play = SelfPlay(player)
    turns = self_play.turns(deals, count)
    fitted = fit_play(turns, to_vector(read_weights(player)))
    return to_weights(
        polish(self_play, turns, fitted, deals, games) if player == "solver" else fitted
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        description="Improve the weights of the search's terms by self-play."
    )
    parser.add_argument("player", choices=["planner", "solver"])
    parser.add_argument("--turns", type=int, default=80_000, help="how many to learn from")
    parser.add_argument("--round", type=int, default=0, help="each number has deals of its own")
    parser.add_argument("--games", type=int, default=600_000, help="for the solver's SPSA")
    arguments = parser.parse_args()
    deals = itertools.count(FIRST_DEAL * (1 + arguments.round))
    named = improve(arguments.player, deals, arguments.turns, arguments.games)
    (DATA / f"{arguments.player}.toml").write_text(to_toml(named), encoding="utf-8")


if __name__ == "__main__":
    main()
