"""The end of a game, where nothing is hidden and the solver knows no more than the player."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...engine import Node, finish, first_turn
from ...search import Slices, nothing_hidden
from ..judging import judge
from ..solving import Hindsight, last_win
from .choices import Choice, best_played, lost_win, mistake_in
from .notes import Note
from .turns import moves_in, split_turns


class Ending(NamedTuple):
    chances: list[float]  # at each of its steps: 1 where the solver wins, and else 0
    last_win: Hindsight | None
    notes: list[Note]  # on the move that threw the win away, if that is proved
    choices: list[Choice]

    @property
    def loss(self) -> float:
        return self.chances[0] - self.chances[-1] if self.chances else 0.0


def review_ending(nodes: Sequence[Node], seed: int) -> Slices[Ending]:
    ending = [node for node in nodes if nothing_hidden(node.position)]
    if not ending or ending[-1].position.status == "won":
        return Ending([1.0] * len(ending), None, [], list(_good_turns(nodes, len(nodes))))
    moves = [node.move for node in ending[1:]]
    if not (found := (yield from last_win([node.position for node in ending], moves))):
        return Ending([0.0] * len(ending), None, [], [])
    step, notes = len(nodes) - len(ending) + found.step, []
    choices = list(_good_turns(nodes, step))
    if found.step < len(moves):
        position, played = nodes[step].position, (moves[found.step],)
        critique = yield from judge(nodes[step].view(seed), played, first_turn(found.line))
        if critique.is_costly:
            notes.append(Note.of(step, position, critique)._replace(line=found.line))
            choices.append(mistake_in(notes[0]))
        else:
            choices.append(lost_win(step, position, played, found.line))
    chances = [float(at <= found.step) for at in range(len(ending))]
    return Ending(chances, found._replace(step=step), notes, choices)


def _good_turns(nodes: Sequence[Node], until: int) -> Iterator[Choice]:
    """The turns that kept the win, unless the cards only had to be sent home."""
    for steps in split_turns(nodes):
        position, played = nodes[steps.start].position, moves_in(nodes, steps)
        is_kept = nothing_hidden(position) and played and steps.start + len(played) <= until
        if is_kept and len(position.legal_moves()) > 1 and not finish(position):
            yield best_played(steps.start, position, played, "kept_win")
