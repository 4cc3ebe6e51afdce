"""The ways in which a player gets another game."""

from ..engine import (
    FORTY_THIEVES,
    AnyRules,
    Game,
    GameError,
    Position,
    Rules,
    check_rules,
    find_rules,
    random_deal,
    read_deal,
    send_safe_cards_home,
)
from ..records import is_table, read_with_warnings
from ..strategies import daily_deal, level_of, winnable_deal
from ..texts import Phrase, join, say
from .games import Games
from .messages import Messages

# How often `expert` wins each game, in percent, as docs/figures.md has it.
COACH_WINS = {"forty-thieves": 40, "josephine": 58, "limited": 93, "lucas": 99}


def go_to_deal(games: Games, deal: int | str | None, *, auto_home: bool = False) -> None:
    """To the deal's saved game, if there is one. The rules stay, unless text names others."""
    _go_to(games, *read_deal(deal, usual=games.current.rules), auto_home)


def type_deal(games: Games, messages: Messages, text: str, *, auto_home: bool) -> None:
    """From the Deal field, where rules with no number ask for any deal."""
    old = games.current
    if rules := find_rules(text):
        new_game(games, messages, "same", rules, auto_home=auto_home)
    else:
        go_to_deal(games, text, auto_home=auto_home)
        if news := _news(old, games.current):
            messages.tell(join(news))


def change_rules(games: Games, rules: AnyRules) -> None:
    """To the same deal in another game, or from a set position to any."""
    if (rules := check_rules(rules)) != games.current.rules:
        _go_to(games, games.current.deal or random_deal(), rules, auto_home=False)


def new_game(
    games: Games, messages: Messages, kind: str, rules: AnyRules = None, *, auto_home: bool = False
) -> None:
    """A "random" or "daily" deal, one of a level, or the "same" kind again. Says what it is."""
    old = games.current
    rules = FORTY_THIEVES if kind == "daily" else check_rules(rules or old.rules)
    if kind == "same":
        kind = level_of(old.deal, old.rules) or "random"
    if kind == "daily":
        _go_to(games, daily_deal(), rules, auto_home)
    else:
        deal = None if kind == "random" else winnable_deal(kind, rules=rules)
        _deal(games, Game(deal, rules=rules), auto_home)
    news = _news(old, games.current)
    if kind != "random" and games.my_games.entry(games.current).metadata.result == "new":
        news.append(say("play.dealt", kind=say(f"board.{kind}")))
    if news:
        messages.tell(join(news))


def open_game(games: Games, key: str) -> None:
    """One of My games."""
    entry = games.my_games.entry(games.current)
    game = games.current if key in (entry.key, entry.name) else games.my_games.open(key)
    if game is None:
        raise GameError(say("play.gone"))
    games.take(game)


def paste(games: Games, text: str) -> Phrase:
    """A record, or a position with its stock."""
    game, doubts = (
        (Game(position=Position.from_text(text)), [])
        if is_table(text)
        else read_with_warnings(text)
    )
    news = [say("play.loaded"), *_news(games.current, game)]
    games.take(game, "pasted")
    return join([*news, *(say("play.doubt", doubt=doubt) for doubt in doubts)])


def _news(old: Game, new: Game) -> list[Phrase]:
    return [say("play.now_playing", game=new.rules.title)] * (new.rules != old.rules)


def _go_to(games: Games, deal: int, rules: Rules, auto_home: bool) -> None:
    if (deal, rules) == (games.current.deal, games.current.rules):
        games.take(games.current)
    elif saved := games.my_games.resume(deal, rules):
        games.take(saved)
    else:
        _deal(games, Game(deal, rules=rules), auto_home)


def _deal(games: Games, game: Game, auto_home: bool) -> None:
    if auto_home:
        game.play("+".join(send_safe_cards_home(game.start)))
    games.take(game, "dealt")
