"""Improve a network in ft_widget/search/data by self-play: python tools/train.py planner|solver

Where a turn has a choice, two plans are played on for some draws, with the same stock. Each
position on the way learns from the outlooks after it, by TD(λ). Luck is much the same on both
ways, so the differences between them are the surer lesson, and weigh more.
A round starts from the present network. Keep it only if the benchmarks say that it is better.
"""

# Numba's annotations do not cover its extension API.
# mypy: disable-error-code="arg-type, call-arg, no-untyped-call"

import argparse
import itertools
import math
import random
from collections.abc import Iterator
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba import extending

from ft_widget import Position
from ft_widget.engine import Pile, Table, table_of
from ft_widget.search.kernels.features import FEATURES, HIDDEN, KINDS, LIST_SIZE, ONE, UNITS
from ft_widget.search.kernels.memory import PARTS, WASTE, WON
from ft_widget.search.kernels.turn import most_nodes
from ft_widget.search.planner.race import chance_of
from ft_widget.search.runtimes.workspace import Workspace
from ft_widget.search.weights import FOLDER, judges, pack_network, read_network

FIRST_DEAL = 10**12  # far from the deals of the benchmarks and the catalogue
PATIENCE, PLANS = 300, 6
DRAWS, UNTAUGHT = 12, 3  # of a way, and those at its end that have too little after them
LAMBDA, CONTRAST = 0.85, 8
CONSOLATION = {"planner": 0.0, "solver": 0.3}  # for a near miss, which a beam may turn into a win
FRESH, KEPT = 5000, 500_000  # pairs of positions: between two lessons, and in all
BATCHES, BATCH, DECAY = 30, 512, 0.04
MOST_FEATURES = 1200  # of a position in a dealt game, with the lengths of its lists

Array = Any
_KIND = np.array([0] * WASTE + [1] + [2] * (PARTS - WASTE - 1))


@extending.intrinsic
def _add_row(_: Any, target: Any, to: Any, source: Any, start: Any) -> Any:
    """As `target.flat[to:][:UNITS] += source.flat[start:][:UNITS]`, and four times as fast."""

    def generate(context: Any, builder: Any, _: Any, values: Any) -> Any:
        def row(kind: Any, array: Any, offset: Any) -> Any:
            first = builder.gep(context.make_array(kind)(context, builder, array).data, [offset])
            return builder.bitcast(first, ir.VectorType(ir.FloatType(), UNITS).as_pointer())

        rows = row(target, *values[:2]), row(source, *values[2:])
        builder.store(builder.fadd(*(builder.load(it, align=4) for it in rows)), rows[0], align=4)
        return context.get_dummy_value()

    return numba.void(target, numba.int64, source, numba.int64), generate


@numba.njit
def _squeeze(lists: Array) -> Array:
    """The parts' lists end to end, each after its length."""
    squeezed, end = np.zeros(MOST_FEATURES, np.int16), 0
    for start in range(0, PARTS * LIST_SIZE, LIST_SIZE):
        squeezed[end : end + lists[start] + 1] = lists[start : start + lists[start] + 1]
        end += lists[start] + 1
    return squeezed


@numba.njit
def _spread(positions: Array, rows: Array, units: Array, backwards: bool) -> None:
    """Add the features' rows to their parts' units, or the other way about."""
    for position in range(len(positions)):
        start = 0
        for part in range(position * PARTS, (position + 1) * PARTS):
            for feature in positions[position, start + 1 : start + 1 + positions[position, start]]:
                if backwards:
                    _add_row(rows, feature * UNITS, units, part * UNITS)
                else:
                    _add_row(units, part * UNITS, rows, feature * UNITS)
            start += positions[position, start] + 1


def layers(weights: Array) -> tuple[Array, Array, Array, Array]:
    """Views of the features' rows, and of the hidden units' weights, biases and own weights."""
    hidden = weights[FEATURES * UNITS :].reshape(HIDDEN, -1)
    return weights[: FEATURES * UNITS], hidden[:, :-2], hidden[:, -2], hidden[:, -1]


