"""What a strategy may answer, and how the engine checks the answer."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from numbers import Real
from typing import TYPE_CHECKING, Self

from ..engine import (
    COLUMNS,
    GameError,
    IllegalMove,
    InvalidNotation,
    Line,
    Mark,
    Move,
    Moves,
    Table,
    View,
    find_move,
    quote,
    split_moves,
)
from ..pictures import for_a_cell
from ..texts import Phrase, in_language, join, say, translate
from .analysis import AnalysedPlan

_NO_CARDS = Table(((),) * len(COLUMNS), (), (0,) * 8, 0)


class Reason(Phrase):
    """Words that may lead with a principle of the guide, or with an exception to one."""

    principle: str | None
    page: str | None  # of the guide: that of the principle, the exception or the loss

    def __new__(cls, words: str, principle: str | None = None, page: str | None = None) -> Self:
        reason = super().__new__(cls, words)
        reason.write = words.write if isinstance(words, Phrase) else None
        reason.principle, reason.page = principle, page or principle
        return reason

    def __reduce__(self) -> tuple[object, ...]:
        return Reason, (join([self]), self.principle, self.page)


def guide_page(text: object) -> str | None:
    """The page of the guide that some words link to. A user's own words link to none."""
    return text.page if isinstance(text, Reason) else None


def reason_in(text: str, language: str) -> str:
    """As `in_language`, but a Reason keeps its principle."""
    words = in_language(text, language)
    return Reason(words, text.principle, text.page) if isinstance(text, Reason) else words


@dataclass(frozen=True, init=False)
class Hint:
    """A move, the whole plan from that move on, and why: `Hint("3-f", reason="It is safe.")`."""

    move: Move
    line: tuple[Move, ...]
    reason: str

    def __init__(self, move: str, line: Moves = (), reason: str = "") -> None:
        first = _read_spelling(move)
        if len(first) != 1:
            raise InvalidNotation(say("hints.one_move", value=quote(move)))
        if not isinstance(reason, str):
            raise TypeError(f"A hint's reason must be text, not {quote(reason)}")
        try:
            plan = _read_spelling(line)
        except InvalidNotation as error:
            raise InvalidNotation(say("hints.no_line", value=quote(line))) from error
        vars(self).update(move=first[0], line=plan or first, reason=reason)

    @property
    def principle(self) -> str | None:
        """The name of the principle that the reason leads with."""
        return self.reason.principle if isinstance(self.reason, Reason) else None

    def arrows(self, table: Table) -> list[Mark]:
        """The first stage of its plan, for a picture of a table on which the plan is legal."""
        line = self.line
        if whole := whole_plan(self):  # the stage may be begun, and the words are for that
            line = whole.stage_after(len(whole.line) - len(line)).line
        return AnalysedPlan(table, table.read_turn(line)).arrows

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        """The coach's advice shows the table that it is for, and its moves as they are typed."""
        view, language = vars(self).get("_view"), vars(self).get("_language", "en")
        if view is None:
            return {}
        moves = translate(say("hints.typed", moves=" ".join(self.line)), language)
        caption = f"{self.reason}\n{moves}"
        arrows, page = self.arrows(view), guide_page(self.reason)
        return for_a_cell(view, caption, plan=arrows, language=language, principle=page)

    # A hint from `lazy_hint` has no `reason` until it is read. These three methods hide that.

    def __getstate__(self) -> dict[str, object]:
        state = {"reason": self.reason} | vars(self)
        return {name: value for name, value in state.items() if not callable(value)}

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), "reason"})

    if not TYPE_CHECKING:  # so that type checkers still catch a misspelt name

        def __getattr__(self, name):
            if name != "reason":
                raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")
            return vars(self).setdefault("reason", self._explain())


def lazy_hint(
    line: Line,
    explain: Callable[[], str],
    view: View | None = None,
    language: str = "en",
    whole: AnalysedPlan | None = None,
) -> Hint:
    """A hint of checked moves, whose reason is worked out when it is first read.

    The moves may be the rest of a `whole` plan.
    """
    hint = Hint.__new__(Hint)
    vars(hint).update(move=line[0], line=line)
    vars(hint).update(_explain=explain, _view=view, _language=language, _whole=whole)
    return hint


def given_reason(hint: Hint) -> str:
    """The reason if it is known already, and otherwise "". It never starts a search."""
    return str(vars(hint).get("reason", ""))


def whole_plan(hint: Hint) -> AnalysedPlan | None:
    """The plan that a hint is the rest of, if the player has begun it."""
    return vars(hint).get("_whole")


Player = Callable[[View], Hint | str | None]
Strategy = str | Player


def ask(player: Player, view: View) -> Hint | None:
    """A strategy's answer as a Hint whose moves the engine has checked."""
    answer = player(view)
    if answer is None:
        return None
    if not isinstance(answer, Hint | str):
        key = "hints.score_answer" if isinstance(answer, Real) else "hints.bad_answer"
        raise GameError(say(key, value=quote(answer)))
    hint = answer if isinstance(answer, Hint) else Hint(answer)
    first, line = view.read_move(hint.move), view.read_turn(hint.line)
    if line[0] is not first:
        raise GameError(say("hints.bad_line", move=first, first=line[0]))
    checked = lazy_hint(line, lambda: hint.reason, whole=whole_plan(hint))
    if given_reason(hint):
        vars(checked)["reason"] = hint.reason
    return checked


def _read_spelling(moves: Moves) -> tuple[str, ...]:
    """Words as Moves. A word that names cards stays text, since only a table gives it a meaning."""
    words = tuple(find_move(word) or word for word in split_moves(moves))
    for word in words:
        with suppress(IllegalMove):  # only the spelling can be checked
            _NO_CARDS.read_move(word)
    return words
