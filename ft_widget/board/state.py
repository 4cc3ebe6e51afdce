"""One board, with no widget and no page. It wires the parts together, and is the way in to them."""

import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from ..engine import Game, GameError, Moves
from ..exercises import Series
from ..records import MyGames, check_site, variant_warning, write_link
from ..strategies import STRATEGIES, Hint, Strategy
from ..texts import say, translate
from .commands import Needs, carry_out, command, malformed
from .dealing import Dealer
from .exercises.marking import Marking
from .exercises.setter import Setter
from .games import Games
from .hand import Hand
from .hints import AIM, MOVES, Adviser
from .jobs import AnyJob
from .locking import after_unlock, locked
from .messages import Messages, Refusal
from .panels import PANELS
from .settings import SETTINGS, Settings, check_setting
from .tutor import Tutor


class BoardState:
    def __init__(
        self, game: Game, my_games: MyGames | None = None, series: Series | None = None
    ) -> None:
        self.settings = settings = Settings()
        self.messages = messages = Messages()
        my_games = my_games or MyGames()
        self.games = games = Games(game, my_games, series, self._moved, self._game_changed)
        self.dealer = Dealer(games, messages, settings)
        self.adviser = adviser = Adviser(games, messages)
        self.tutor = Tutor(games, adviser, messages)
        self.marking = Marking(games, adviser, messages, settings, self._changed)
        self.setter = Setter(games, messages, settings, self.open_panel)
        self.hand = Hand(games, messages, settings, self.tutor, self.marking)
        self.panels = {
            name: kind(games, adviser, messages, settings) for name, kind in PANELS.items()
        }
        self.panel: str | None = None  # the one that is open
        self.site: str | None = None  # the address that links are made for
        self.link = ""  # the answer to the last command, if that asked for a link
        self._checked_game = -1  # the number of the last game whose tags were checked
        self._has_list = False  # of exercises, whose panel closes when the player leaves them
        self._unsaved = False
        self._listener: Callable[[], None] | None = None

    @property
    def game(self) -> Game:
        return self.games.current

    @property
    def parts(self) -> list[object]:
        """Those that have handlers of commands."""
        own = self.dealer, self.adviser, self.tutor, self.marking, self.setter, self.hand
        return [self, *own, *self.panels.values()]

    @property
    def jobs(self) -> list[AnyJob]:
        attempt, panels = self.marking.attempt, (panel.job for panel in self.panels.values())
        jobs = *panels, *self.adviser.jobs, attempt and attempt.job, *self.tutor.jobs
        return [job for job in (*jobs, self.setter.job) if job]

    def listen(self, listener: Callable[[], None] = lambda: None) -> None:
        """Start following the game. `listener` is called after each change, with no lock held."""
        self._listener = listener
        self.games.listen()

    @locked
    def catch_up(self) -> None:
        """Notice a change that was missed, and save one whose saving was interrupted."""
        self.games.catch_up()
        if self._unsaved:
            self._changed()

    @locked
    def close(self) -> None:
        for job in self.jobs:
            job.cancel()
        self.games.stop_listening()
        self.games.my_games.close()
        if not sys.is_finalizing():  # as Python exits, it is too late to import or write
            after_unlock(self.games.my_games.flush)  # a last try, for a disk that was full

    # From the page

    def receive(self, message: object) -> None:
        """A message is a poll, or a command with its page, its number and its frame's revision."""
        match message:
            case "poll":
                self.poll()
            case {"page": str(page), "number": int(number), "revision": int(revision), **fields}:
                with self.games.revisions.sent_by(page):
                    self._answer(page, number, revision, fields)
            case _:
                raise malformed()

    @locked
    def poll(self) -> None:
        """Start the jobs that wait, and use the results of those that are done."""
        with self.game.lock:
            self.catch_up()
            for job in self.jobs:
                job.poll()

    @locked
    def _answer(self, page: str, number: int, revision: int, fields: Mapping[Any, object]) -> None:
        revisions, seconds = self.games.revisions, fields.get("seconds")
        with self.game.lock:
            self.catch_up()
            if not revisions.accept(page, number):
                return
            self.link = ""
            is_same_game = revisions.holds(Needs.SAME_GAME, revision)
            if is_same_game and isinstance(seconds, int) and seconds > 0:
                self.games.my_games.clock(self.game, seconds, saved=self.settings.clock)
            try:
                carry_out(fields, self.parts, revisions, revision)
            except GameError as error:
                self.messages.refusal = Refusal(page, number, error)

    @command("hint", Needs.SAME_LINE)
    def start_hint(self) -> None:
        """If the hint takes time, it comes with a later poll."""
        attempt = self.marking.attempt
        # Where a lesson asks for the best plan, a whole hint would give the answer away.
        is_quiz = attempt and attempt.lesson.asks_for_plan and not attempt.lesson.hint_text
        self._start_hint(AIM if is_quiz else MOVES)

    @command("nudge", Needs.SAME_LINE)
    def start_small_hint(self) -> None:
        self._start_hint(AIM)

    @command("strategy", Needs.NOTHING)
    def choose_from_menu(self, index: int) -> None:
        if not 0 <= index < len(self.adviser.menu):
            raise malformed()
        self.choose_strategy(self.adviser.menu[index])

    @command("clock", Needs.NOTHING)
    def note_time(self) -> None:
        """Every command carries the clock's seconds. This one only has them saved."""
        self._changed()

    @command("dismiss", Needs.NOTHING)
    def dismiss_notices(self) -> None:
        self.games.my_games.notices.dismiss()

    @command("link", Needs.NOTHING)
    def make_link(self) -> None:
        """Only on request, since it holds the stock's order. A side game is no part of it."""
        game = self.game
        # With no step, the site shows a line's end from its start, as suits a table that is empty.
        is_bare_win = game.status == "won" and not game.node.has_notes
        place = "" if is_bare_win else f"&step={game.step}"
        self.link = write_link(game, self.site) + place if self.site else ""

    def _start_hint(self, detail: int) -> None:
        self.marking.refuse_if_over()
        self.marking.note_help()
        attempt, self.tutor.question = self.marking.attempt, None
        if detail < MOVES and self.adviser.advice:
            self.adviser.say_more()
            self.marking.note_hint()
        elif attempt and attempt.is_solved_plan and attempt.series.has_solution:
            self.marking.show_solution()
        elif attempt is None or (self.games.side and attempt.verdict.state == "solved"):
            self.adviser.start_hint(detail)
        elif self.marking.show_hint(attempt, detail) is None:
            self.messages.tell(say("play.solved"))

    # From code

    @locked
    def play(self, moves: Moves) -> None:
        before = self.game.node
        self.game.play(moves)
        if self.game.node is not before:
            self.hand.tell_tutor()

    @locked
    def step_by(self, undo_or_redo: Callable[[Game], bool]) -> bool:
        self._make_way_for_code()
        return undo_or_redo(self.game)

    @locked
    def replay(self) -> None:
        self.games.leave_side()
        self.game.step = 0
        self.games.revisions.ask_for_replay()

    @locked
    def follow_folder(self, *, thorough: bool) -> None:
        games = self.games
        if thorough and games.own_series:
            games.own_series.catch_up()
            self._game_changed()
        if not games.side and games.my_games.is_stale(games.current):
            newest = games.my_games.newest(games.current)
            if newest is not games.current:
                games.replace_game(newest)
                self.messages.tell(say("play.other_tab"))
                self._changed()

    def hint(self, strategy: Strategy | None = None) -> Hint | None:
        """Wait for a hint, show it, and give it in the board's language."""
        is_lessons, found = self._begin_hint(strategy)
        try:
            if not is_lessons:
                found = self.adviser.hint(self.adviser.strategy if strategy is None else strategy)
        finally:
            self._changed()
        language = self.settings.language
        return found and Hint(found.move, found.line, translate(found.reason, language))

    @locked
    def _begin_hint(self, strategy: Strategy | None) -> tuple[bool, Hint | None]:
        """Does the lesson answer, and with what? Its own hints take no search."""
        self._make_way_for_code()
        self.marking.note_help()
        if strategy is None and (attempt := self.marking.attempt):
            return True, self.marking.show_hint(attempt)
        return False, None

    def _make_way_for_code(self) -> None:
        self.games.make_way_for_code()
        self._changed()

    # Settings, from the page or from code

    @locked
    def change_setting(self, name: str, value: object) -> None:
        if (value := check_setting(name, value)) != getattr(self.settings, name):
            setattr(self.settings, name, value)
            if not self.settings.tutor:
                self.tutor.stop()
            self._remember(name, value)
            self._changed()

    @locked
    def choose_strategy(self, strategy: Strategy | None) -> None:
        self.adviser.choose(strategy)
        if isinstance(self.adviser.strategy, str):  # a function cannot be saved
            self._remember("strategy", self.adviser.strategy)
        self._changed()

    @locked
    def set_site(self, site: str | None) -> None:
        self.site = None if site is None else check_site(site)
        self._changed()

    @locked
    def open_panel(self, name: str | None) -> None:
        if name not in (None, *PANELS):
            raise GameError(f"panel must be None or one of {', '.join(PANELS)}, not {name!r}")
        if name != self.panel:
            self.panel = name
            if name:
                self.panels[name].opened()
            self._update_panels()
            self._changed()

    def _remember(self, setting: str, value: object) -> None:
        if self._listener:  # the keywords that a board opens with are not the player's choices
            self.games.my_games.remember(setting, value)

    # What follows from a change

    def _moved(self) -> None:
        self.messages.clear()
        self.adviser.follow()
        self.tutor.follow()
        self._update_panels()

    def _update_panels(self) -> None:
        for name, panel in self.panels.items():
            panel.update(is_open=name == self.panel)

    def _game_changed(self) -> None:
        is_new, self._checked_game = self._checked_game != self.games.number, self.games.number
        if is_new and (warning := variant_warning(self.game.tags, self.game.rules)):
            self.messages.tell(say("play.doubt", doubt=warning))
        self._changed()
        self.marking.update()
        self.setter.update()
        had_list, self._has_list = self._has_list, self.games.listed_series is not None
        if had_list and not self._has_list and self.panel == "lessons":
            self.open_panel(None)

    @locked
    def _changed(self) -> None:
        if self._listener:
            self._unsaved = True
            after_unlock(self._save_and_tell)

    def _save_and_tell(self) -> None:
        self.games.my_games.flush()
        self._unsaved = False
        if self._listener:
            self._listener()


def saved_settings(my_games: MyGames) -> dict[str, Any]:
    """Those in the autosave folder, as keywords for a Board. Damaged ones are left out."""
    saved = my_games.settings()
    keywords = {"strategy": saved["strategy"]} if saved.get("strategy") in STRATEGIES else {}
    for name in SETTINGS.keys() & saved.keys():
        with suppress(GameError):
            keywords[name] = check_setting(name, saved[name])
    return keywords
