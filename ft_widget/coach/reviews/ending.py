"""The end of a game, where nothing is hidden and the solver knows no more than the player."""

from collections.abc import Sequence
from typing import NamedTuple

from ...engine import Node, first_turn
from ...search import Slices, nothing_hidden
from ..judging import judge
from ..solving import Hindsight, last_win
from .findings import Note


class Ending(NamedTuple):
    chances: list[float]  # at each of its steps: 1 where the solver wins, and else 0
    last_win: Hindsight | None
    notes: list[Note]  # on the move that threw the win away, if that is proved

    @property
    def loss(self) -> float:
        return self.chances[0] - self.chances[-1] if self.chances else 0.0


def review_ending(nodes: Sequence[Node], seed: int) -> Slices[Ending]:
    ending = [node for node in nodes if nothing_hidden(node.position)]
    if not ending or ending[-1].position.status == "won":
        return Ending([1.0] * len(ending), None, [])
    moves = [node.move for node in ending[1:]]
    if not (found := (yield from last_win([node.position for node in ending], moves))):
        return Ending([0.0] * len(ending), None, [])
    step, notes = len(nodes) - len(ending) + found.step, []
    if found.step < len(moves):
        view, played = nodes[step].view(seed), (moves[found.step],)
        critique = yield from judge(view, played, first_turn(found.line))
        if critique.is_costly:
            notes.append(Note.of(step, nodes[step].position, critique)._replace(line=found.line))
    chances = [float(at <= found.step) for at in range(len(ending))]
    return Ending(chances, found._replace(step=step), notes)
