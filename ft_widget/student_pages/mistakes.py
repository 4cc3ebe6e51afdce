"""A strategy's costliest mistakes, each with a game that opens at it."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache, partial
from itertools import islice
from typing import NamedTuple

from ..classroom import deals_to_review, own_reason
from ..coach import (
    Choice,
    Note,
    Turn,
    costliest_faults,
    examine,
    look_at,
    mistake_in,
    review_ending,
    turn_steps,
)
from ..engine import Game, Line, Rules, spell_mark
from ..running import StrategyResult
from ..search import complete
from ..strategies import AnalysedPlan
from ..texts import say, translate

_GAMES, _MOST_SHOWN = 3, 3  # for each strategy
_SEED = 0  # as in `ft.review`
_KEPT_GAMES = 90  # those of an ordinary class, so that a larger one takes no more memory


class Replay(NamedTuple):
    note: Note
    own_reason: str
    game: Game  # with its cursor before the mistake


class Habit(NamedTuple):
    """A principle that the strategy went against."""

    principle: str
    places: list[tuple[int, int]]  # each is a deal and a step


class Found(NamedTuple):
    mistakes: list[Replay]  # the costliest first
    habits: list[Habit]  # from those, and from the doubtful turns
    reviewed: int  # games


class _Suspect(NamedTuple):
    loss: float  # by a quick look
    notes: Callable[[], Sequence[Note]]


class MistakeFinder:
    """Strategies that play a deal alike, as copies of an example do, share the work on it."""

    def __init__(self, language: str) -> None:
        self._language = language
        self._look_through = lru_cache(_KEPT_GAMES)(_look_through)

    def find(self, result: StrategyResult) -> Found:
        deals = deals_to_review(result, _GAMES)
        suspects, choices = list[tuple[int, _Suspect]](), list[tuple[int, Choice]]()
        for deal in deals:
            moves = tuple(result.games[deal].moves)
            its_suspects, its_choices = self._look_through(deal, result.rules, moves)
            suspects += ((deal, it) for it in its_suspects)
            choices += ((deal, it) for it in its_choices)
        suspects.sort(key=lambda it: -it[1].loss)
        tested = ((deal, note) for deal, it in suspects for note in it.notes())
        found = sorted(islice(tested, _MOST_SHOWN), key=lambda it: -it[1].loss)
        choices += ((deal, mistake_in(note)) for deal, note in found)
        replays = [self._replay(result, deal, note) for deal, note in found]
        return Found(replays, _habits_in(choices), len(deals))

    def _replay(self, result: StrategyResult, deal: int, note: Note) -> Replay:
        game = result.to_game(deal)
        game.step = step = note.step
        better = game.read_steps(step, note.line, "hint")
        game.add_variation(step, better, translate(say("feedback.better"), self._language))
        table = game.position
        game.add_marks(step, spell_mark(AnalysedPlan(table, note.line).arrows[0], table))
        game.set_comment(step, translate(say("feedback.before"), self._language))
        game.set_comment(step + len(note.moves), translate(note.reason, self._language))
        return Replay(note, own_reason(result.games[deal], step), game)


def _habits_in(choices: Sequence[tuple[int, Choice]]) -> list[Habit]:
    return [
        Habit(name, sorted((deal, it.step) for deal, it in choices if it in faults))
        for faults in costliest_faults(it for _, it in choices if it.topic)
        if (name := faults[0].topic)
    ]


def _look_through(deal: int, rules: Rules, moves: Line) -> tuple[list[_Suspect], list[Choice]]:
    """A review's suspects, each unexamined until its notes are asked for, and its other choices."""
    game = Game(deal, rules=rules)
    game.play(moves, by="strategy")
    nodes = game.nodes

    def notes_on(turn: Turn) -> Sequence[Note]:
        return complete(examine(nodes, turn, _SEED)).notes

    turns = [complete(look_at(nodes, steps, _SEED)) for steps in turn_steps(nodes)]
    suspects = [_Suspect(it.loss, cache(partial(notes_on, it))) for it in turns if it.is_suspect]
    thrown = complete(review_ending(nodes, _SEED)).notes
    return [*suspects, _Suspect(1, lambda: thrown)], [it for turn in turns for it in turn.choices]
