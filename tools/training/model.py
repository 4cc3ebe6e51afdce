"""The network of core/models/network.h in PyTorch, and how it learns."""

import copy
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from ft_widget.search.workspace import model_shape

from . import items
from .self_play import Pair

SHAPE = model_shape()
PARTS_OF_KIND = np.bincount(items.KINDS).tolist()
FEATURE_RATE, LAYER_RATE, DECAY = 5e-3, 1.5e-3, 0.04
GAP_WEIGHT = 2.5  # of an error in the difference between two lines: choices rest on those
# The solver's last wins come from games that look all but lost, so extreme odds weigh more there.
EXTREME_POWER = {"planner": 1.05, "solver": 1.35}
LARGEST = 2**15 / SHAPE.one  # the core's sums stop here


class Model:
    def __init__(self) -> None:
        units, width, kinds = SHAPE.units, SHAPE.width, len(PARTS_OF_KIND)
        self.all = nn.Module()
        self.all.features = nn.Parameter(0.03 * torch.randn(sum(SHAPE.features.values()), units))
        self.all.memory = nn.Parameter(torch.linspace(0, 0.9, units).repeat(kinds, 1))
        self.all.parts = nn.ModuleList(_layer(units, width) for _ in range(kinds))
        self.all.first, self.all.second = _layer(kinds * width, width), _layer(width, width)
        self.all.luck, self.all.odds = nn.Linear(width, units), nn.Linear(width, 1, bias=False)
        self.all.luck.weight.data *= 0.1
        features, *layers = self.all.parameters()
        groups = [{"params": [features]}, {"params": layers}]
        self.adam = torch.optim.AdamW(groups, betas=(0.9, 0.99), weight_decay=DECAY, fused=True)

    def learn(self, pairs: Sequence[Pair], rate: float, player: str) -> tuple[float, float, float]:
        """Take one step. Returns the mean squared errors of the chance and of the differences, and
        the share of a draw's variance that the luck explains."""
        net, samples = self.all, [sample for pair in pairs for sample in pair]
        lengths = _as_array((it.turn.lengths for it in samples), items.PARTS)
        found = _as_array((it.turn.items for it in samples), items.ITEM)
        chances, changes, stocks = torch.tensor(
            [(it.chance, it.change, it.turn.stock_count) for it in samples]
        ).T
        features, memory = net.features.detach().numpy(), net.memory.detach().numpy()
        units = torch.empty(len(found), SHAPE.units).numpy()
        sums = torch.zeros(items.PARTS + 1, len(samples), SHAPE.units)
        items.read(features, memory, lengths, found, units, sums.numpy())

        log_odds, luck = self._weigh(sums.requires_grad_(), torch.from_numpy(lengths.T > 0))
        guesses = log_odds.sigmoid()
        square = log_odds.detach() ** 2
        slopes = 1 / (4 + square + square**2 / 12)  # of the chance, as the core works it out
        errors, luck_errors = guesses - chances, changes - slopes * luck / stocks
        gap_errors = errors.view(-1, 2).diff()[:, 0]
        squares = (errors**2 + luck_errors**2).view(-1, 2).sum(1) + GAP_WEIGHT * gap_errors**2
        variances = 4 * slopes.view(-1, 2).mean(1) + 0.02
        self.adam.zero_grad()
        (squares / variances ** EXTREME_POWER[player]).mean().backward()

        net.features.grad, net.memory.grad = map(torch.zeros_like, (net.features, net.memory))
        gradients = (it.grad.numpy() for it in (sums, net.features, net.memory))
        items.read_back(memory, lengths, found, units, *gradients)
        for group, full in zip(self.adam.param_groups, (FEATURE_RATE, LAYER_RATE), strict=True):
            group["lr"] = rate * full
        self.adam.step()
        net.memory.data.clamp_(-0.99, 0.99)
        level, gaps, unexplained, whole = (
            float((it.detach() ** 2).mean()) for it in (errors, gap_errors, luck_errors, changes)
        )
        return level, gaps, 1 - unexplained / whole

    def _weigh(self, sums: Tensor, has_items: Tensor) -> tuple[Tensor, Tensor]:
        """The log-odds, and the luck in log-odds times the stock's count."""
        net, (*by_kind, surprises) = self.all, sums.split([*PARTS_OF_KIND, 1])
        pools = [
            layer(parts.clamp(max=LARGEST).flatten(0, 1))
            .relu()
            .view_as(parts)
            .mul(used[..., None])
            .sum(0)
            .clamp(max=LARGEST)
            for layer, parts, used in zip(
                net.parts, by_kind, has_items.split(PARTS_OF_KIND), strict=True
            )
        ]
        last = net.first(torch.cat(pools, 1)).relu()
        last = last + net.second(last).relu()
        return net.odds(last)[:, 0], (net.luck(last) * surprises[0]).sum(1)

    def numbers(self) -> bytes:
        """The weights as the core reads them."""
        net = self.all
        layers = map(_in_pairs, (*map(_fused, (*net.parts, net.first, net.second)), net.luck))
        flat = torch.cat(
            [it.ravel() for it in (net.features, net.memory, *layers, net.odds.weight)]
        )
        return bytes((flat.detach() * SHAPE.one).round().numpy().astype("<i2").tobytes())

    def save(self, path: Path, iteration: int) -> None:
        state = {"net": self.all.state_dict(), "adam": self.adam.state_dict(), "done": iteration}
        torch.save(state, partial := path.with_suffix(".partial"))
        partial.replace(path)

    def resume(self, path: Path) -> int:
        """Returns how many iterations are done."""
        state = torch.load(path, weights_only=True)
        self.all.load_state_dict(state["net"])
        self.adam.load_state_dict(state["adam"])
        return int(state["done"])


def _as_array(rows: Iterable[Any], columns: int) -> items.Array:
    return np.frombuffer(bytearray().join(rows), np.int32).reshape(-1, columns)


def _layer(inputs: int, units: int) -> Any:
    """Without the normalising, half of the units die early in training."""
    return nn.Sequential(nn.Linear(inputs, units), nn.BatchNorm1d(units, eps=1e-3, momentum=0.05))


def _fused(layer: Any) -> Any:
    return nn.utils.fuse_linear_bn_eval(*copy.deepcopy(layer).eval())


def _in_pairs(layer: Any) -> Tensor:
    """By pair of inputs, then by unit. The biases and some zeros make the last pair."""
    weights = torch.cat([layer.weight, layer.bias[:, None], 0 * layer.bias[:, None]], 1)
    return weights.view(len(weights), -1, 2).transpose(0, 1)
