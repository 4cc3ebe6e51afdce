"""A turn with a known answer, which marks each try at it."""

from typing import Literal, NamedTuple

from .. import search
from ..engine import DRAW, Line, View
from ..texts import Phrase, join, say
from .explaining import compared, in_the_open
from .facts.gestures import end_of, irreversible_key, tables_along
from .judging import THOROUGH, Assessment, keeps_to
from .words.reasons import advice


class Verdict(NamedTuple):
    """How a try stands, and what to tell the player."""

    state: Literal["trying", "solved", "failed"]
    text: Phrase
    final: bool = True  # else a search has more to say


class Exam:
    """`trap` is known to be worse than `answer`. Neither of them needs a search to be marked."""

    def __init__(self, view: View, answer: Line, trap: Line = ()) -> None:
        self.view, self._table = view, view
        self.answer, self._trap = self.turn_in(answer), self.turn_in(trap)
        self._marked: dict[Line, Verdict] = {}

    def turn_in(self, moves: Line) -> Line:
        """As far as the first draw. With an empty stock, until a move cannot be taken back."""
        ends = range(1, len(tables_along(self._table, moves)) + 1)
        return next((moves[:end] for end in ends if self.is_over(moves[:end])), moves)

    def is_over(self, played: Line) -> bool:
        if self.view.stock_count:
            return DRAW in played
        return irreversible_key(end_of(self._table, played)) != irreversible_key(self._table)

    def glance(self, played: Line) -> Verdict:
        """What can be said at once."""
        if played in self._marked:
            return self._marked[played]
        if keeps_to(self.view, self.answer, played):
            if self.is_over(played):
                return Verdict("solved", say("exam.best"), final=False)
            return Verdict("trying", self._going_on(say("exam.on_course")))
        if self._is_trap(played):
            return Verdict("failed", say("exam.trap"), final=False)
        return Verdict("trying", say("exam.weighing"), final=False)

    def mark(self, played: Line) -> Verdict:
        """It takes a second or so."""
        if not (verdict := self.glance(played)).final:
            verdict = self._marked[played] = self._weigh(played, verdict)
        return verdict

    def explain(self) -> Phrase:
        """The answer, and why. It takes a second or so."""
        return advice(self._table, self.answer, *self._whys())

    def _weigh(self, played: Line, first: Verdict) -> Verdict:
        if first.state == "solved":
            return Verdict("solved", join([first.text, *self._whys()]))
        trial = Assessment(self.view, played, self.answer).weigh(THOROUGH)
        if trial.is_costly:
            return Verdict("failed", trial.warning)
        if trial.contrast.is_exact and not trial.contrast.other.chance:
            return Verdict("failed", trial.reason)
        if first.state == "failed" and trial.contrast.lead > 0:  # an author may be wrong
            return first._replace(final=True)
        if self.is_over(played):
            return Verdict("solved", trial.reason)
        return Verdict("trying", self._going_on(say("exam.no_harm")))

    def _whys(self) -> list[Phrase]:
        """The answer stands even where they cannot be worked out."""
        try:
            return self._searched_whys()
        except search.SearchUnavailable as error:
            return [error.args[0]]

    def _searched_whys(self) -> list[Phrase]:
        if search.nothing_hidden(self.view):
            return in_the_open(self.view, self.answer)
        if not self._trap:
            return []
        trial = Assessment(self.view, self._trap, self.answer).weigh(THOROUGH // 4)
        return compared(trial.contrast.at_crux(), behind=0) if trial.is_costly else []

    def _is_trap(self, played: Line) -> bool:
        ends = {(end_of(self._table, it).shape, DRAW in it) for it in (played, self._trap)}
        return bool(self._trap) and len(ends) == 1

    def _going_on(self, opening: Phrase) -> Phrase:
        key = "exam.until_draw" if self.view.stock_count else "lessons.go_on"
        return join([opening, say(key)])
