"""A strategy's next move, with the reason for it."""

from ..engine import Game, Position, View, as_view, table_of
from ..strategies import Hint, Strategy, ask, default_strategy, resolve
from ..texts import check_language, translate
from .words.reasons import reason_of


def hint(
    game: Game | Position | View,
    strategy: Strategy | None = None,
    *,
    seed: int | None = None,
    language: str = "en",
) -> Hint | None:
    """What a strategy would play, and why. None if the game is over, or the strategy resigns."""
    check_language(language)
    strategy = default_strategy() if strategy is None else strategy
    player, view = resolve(strategy), as_view(game, seed)
    advice = ask(player, view) if view.status == "playing" else None
    if advice is None:
        return None
    reason = advice.reason or reason_of(strategy, table_of(view), advice.line)
    # An English phrase keeps its translations, for a board that changes language later.
    return Hint(
        advice.move, advice.line, reason if language == "en" else translate(reason, language)
    )
