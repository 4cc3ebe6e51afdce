"""A strategy's next move, with the reason for it."""

from ..engine import Game, Position, View, as_view
from ..strategies import DEFAULT, PLANNERS, Hint, Strategy, ask, lazy_hint, resolve
from ..texts import Phrase, check_language, in_language, join, say
from .explaining import explain
from .words.move_names import describe
from .words.reasons import advice, by_the_book


def hint(
    game: Game | Position | View,
    strategy: Strategy | None = None,
    *,
    seed: int | None = None,
    language: str = "en",
) -> Hint | None:
    """What a strategy would play, and why. None if the game is over, or the strategy resigns.

    The reason is worked out when it is first read.
    """
    check_language(language)
    view = as_view(game, seed)
    player = resolve(strategy := DEFAULT if strategy is None else strategy)
    if (found := ask(player, view) if view.status == "playing" else None) is None:
        return None
    return lazy_hint(
        found.line, lambda: in_language(found.reason or _reason(strategy, view, found), language)
    )


def _reason(strategy: Strategy, view: View, found: Hint) -> Phrase:
    """For a line that came without one. We cannot know a user's, so we give none."""
    table, line = view, found.line
    if strategy in PLANNERS:
        return explain(view, line)
    if strategy == "cautious":
        return advice(table, line)
    if strategy == "greedy":
        return join([describe(table, line), by_the_book(table, line)])
    what = describe(table, line)
    return join([what, say("hints.random")]) if strategy == "random" else what
