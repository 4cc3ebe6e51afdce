"""Judging moves and draws by what the player could see.

A few shuffles of every turn make a shortlist, and many new ones test it. On the same shuffles,
the turns that were listed for their bad luck would fail the test too.
"""

from collections.abc import Sequence
from functools import partial

from ...engine import Node
from ...search import Slices, part
from ..facts.contrasts import COSTLY, Contrast
from ..facts.prospects import RolloutStats, measuring, quick_estimate, sampling
from ..facts.rivals import finished
from ..judging import BLUNDER
from ..words.reasons import criticism
from .findings import Note, Swing
from .turns import Turn, settle

# Nodes, of which a million take about a second.
_CURVE, _DEPARTURES, _NOTES = 2_800_000, 1_800_000, 5_000_000
_ONE_NOTE, _ONE_SIDE = 1_100_000, 180_000
_LAP, _MOST_SHUFFLES = 10, 300
_SHORTLIST, _MOST_SWINGS, _LOOKS = 8, 3, 5
_LEAST_SWING = 0.15
_SURE = 2.3  # standard errors


class Foresight:
    """`seed` must differ from that of the turns, so that the shuffles are new."""

    def __init__(self, nodes: Sequence[Node], turns: Sequence[Turn], seed: int) -> None:
        self._nodes, self._turns, self._seed = nodes, turns, seed
        self._noted: dict[Turn, tuple[int, Contrast]] = {}
        self.slips: dict[int, float] = {}  # the gains that have no note, by a turn's last step

    @property
    def play(self) -> float:
        """What the moves gained over `planner`'s."""
        return sum(self.slips.values()) - sum(it.lead for _, it in self._noted.values())

    def screen(self) -> Slices[None]:
        turns = self._turns
        yield from part(_sample([turn.level for turn in turns], _CURVE), 0, 0.5)
        pairs = [it for turn in turns if turn.departs for it in (turn.level, turn.own)]
        yield from part(_sample(pairs, _DEPARTURES), 0.5, 0.95)
        quoted = [turn.level for turn in turns[:1]]
        yield from part(_sample(quoted, _ONE_SIDE), 0.95, 1)
        settle(turns)
        for turn in turns:
            self.slips[turn.last] = turn.gain
            yield 1

    def mistakes(self) -> Slices[list[Note]]:
        """The moves that clearly cost, in the order of play."""
        notes, spent = [], 0
        suspects = [turn for turn in self._turns if turn.shortfall >= COSTLY / 2]
        suspects = sorted(suspects, key=lambda it: -it.shortfall)[:_SHORTLIST]
        for done, turn in enumerate(suspects):
            if spent >= _NOTES:
                break
            yield (share := spent / _NOTES)
            if not (found := turn.worst()):
                continue
            view = self._nodes[found.step].view(self._seed)
            least = _ONE_NOTE * (2 if turn.shortfall >= BLUNDER else 1)
            nodes = max(least, (_NOTES - spent) // (len(suspects) - done))
            ends = dict.fromkeys([found.finished, finished(view, found.better, found.played)])
            other = (
                max(ends, key=partial(quick_estimate, view)) if len(ends) > 1 else found.finished
            )
            contrast = Contrast.of(view, found.better, other, played=found.played)
            yield from part(_test(contrast, nodes), share, share)
            spent += contrast.ours.nodes + contrast.other.nodes
            if contrast.leads_by(COSTLY, _SURE):
                self._noted[turn] = found.step, contrast
                self.slips[turn.last] = turn.gain_without(found, contrast.lead)
                reason = criticism(contrast, found.played, past=True)
                notes.append(Note.of(found.step, found.played, found.better, reason, contrast))
        return sorted(notes)

    def chances(self) -> list[float]:
        """For each step. Where a turn has a note, they are the note's."""
        curve = []
        for turn in self._turns:
            step, before = turn.last - 1, turn.chance
            after = min(max(before + self.slips[turn.last], 0.0), 1.0)
            if turn in self._noted:
                step, contrast = self._noted[turn]
                before, after = contrast.ours.chance, contrast.other.chance
            steps = range(turn.first, turn.last + 1)
            curve += [before if at <= max(step, turn.first) else after for at in steps]
        return curve

    def swings(self, ending: Sequence[float]) -> Slices[list[Swing]]:
        """The draws that changed the odds most, in the order of play. `ending` is the curve's.

        The greatest get more shuffles, since they may be great by chance.
        """
        looked: set[Turn] = set()
        for done in range(_LOOKS):
            sides = (
                [it for it in self._turns if step in (it.last, it.first - 1) and it not in looked]
                for step, *_ in self._greatest(ending)
            )
            for turn in next(filter(None, sides), []):
                looked.add(turn)
                yield from part(_sample([turn.level], _ONE_SIDE), done / _LOOKS, done / _LOOKS)
            settle(self._turns)
        return sorted(self._greatest(ending))

    def _greatest(self, ending: Sequence[float]) -> list[Swing]:
        curve, swings = [*self.chances(), *ending], []
        for turn in self._turns:
            noted = self._noted.get(turn)
            before = noted[1].other.chance if noted else turn.chance + self.slips[turn.last]
            if turn.drew and abs(change := curve[turn.last + 1] - before) >= _LEAST_SWING:
                swings.append(
                    Swing(turn.last, self._nodes[turn.last + 1].position.waste[-1], change)
                )
        return sorted(swings, key=lambda swing: -abs(swing.change))[:_MOST_SWINGS]


def _sample(prospects: Sequence[RolloutStats], nodes: int) -> Slices[None]:
    """Bring them to the same count of shuffles, for so many more nodes."""
    before = sum(prospect.nodes for prospect in prospects)
    for shuffles in range(_LAP, _MOST_SHUFFLES + 1, _LAP):
        if (spent := sum(prospect.nodes for prospect in prospects) - before) >= nodes:
            return
        yield from part(sampling(prospects, shuffles), spent / nodes, spent / nodes)


def _test(contrast: Contrast, nodes: int) -> Slices[None]:
    def is_clear() -> bool:
        hopeless = len(contrast.ours.wins) >= 80 and contrast.lead + contrast.error < COSTLY
        return hopeless or contrast.is_decided(COSTLY / 2)

    return measuring([contrast.ours, contrast.other], nodes, is_clear)
