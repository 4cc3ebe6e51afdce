"""A strategy's costliest mistakes, each with a game that opens at it."""

from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from ..classroom import deals_to_review, own_reason
from ..coach import Note, Suspect, suspects_in
from ..engine import Game, Line, Rules, spell_mark
from ..running import StrategyResult
from ..strategies import AnalysedPlan
from ..texts import say, translate

_GAMES, _MOST_TESTED, _MOST_SHOWN = 3, 5, 3  # for each strategy; a test takes about a second
_KEPT_GAMES = 90  # those of an ordinary class, so that a larger one takes no more memory


class Replay(NamedTuple):
    note: Note
    own_reason: str
    game: Game  # with its cursor before the mistake


class MistakeFinder:
    """Strategies that play a deal alike, as copies of an example do, share the work on it."""

    def __init__(self, language: str) -> None:
        self._language = language
        self._suspects_in = lru_cache(_KEPT_GAMES)(_suspects_in)

    def find(self, result: StrategyResult) -> tuple[list[Replay], int]:
        """The mistakes, the costliest first, and the number of games that were looked through."""
        deals = deals_to_review(result, _GAMES)
        suspects = [
            (deal, suspect)
            for deal in deals
            for suspect in self._suspects_in(deal, result.rules, tuple(result.games[deal].moves))
        ]
        suspects.sort(key=lambda it: -it[1].estimate)
        tested = ((deal, note) for deal, it in suspects[:_MOST_TESTED] if (note := it.test()))
        found = sorted(islice(tested, _MOST_SHOWN), key=lambda it: -it[1].loss)
        return [self._replay(result, deal, note) for deal, note in found], len(deals)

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


def _suspects_in(deal: int, rules: Rules, moves: Line) -> list[Suspect]:
    game = Game(deal, rules=rules)
    game.play(moves, by="strategy")
    return suspects_in(game)
