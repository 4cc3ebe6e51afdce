"""The solver's answer, with what can be said for it."""

from dataclasses import dataclass, field
from functools import cached_property

from .. import search
from ..engine import AnyRules, Game, Line, Position, as_game
from ..pictures import for_a_cell
from ..texts import Phrase, check_language, in_language, join, say
from .facts.prospects import RolloutStats, sampling
from .words.losses import loss_marks, out_of_reach

_SHUFFLES = 200


@dataclass(frozen=True)
class Solution:
    """What the solver found.

    `verdict` is "winnable", with `moves` that win, or "unwinnable", which is proved, or
    "unknown". Then `stopped_by` says what ran out: "nodes", "seconds" or "memory".
    """

    verdict: str
    moves: Line = field(repr=False)
    nodes: int
    stopped_by: str | None
    home: int = field(repr=False)  # the cards home at the end of the best line found
    _found: search.SolveResult = field(repr=False, compare=False)
    _position: Position = field(repr=False, compare=False)
    _language: str = field(repr=False, compare=False)

    @cached_property
    def reason(self) -> str:
        """The verdict in words. It is worked out when it is first read."""
        return in_language(
            search.complete(describe_solution(self._position, self._found)), self._language
        )

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        table = self._position
        shown = for_a_cell(table, self.reason, loss_marks(table, self._found.cut))
        return shown | {"text/plain": repr(self)}


def solve(
    start: int | Position | Game,
    nodes: int = search.NODES,
    *,
    rules: AnyRules = None,
    seconds: float | None = None,
    language: str = "en",
) -> Solution:
    """Look for a win from a deal number, a Position, or a Game at its cursor.

    It judges at most `nodes` positions. Without `seconds`, the answer is the same on any machine.
    """
    check_language(language)
    position = as_game(start.position if isinstance(start, Game) else start, rules).position
    found = search.solve(position, nodes, seconds=seconds)
    return Solution(
        found.verdict,
        found.moves,
        found.nodes,
        found.stopped_by,
        found.home,
        found,
        position,
        language,
    )


def describe_solution(position: Position, found: search.SolveResult) -> search.Slices[Phrase]:
    """The verdict, with the proof if it can be told, or else with all that is known."""
    if position.status == "won":
        return say("proofs.won")
    if found.cut:
        lost = say("proofs.cut" if position.stock_count else "proofs.cut_openly")
        return join([lost, out_of_reach(position, found.cut)])
    key = found.verdict + ("" if position.stock_count else "_openly")
    said = [say(f"proofs.{key}", count=len(found.moves))]
    if found.verdict == "unknown":
        said.append(say("proofs.furthest", home=found.home))
        if not search.nothing_hidden(view := position.view()):
            prospect = RolloutStats(view, search.plans(view, 1)[0], stops=())
            yield from search.part(sampling([prospect], _SHUFFLES), 1, 1)
            said.append(say("proofs.odds", wins=sum(prospect.wins), games=_SHUFFLES))
    return join(said)
