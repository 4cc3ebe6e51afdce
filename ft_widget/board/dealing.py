"""The ways in which a board gets a game: its first one, and each new one after that."""

import os
from typing import Literal

from ..engine import (
    FORTY_THIEVES,
    AnyRules,
    Game,
    GameError,
    Position,
    Rules,
    View,
    as_game,
    check_rules,
    find_rules,
    is_typed_deal,
    matching_rules,
    quote,
    random_deal,
    read_deal,
    send_safe_cards_home,
)
from ..records import MyGames, is_link, is_table, read_link, read_with_warnings
from ..strategies import daily_deal, has_catalogue, level_of, winnable_deal
from ..texts import Phrase, join, say
from .commands import Needs, command
from .games import Games
from .messages import Messages
from .settings import Settings

# How often `expert` wins each game, in percent, as docs/figures.md has it, and at most 99.
COACH_WINS = {"forty-thieves": 43, "josephine": 58, "limited": 96, "lucas": 99}

DealKind = Literal["random", "easy", "medium", "hard", "daily", "same"]


class Dealer:
    def __init__(self, games: Games, messages: Messages, settings: Settings) -> None:
        self._games, self._messages, self._settings = games, messages, settings

    def go_to_deal(self, deal: int | str | None) -> None:
        """Open the deal's saved game, or else deal it. The rules stay, unless text names others."""
        self._go_to(*read_deal(deal, usual=self._games.current.rules))

    def change_rules(self, rules: AnyRules) -> None:
        """Go to the same deal in another game, or from a set position to a random deal."""
        if (rules := check_rules(rules)) != self._games.current.rules:
            self._go_to(self._games.current.deal or random_deal(), rules)

    @command("deal", Needs.NOTHING)
    def type_deal(self, text: str) -> None:
        """From the Deal field, where rules with no number ask for any deal."""
        if is_link(text):
            self.paste(text)
        elif rules := find_rules(text):
            self._new_game("same", rules)
        else:
            self._play_deal(*read_deal(text, usual=self._games.current.rules))

    @command("new", Needs.NOTHING)
    def new_game(self, kind: DealKind) -> None:
        self._new_game(kind, FORTY_THIEVES if kind == "daily" else self._games.current.rules)

    @command("rules", Needs.NOTHING)
    def new_game_by_rules(self, text: str) -> None:
        """From the menu, where the game that is ticked already asks for nothing."""
        if (rules := check_rules(text)) != self._games.current.rules:
            self._new_game("same", rules)

    @command("open", Needs.NOTHING)
    def open_game(self, text: str) -> None:
        """Open one of My games, by the key of its row."""
        games = self._games
        entry, my_games = games.my_games.entry(games.current), games.my_games
        is_current = text in (entry.key, entry.name)
        game = my_games.newest(games.current) if is_current else my_games.open(text)
        if game is None:
            raise GameError(say("play.gone"))
        games.replace_game(game)

    @command("load", Needs.NOTHING)
    def paste(self, text: str) -> None:
        """Open a pasted record or link, or a position with its stock."""
        old, warnings = self._games.current, list[object]()
        if is_table(text):
            game = Game(position=Position.from_text(text))
        elif is_link(text):
            game = read_link(text)
        else:
            game, found = read_with_warnings(text)
            warnings = list(found)
        self._games.replace_game(game, pasted=True)
        doubts = (say("play.doubt", doubt=warning) for warning in warnings)
        self._tell(say("play.loaded"), *self._change_of_rules(old), *doubts)

    def _play_deal(self, deal: int, rules: Rules) -> None:
        """Whoever types a number wants to play, so a game that is over is not opened."""
        old = self._games.current
        saved = self._saved_game(deal, rules)
        is_over = saved and self._games.my_games.entry(saved).metadata.result in ("won", "lost")
        if saved and not is_over:
            self._games.replace_game(saved)
        else:
            self._deal(Game(deal, rules=rules), by_player=True)
        news = [say("play.dealt_again")] if is_over else []
        self._tell(*self._change_of_rules(old), *news)

    def _new_game(self, kind: str, rules: Rules) -> None:
        games, old = self._games, self._games.current
        if kind == "same":
            kind = level_of(old.deal, old.rules) or "random"
        if kind == "daily":
            self._go_to(daily_deal(), rules, by_player=True)
        else:
            deal = None if kind == "random" else winnable_deal(kind, rules=rules)
            self._deal(Game(deal, rules=rules), by_player=True)
        news = self._change_of_rules(old)
        if kind != "random" and games.my_games.entry(games.current).metadata.result == "new":
            key = "play.dealt_daily" if kind == "daily" else "play.dealt"
            news.append(say(key, kind=say(f"board.{kind}")))
        self._tell(*news)

    def _go_to(self, deal: int, rules: Rules, *, by_player: bool = False) -> None:
        if saved := self._saved_game(deal, rules):
            self._games.replace_game(saved)
        else:
            self._deal(Game(deal, rules=rules), by_player=by_player)

    def _saved_game(self, deal: int, rules: Rules) -> Game | None:
        current, my_games = self._games.current, self._games.my_games
        is_current = (deal, rules) == (current.deal, current.rules)
        return my_games.newest(current) if is_current else my_games.resume(deal, rules)

    def _deal(self, game: Game, *, by_player: bool) -> None:
        if by_player and self._settings.auto_home:
            game.play("+".join(send_safe_cards_home(game.start)), by="auto")
        self._games.replace_game(game)

    def _change_of_rules(self, old: Game) -> list[Phrase]:
        rules = self._games.current.rules
        return [] if rules == old.rules else [say("play.now_playing", game=rules.title)]

    def _tell(self, *sentences: Phrase) -> None:
        if sentences:
            self._messages.tell(join(sentences))


def first_game(
    game: Game | Position | int | str | None,
    deal: int | str | None,
    position: Position | None,
    rules: AnyRules,
    my_games: MyGames,
) -> Game:
    """The game that `Board(…)` opens with. With no start given, a folder has the last one."""
    if sum(start is not None for start in (game, deal, position)) > 1:
        raise GameError("A board starts from one of a game, a deal and a position")
    if isinstance(game, str) and is_link(game):
        game = read_link(game)
    if isinstance(game, Game):
        matching_rules(rules, game.rules)
        return game
    if isinstance(game, os.PathLike) or (isinstance(game, str) and not is_typed_deal(game)):
        raise GameError(f"To open a record, write Board(Game.load({quote(os.fspath(game))}))")
    if isinstance(game, Position | View):
        return as_game(game, rules)
    if position is not None:
        return Game(position=position, rules=rules)
    if game is not None or deal is not None:
        deal, rules = read_deal(deal if game is None else game, rules)
        return my_games.resume(deal, rules) or Game(deal, rules=rules)
    if saved := my_games.resume(rules=None if rules is None else check_rules(rules)):
        return saved
    is_newcomer = my_games.folder and has_catalogue(check_rules(rules))
    return Game(winnable_deal("easy", rules=rules) if is_newcomer else None, rules=rules)
