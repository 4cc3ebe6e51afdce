"""Improve a network in ft_widget/search/data by self-play: python tools/train.py planner|solver

Where a turn has a choice, two plans are played on for some draws, with the same stock. Each
position on such a branch learns from the network's estimates after it, by TD(λ). Luck is much the
same on both branches, so the differences between them are more reliable, and get more weight.
A round starts from the present network. Keep it only if the benchmarks say that it is better.
"""

import argparse
import itertools
import math
import random
from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy import sparse

from ft_widget import Position
from ft_widget.engine import Pile, Table
from ft_widget.search.messages import WON, PackedPosition, ReplyRow, split_rows
from ft_widget.search.planner import best_ends
from ft_widget.search.rollout import chance_of
from ft_widget.search.workspace import DATA, Workspace, model_shape, read_network

FIRST_DEAL = 10**12  # far from the deals of the benchmarks and the catalogue
PATIENCE, PLANS = 300, 6
DRAWS = 12  # in a branch
UNUSED_DRAWS = 3  # the last positions of a branch have too little after them to learn from
LAMBDA = 0.85
DIFFERENCE_WEIGHT = 8  # of an error in the difference between two branches
NEAR_MISS_CHANCE = {"planner": 0.0, "solver": 0.3}  # a beam may turn a near miss into a win
FRESH, KEPT = 5000, 500_000  # pairs of positions: new in each iteration, and kept in all
BATCHES, BATCH, DECAY = 30, 512, 0.04

Array = Any
SHAPE = model_shape()
POOL_OF_PART = np.array([0] * 13 + [1] + [2] * 4)  # the columns, the waste and the suits
PARTS = len(POOL_OF_PART)


def read_network_weights(player: str) -> Array:
    return np.frombuffer(read_network(player), "<i2").astype(np.float32) / SHAPE.one


def as_network(weights: Array) -> bytes:
    return bytes(np.rint(weights * SHAPE.one).astype("<i2").tobytes())


def layers(weights: Array) -> tuple[Array, Array, Array, Array]:
    """Views of the features' rows, and of the hidden units' inputs, biases and outputs."""
    rows, rest = np.split(weights, [SHAPE.features * SHAPE.units])
    hidden = rest.reshape(SHAPE.hidden, -1)
    return rows.reshape(-1, SHAPE.units), hidden[:, :-2], hidden[:, -2], hidden[:, -1]


def compact(features: ReplyRow) -> Array:
    """A position in compact form: how many features each part has, and then all of them."""
    parts = split_rows(features)
    return np.concatenate([[*map(len, parts)], *parts]).astype(np.int16)


def as_matrix(positions: Array) -> Array:
    """A row for each part of each position, and a column for each feature."""
    ends = np.cumsum(np.concatenate([[0], *(it[:PARTS] for it in positions)]))
    features = np.concatenate([it[PARTS:] for it in positions])
    ones = np.ones(len(features), np.float32)
    return sparse.csr_array((ones, features, ends), shape=(len(ends) - 1, SHAPE.features))


def gradient(weights: Array, pairs: Array, chances: Array) -> Array:
    rows, inward, biases, outward = layers(weights)
    has, slopes = as_matrix(pairs.ravel()), np.zeros_like(weights)
    units = (has @ rows).reshape(-1, PARTS, SHAPE.units)
    pooling = np.eye(3, dtype=np.float32)[POOL_OF_PART]
    pools = (pooling.T @ np.maximum(units, 0)).reshape(len(units), -1)
    hidden = np.maximum(pools @ inward.T + biases, 0)
    guesses = (0.5 + 0.5 * np.tanh(hidden @ outward / 2)).reshape(-1, 2)
    errors, level = guesses - chances, guesses.mean(axis=1, keepdims=True)
    errors += (DIFFERENCE_WEIGHT - 1) * (errors - errors.mean(axis=1, keepdims=True))
    errors = (errors * (4 * level * (1 - level) + 0.02) ** -0.4).ravel()  # extreme odds weigh more
    to_hidden = errors[:, None] * outward * (hidden > 0)
    to_rows, to_inward, to_biases, to_outward = layers(slopes)
    to_inward[:], to_biases[:], to_outward[:] = (
        to_hidden.T @ pools,
        to_hidden.sum(axis=0),
        errors @ hidden,
    )
    to_units = pooling @ (to_hidden @ inward).reshape(len(units), -1, SHAPE.units) * (units > 0)
    to_rows[:] = has.T @ to_units.reshape(-1, SHAPE.units)
    return slopes


