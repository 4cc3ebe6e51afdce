"""The ways in which a player gets another game."""

from ..catalogue import daily_deal, level_of, winnable_deal
from ..engine import Game, GameError, Position, check_deal, send_safe_cards_home, table_of
from ..records import is_table, read_with_doubts
from ..texts import Phrase, join, say
from .games import Games


def go_to_deal(games: Games, deal: int | str | None, *, auto_home: bool = False) -> None:
    """To the deal's saved game, if there is one."""
    if (deal := check_deal(deal)) == games.current.deal:
        games.take(games.current)
    elif saved := games.my_games.resume(deal):
        games.take(saved)
    else:
        _deal(games, Game(deal), auto_home)


def new_game(games: Games, kind: str, *, auto_home: bool = False) -> Phrase | None:
    """A "random" or "daily" deal, one of a level, or the "same" kind again. Says what it is."""
    if kind == "same":
        kind = level_of(games.current.deal) or "random"
    if kind == "daily":
        go_to_deal(games, daily_deal(), auto_home=auto_home)
    else:
        _deal(games, Game(None if kind == "random" else winnable_deal(kind)), auto_home)
    if kind == "random" or games.my_games.slot(games.current).facts.result != "new":
        return None
    return say("play.dealt", kind=say(f"board.{kind}"))


def open_game(games: Games, key: str) -> None:
    """One of My games."""
    slot = games.my_games.slot(games.current)
    game = games.current if key in (slot.key, slot.name) else games.my_games.open(key)
    if game is None:
        raise GameError(say("play.gone"))
    games.take(game)


def paste(games: Games, text: str) -> Phrase:
    """A record, or a position with its stock."""
    game, doubts = (
        (Game(position=Position.from_text(text)), []) if is_table(text) else read_with_doubts(text)
    )
    games.take(game, "pasted")
    return join([say("play.loaded"), *(say("play.doubt", doubt=doubt) for doubt in doubts)])


def _deal(games: Games, game: Game, auto_home: bool) -> None:
    if auto_home:
        game.play("+".join(send_safe_cards_home(table_of(game.start))))
    games.take(game, "dealt")
