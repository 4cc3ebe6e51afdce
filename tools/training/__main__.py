"""Train the networks in ft_widget/search/data from nothing: `make networks`

The planner's network learns by self-play from random weights, and the solver's goes on from it.
Two threads play the next games while a third learns from the last. An interrupted run goes on
from its checkpoint in build/training, and so does a run with more iterations.
"""

import argparse
import gc
import random
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from statistics import fmean

import torch

from ft_widget.search.models import DATA
from ft_widget.search.planner import PATIENCE

from .model import SHAPE, Model
from .self_play import Pair, SelfPlay

CHECKPOINTS = Path(__file__).parents[2] / "build" / "training"
ITERATIONS = {"planner": 2400, "solver": 1050}
WORKERS = 2
BATCHES, BATCH = 24, 256  # in an iteration, and pairs in a batch. No pair is used twice.
WARMING = 5  # iterations in which the learning rate rises
COOLING = 0.8  # the last share of the iterations, in which it falls to zero
FINISHING = 0.9  # after this share of the iterations, the games are slower and better
PATIENCES = 200, PATIENCE


def train(player: str, iterations: int) -> None:
    model, checkpoint = Model(), CHECKPOINTS / f"{player}.pt"
    first = model.resume(checkpoint) if checkpoint.exists() else 0
    if player == "solver" and not first:
        model.resume(CHECKPOINTS / "planner.pt")
    workers = [SelfPlay(player, worker) for worker in range(WORKERS)]

    def start_games(iteration: int) -> list[Future[list[Pair]]]:
        is_finishing = player == "planner" and iteration > FINISHING * iterations
        arguments = model.numbers(), iteration, PATIENCES[is_finishing], BATCHES * BATCH // WORKERS
        return [threads.submit(worker.pairs, *arguments) for worker in workers]

    with ThreadPoolExecutor(WORKERS) as threads:
        games = start_games(first)
        for done in range(first + 1, iterations + 1):
            pairs = [pair for it in games for pair in it.result()]
            games = start_games(done)
            random.Random(done).shuffle(pairs)
            rate = min((done - first) / WARMING, (1 - (done - 1) / iterations) / COOLING, 1)
            errors = [model.learn(pairs[at::BATCHES], rate, player) for at in range(BATCHES)]
            if done % 25 == 0 or done == iterations:
                model.save(checkpoint, done)
                figures = " ".join(f"{fmean(column):.4f}" for column in zip(*errors, strict=True))
                print(f"{player}, {done} of {iterations}: {figures}", flush=True)
    (DATA / f"{player}.bin").write_bytes(SHAPE.header + model.numbers())


def main() -> None:
    parser = argparse.ArgumentParser(description="Train the networks from nothing.")
    parser.add_argument("players", nargs="*", default=list(ITERATIONS), help="planner or solver")
    parser.add_argument("--iterations", type=int, help="how long to train each")
    arguments = parser.parse_args()
    CHECKPOINTS.mkdir(parents=True, exist_ok=True)
    gc.freeze()  # or the collector would spend its time on all that PyTorch has imported
    torch.manual_seed(0)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)  # the weights of rare features fade to numbers that are slow
    for player in arguments.players:
        train(player, arguments.iterations or ITERATIONS[player])


if __name__ == "__main__":
    main()