class SelfPlay:
    def __init__(self, player: str) -> None:
        self.near_miss_chance = NEAR_MISS_CHANCE[player]
        self.workspace = Workspace(stock_visible=player == "solver")
        self.workspace.load_models(player)

    def pairs(self, deal: int) -> Iterator[tuple[tuple[Array, float], tuple[Array, float]]]:
        """Pairs of positions, equally far along two branches, each with its target chance."""
        start, rng = Position.from_deal(deal), random.Random(deal)
        table: Table = start
        stock = start.stock
        while stock:
            ends = self.workspace.plan_turn(PackedPosition.of(table, stock), PATIENCE, 2 * PLANS)
            first, *others = best_ends(ends, PLANS)
            table = first.node.table
            if others:
                other, _ = self._branch(
                    rng.choice([others[0], rng.choice(others)]).node.table, stock
                )
                (best, table), stock = self._branch(table, stock), stock[DRAWS:]
                yield from zip(best, other, strict=True)
                if not stock or (not 0.01 < best[-1][1] < 0.99 and rng.random() < 0.6):
                    return
            table, stock = table.after(f"draw {stock[0]}"), stock[1:]

    def _branch(self, table: Table, stock: Pile) -> tuple[list[tuple[Array, float]], Table]:
        """Play on. Returns each position with its target chance, and the last table."""
        log_odds, features, end = self.workspace.trace_game(
            PackedPosition.of(table, stock), PATIENCE, DRAWS
        )
        positions, chances = map(compact, features[:-1]), [*map(chance_of, log_odds[1:])]
        if log_odds[-1] == -WON:
            chances[-1] = self.near_miss_chance * math.exp((end.home - 104) / 25)
        for turn in reversed(range(len(chances) - 1)):
            chances[turn] += LAMBDA * (chances[turn + 1] - chances[turn])
        branch = list(zip(positions, chances, strict=True))
        return branch[:-UNUSED_DRAWS] if len(stock) > DRAWS else branch, end


def train(player: str, deals: Iterator[int], iterations: int, rate: float) -> Array:
    """Train with Adam, at a learning rate that falls to zero."""
    weights = read_network_weights(player)
    mean, square = np.zeros_like(weights), np.ones_like(weights)
    play, rng = SelfPlay(player), np.random.default_rng(0)
    fresh = enumerate(itertools.chain.from_iterable(map(play.pairs, deals)))
    pairs, chances = np.empty((KEPT, 2), object), np.zeros((KEPT, 2), np.float32)
    for iteration in range(iterations):
        play.workspace.load_network(as_network(weights))
        for count, (one, other) in itertools.islice(fresh, FRESH if iteration else KEPT // 5):
            slot = count % KEPT
            (pairs[slot, 0], chances[slot, 0]), (pairs[slot, 1], chances[slot, 1]) = one, other
        for batch in rng.integers(0, min(count, KEPT), (BATCHES, BATCH)):
            slopes = gradient(weights, pairs[batch], chances[batch])
            mean += (
                0.1 * (slopes - mean) + 1e-20
            )  # the 1e-20 avoids subnormal numbers, which are slow
            square += 0.002 * (slopes**2 - square) + 1e-20
            step = mean / (np.sqrt(square) + 0.01) + DECAY * weights
            weights -= rate * min(iteration / 20, 1 - iteration / iterations) * step
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description="Improve a network by self-play.")
    parser.add_argument("player", choices=["planner", "solver"])
    parser.add_argument("--round", type=int, default=0, help="each number has deals of its own")
    parser.add_argument("--iterations", type=int, default=1500, help="how long to train")
    parser.add_argument("--rate", type=float, default=6e-4)
    arguments = parser.parse_args()
    deals = itertools.count(FIRST_DEAL * (1 + arguments.round))
    weights = train(arguments.player, deals, arguments.iterations, arguments.rate)
    (DATA / f"{arguments.player}.bin").write_bytes(as_network(weights))


if __name__ == "__main__":
    main()
