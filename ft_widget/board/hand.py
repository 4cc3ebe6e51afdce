"""What the player does to the game on the table: moves, the cursor, notes, and side lines."""

from ..engine import (
    DRAW,
    WASTE,
    GameError,
    Move,
    Spot,
    finish,
    move_run,
    send_safe_cards_home,
    toggle_mark,
)
from ..texts import say, translate
from .commands import Needs, command, malformed, stale
from .encoding import FaceUp, PageMark, engine_name
from .exercises.marking import Marking
from .games import Games, steps_of
from .messages import Messages
from .settings import Settings
from .side_games import SideGame
from .tutor import Tutor


class Hand:
    """It plays `games.shown`, which may be a side game. Notebook code plays `games.current`."""

    def __init__(
        self, games: Games, messages: Messages, settings: Settings, tutor: Tutor, marking: Marking
    ) -> None:
        self._games, self._messages, self._settings = games, messages, settings
        self._tutor, self._marking = tutor, marking

    # Moving cards

    @command("move", Needs.SAME_LINE)
    def move(self, cards: list[int], source: FaceUp, target: FaceUp) -> None:
        """Drop cards on a pile."""
        if not cards or list(self._games.encoded.piles[source][-len(cards) :]) != cards:
            raise stale()
        position = self._games.shown.position
        move = position.read_move(f"{engine_name(source)}-{engine_name(target)}")
        self._play(move_run(position, move.source, move.target, len(cards)))

    @command("draw", Needs.SAME_LINE)
    def draw(self) -> None:
        self._play([DRAW])

    @command("sync", Needs.NOTHING)
    def sync(self) -> None:
        """Jupyter may hold back a setting while a cell runs. Moves wait for this to be answered."""

    @command("finish", Needs.SAME_LINE)
    def finish(self) -> None:
        if not (moves := finish(self._games.shown.position)):
            raise GameError(say("play.no_finish"))
        self._games.shown.play("+".join(moves))

    @command("safe", Needs.SAME_LINE)
    def send_safe_cards(self) -> None:
        """The player has just turned on `auto_home`. In mid-line, that must start no variation."""
        game = self._games.shown
        if game.step == game.length:
            game.play("+".join(send_safe_cards_home(game.position)), by="auto")

    @command("follow", Needs.SAME_POSITION)
    def follow_hint(self, line: str) -> None:
        self._games.shown.play(line, by="hint")

    @command("play on", Needs.SAME_POSITION)
    def play_for_strategy(self, line: str) -> None:
        self._games.shown.play(line, by="strategy")

    # Moving the cursor

    @command("undo", Needs.SAME_LINE)
    def undo(self) -> None:
        self._games.shown.undo()

    @command("redo", Needs.SAME_LINE)
    def redo(self) -> None:
        self._games.shown.redo()

    @command("seek", Needs.SAME_LINE)
    def seek(self, step: int) -> None:
        self._games.shown.step = step

    @command("watch", Needs.SAME_LINE, quiet=True)
    def follow_replay(self, step: int, interruptions: int) -> None:
        """The page's replay has reached a step. Ignore that if code has stopped it since."""
        if interruptions == self._games.revisions.interruptions:
            self._games.shown.step = step

    @command("visit", Needs.SAME_LINE)
    def visit(self, step: int, line: str) -> None:
        """Go to a move in the Moves panel: `line` leads to it from a step of the line shown."""
        game, side = self._games.shown, self._games.side
        detour = game.read_steps(step, line)
        if side and side.kind_now != "variation" and not detour:
            game.step = step
        elif side and not side.can_be_kept:
            game.branch(step, detour)
        else:
            self._games.show_line(steps_of(game.nodes[: step + 1]) + detour, step + len(detour))

    # Notes. The cursor may move while one is typed or drawn, so each names its own place.
    # `game` is the number that the frame gave it, and `line` the moves from its start.

    @command("comment", Needs.NOTHING)
    def comment(self, game: int, line: str, text: str) -> None:
        if game != self._games.number:
            raise stale()
        self._games.current.set_comment(0, text, line)

    @command("mark", Needs.NOTHING)
    def mark(self, game: int, line: str, mark: PageMark) -> None:
        """Add or remove a ring or an arrow. A mark with no spots removes them all."""
        if game != self._games.number:
            raise stale()
        if len(mark) > 2 or any(place < 0 for _, place in mark):
            raise malformed()
        spots = tuple(Spot(WASTE if pile == "waste" else pile, place) for pile, place in mark)
        node = self._games.current.node_at(0, line)
        marks = toggle_mark(node.marks, spots, node.position) if spots else ""
        self._games.current.set_marks(0, marks, line)

    # Leaving a side game

    @command("back", Needs.NOTHING)
    def leave_side(self) -> None:
        self._games.leave_side()

    @command("keep", Needs.SAME_LINE)
    def keep_as_own_line(self) -> None:
        """The side game's line, as far as its cursor, becomes the player's own."""
        games, side = self._games, self._side_to_keep()
        fork = min(side.fork, side.game.step)
        nodes = games.played[fork:]
        games.leave_side()
        games.current.branch(fork, steps_of(nodes))

    @command("keep variation", Needs.SAME_LINE)
    def keep_as_variation(self) -> None:
        """Add the side game's whole line to the player's record, with a label."""
        games, side = self._games, self._side_to_keep()
        if not side.would_add:
            raise stale()
        nodes = side.game.nodes[side.fork + 1 :]
        title = say("side.helped_try") if side.has_help and side.kind_now == "try" else side.title
        label = f"{translate(title, self._settings.language)}:"
        games.leave_side()
        added = games.current.add_labelled_line(side.fork, [node.step for node in nodes], label)
        self._messages.tell(say("side.kept" if added else "side.kept_as_comment"))

    def tell_tutor(self) -> None:
        """A move has been made. The tutor looks at it, unless it is off or a lesson is judging."""
        if self._settings.tutor and not self._marking.attempt:
            self._tutor.watch()

    def _side_to_keep(self) -> SideGame:
        if not (self._games.side and self._games.side.can_be_kept):
            raise stale()
        return self._games.side

    def _play(self, moves: list[Move]) -> None:
        """Play a gesture as one action, with the safe cards that it sends home."""
        self._marking.refuse_if_over()
        if self._marking.shows_solution and not self._games.shown.step:
            self._marking.try_again()  # whoever rewinds the solution and plays is trying again
        game = self._games.shown
        if self._settings.auto_home:
            moves = moves + send_safe_cards_home(game.position.after(moves))
        game.play("+".join(moves))
        self.tell_tutor()