def gradient(weights: Array, pairs: Array, chances: Array) -> Array:
    rows, inward, biases, outward = layers(weights)
    positions, slopes = pairs.reshape(-1, MOST_FEATURES), np.zeros_like(weights)
    units = np.zeros((len(positions), PARTS, UNITS), np.float32)
    _spread(positions, rows, units, False)
    pooling = np.eye(KINDS, dtype=np.float32)[_KIND]
    pools = (pooling.T @ np.maximum(units, 0)).reshape(len(positions), -1)
    hidden = np.maximum(pools @ inward.T + biases, 0)
    guesses = (0.5 + 0.5 * np.tanh(hidden @ outward / 2)).reshape(-1, 2)
    errors, level = guesses - chances, guesses.mean(axis=1, keepdims=True)
    errors += (CONTRAST - 1) * (errors - errors.mean(axis=1, keepdims=True))
    errors = (errors * (4 * level * (1 - level) + 0.02) ** -0.4).ravel()  # long odds count too
    blame = errors[:, None] * outward * (hidden > 0)
    to_rows, to_inward, to_biases, to_outward = layers(slopes)
    to_inward[:], to_biases[:], to_outward[:] = blame.T @ pools, blame.sum(axis=0), errors @ hidden
    _spread(
        positions, to_rows, pooling @ (blame @ inward).reshape(-1, KINDS, UNITS) * (units > 0), True
    )
    return slopes


class SelfPlay:
    def __init__(self, player: str) -> None:
        self.space = Workspace(most_nodes(PATIENCE), peeks=player == "solver")
        self.terms, self.consolation = judges(player)[0], CONSOLATION[player]
        self.lists: Array = np.asarray(self.space.features())

    def pairs(self, deal: int) -> Iterator[tuple[tuple[Array, float], tuple[Array, float]]]:
        """Positions after as many draws on two ways, each with the chance that it is to learn."""
        start, rng, space = Position.from_deal(deal), random.Random(deal), self.space
        table, stock = table_of(start), start.stock
        while stock:
            space.load(table, stock)
            first, *others = space.search_turn(PATIENCE, PLANS)
            table = space.table(first)
            if others:
                other = self._way(space.table(rng.choice([others[0], rng.choice(others)])), stock)
                best = self._way(table, stock)
                table, stock = space.table(space.here), stock[DRAWS:]
                yield from zip(best, other, strict=True)
                if not stock or (not 0.01 < best[-1][1] < 0.99 and rng.random() < 0.6):
                    return
            table, stock = table.after_drawing(stock[0]), stock[1:]

    def _way(self, table: Table, stock: Pile) -> list[tuple[Array, float]]:
        space, positions, chances = self.space, [], []
        space.load(table, stock)
        space.outlook(space.here)
        for _ in stock[:DRAWS]:
            positions.append(_squeeze(self.lists))
            chances.append(chance_of(outlook := space.play_on(PATIENCE, 1)))
        if outlook == -WON:
            chances[-1] = self.consolation * math.exp((space.table(space.here).home - 104) / 25)
        for turn in reversed(range(len(chances) - 1)):
            chances[turn] += LAMBDA * (chances[turn + 1] - chances[turn])
        way = list(zip(positions, chances, strict=True))
        return way[:-UNTAUGHT] if len(stock) > DRAWS else way


def train(player: str, deals: Iterator[int], lessons: int, rate: float) -> Array:
    """By Adam, at a rate that falls to nothing."""
    weights = np.array(read_network(player), np.float32) / ONE
    mean, square = np.zeros_like(weights), np.ones_like(weights)
    play, rng = SelfPlay(player), np.random.default_rng(0)
    fresh = enumerate(itertools.chain.from_iterable(map(play.pairs, deals)))
    pairs, chances = np.zeros((KEPT, 2, MOST_FEATURES), np.int16), np.zeros((KEPT, 2), np.float32)
    for lesson in range(lessons):
        play.space.weigh(play.terms, pack_network(np.rint(weights * ONE).astype(int).tolist()))
        for count, (one, other) in itertools.islice(fresh, FRESH if lesson else KEPT // 5):
            pairs[count % KEPT], chances[count % KEPT] = zip(one, other, strict=True)
        for batch in rng.integers(0, min(count, KEPT), (BATCHES, BATCH)):
            slopes = gradient(weights, pairs[batch], chances[batch])
            mean += 0.1 * (slopes - mean) + 1e-20  # so that no number gets too small to be quick
            square += 0.002 * (slopes**2 - square) + 1e-20
            step = mean / (np.sqrt(square) + 0.01) + DECAY * weights
            weights -= rate * min(lesson / 20, 1 - lesson / lessons) * step
    return np.rint(weights * ONE).astype("<i2")


def main() -> None:
    parser = argparse.ArgumentParser(description="Improve a network by self-play.")
    parser.add_argument("player", choices=["planner", "solver"])
    parser.add_argument("--round", type=int, default=0, help="each number has deals of its own")
    parser.add_argument("--lessons", type=int, default=1500, help="each takes about a second")
    parser.add_argument("--rate", type=float, default=6e-4)
    arguments = parser.parse_args()
    deals = itertools.count(FIRST_DEAL * (1 + arguments.round))
    weights = train(arguments.player, deals, arguments.lessons, arguments.rate)
    weights.tofile(FOLDER / f"{arguments.player}.bin")


if __name__ == "__main__":
    main()
