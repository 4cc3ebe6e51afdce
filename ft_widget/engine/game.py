"""A game: a tree of moves with a cursor, comments, marks and tags."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Iterator, MutableMapping, Sequence
from typing import Any, TypeVar

from ..texts import say
from .deals import random_deal, read_deal
from .errors import GameError, errors_in, quote, whole_number
from .marks import Marks, locate_marks, read_marks
from .moves import Move, Moves
from .position import Position, View
from .rules import FORTY_THIEVES, AnyRules, Rules, matching_rules
from .tags import Tags
from .tree import Author, Node, Step, Tree, read_steps

T = TypeVar("T")

_NO_STOCK = (
    "A View does not know the order of its stock, which this needs. ft.hint, ft.plans and ft.odds"
    " take a View, and view.sample() gives a Position with an invented order"
)


class Game:
    """A game from a deal number or a set position. With neither, the deal is random."""

    __slots__ = (
        "__weakref__", "_deal", "_step", "_tags", "edits", "is_shared", "listeners", "lock",
        "record_format", "tree",
    )  # fmt: skip

    def __init__(
        self,
        deal: int | str | None = None,
        *,
        position: Position | None = None,
        rules: AnyRules = None,
    ) -> None:
        if isinstance(deal, View):
            raise GameError(_NO_STOCK)
        if isinstance(deal, Position):
            raise GameError("To start from a position, write Game(position=…)")
        if isinstance(deal, str) and "://" in deal:
            raise GameError("To open a link, write Game.from_link(…)")
        self._deal: int | None = None
        if position is None:
            self._deal, rules = read_deal(random_deal() if deal is None else deal, rules)
            position = Position.from_deal(self._deal, rules=rules)
        elif deal is not None:
            raise GameError("A game starts from a deal or from a position, not from both")
        elif not isinstance(position, Position):
            cause = f"position must be a Position, not {quote(position)}"
            raise TypeError(_NO_STOCK if isinstance(position, View) else cause)
        matching_rules(rules, position.rules)
        self.tree, self._step = Tree(position), 0
        self.lock = threading.RLock()  # a cell and the board's messages may run on two threads
        self.listeners: list[Callable[[], None]] = []  # each is called after every change
        self.edits = 0  # counts changes to the tree and the tags, for those who cache
        self.record_format: int | None = None  # of the record that it was read from
        self.is_shared = False  # it came in a link, so its moves may be anybody's
        self._tags = Tags(self.lock, self._tags_changed)

    @property
    def deal(self) -> int | None:
        """The deal number, or None for a set position."""
        return self._deal

    @property
    def rules(self) -> Rules:
        """The rules that it is played by. They never change."""
        return self.start.rules

    @property
    def start(self) -> Position:
        """The position before the first move."""
        return self.nodes[0].position

    @property
    def position(self) -> Position:
        """The position at the cursor."""
        return self.node.position

    @property
    def status(self) -> str:
        """At the cursor: "playing", "won", "lost" or "stuck"."""
        return self.position.status

    @property
    def moves(self) -> tuple[Move, ...]:
        """The whole current line, moves ahead of the cursor included."""
        return tuple(self.tree.moves)

    @property
    def authors(self) -> tuple[Author, ...]:
        """Who made each of `moves`: "player", "hint", "solver", "strategy" or "auto"."""
        with self.lock:
            return tuple(node.by for node in self.nodes[1:])

    @property
    def length(self) -> int:
        """How many moves the current line has."""
        return len(self.tree.moves)

    @property
    def nodes(self) -> list[Node]:
        """The start, and a node for each move of the current line. Do not change the list."""
        return self.tree.nodes

    @property
    def node(self) -> Node:
        """The node at the cursor."""
        with self.lock:
            return self.tree.nodes[self._step]

    @property
    def actions(self) -> tuple[tuple[Move, ...], ...]:
        """The current line's moves, grouped by what one undo takes back."""
        groups: list[list[Move]] = []
        with self.lock:
            for node in self.nodes[1:]:
                if not node.joined:
                    groups.append([])
                groups[-1].append(node.move)
        return tuple(map(tuple, groups))

    def positions(self) -> list[Position]:
        """The start, and the position after each of `moves`."""
        with self.lock:
            return [node.position for node in self.nodes]

    def lines(self) -> list[tuple[Move, ...]]:
        """Every line from the start to an end: `moves` first, and then the variations."""
        with self.lock:
            return list(self.nodes[0].lines())

    @property
    def variations(self) -> list[Move]:
        """The first move of each other continuation at the cursor. Play one to return to it."""
        return [node.move for node in self.node.children[1:]]

    @property
    def tags(self) -> MutableMapping[str, str]:
        """Names and text that are saved with the game, such as "Title"."""
        return self._tags

    @property
    def step(self) -> int:
        """The cursor: how many of `moves` have been played. Writable."""
        return self._step

    @step.setter
    def step(self, step: int) -> None:
        with self.lock:
            self._step = self.check_step(step)
        self._notify()  # even if the step is the same, since that must stop a board's replay

    @property
    def comment(self) -> str:
        """The comment on the position at the cursor. Writable; "" removes it."""
        return self.node.comment

    @comment.setter
    def comment(self, text: str) -> None:
        self.set_comment(self._step, text)

    @property
    def marks(self) -> str:
        """The arrows and rings at the cursor, such as "3-7 5S". Writable; "" removes them."""
        return self.node.marks

    @marks.setter
    def marks(self, marks: Marks) -> None:
        self.set_marks(self._step, marks)

    def legal_moves(self) -> list[Move]:
        """Every legal move at the cursor."""
        return self.position.legal_moves()

    def view(self, *, seed: int = 0) -> View:
        """What a player knows at the cursor."""
        return self.node.view(seed)

    # Playing, and moving the cursor

    def play(self, moves: Moves, *, by: Author = "player", language: str = "en") -> None:
        """Play text, a Move, or an iterable of either: all of it, or none. A word is an action."""
        with errors_in(language), self.lock:
            if not (steps := read_steps(self.position, moves, by)):
                return
            self._branch(self._step, steps, None)
        self._notify()

    def undo(self) -> bool:
        """Go back one action, and say whether there was one. Nothing is deleted."""
        return self._skip_action(-1)

    def redo(self) -> bool:
        """Go forward one action, and say whether there was one."""
        return self._skip_action(+1)

    def prune(self) -> None:
        """Drop every variation in the game, and keep the current line."""
        with self.lock:
            self._edit(0, self.nodes, self.tree.prune)
        self._notify()

    # Changing the tree away from the cursor. `at` is a step of the current line.

    def check_step(self, step: int) -> int:
        if (checked := whole_number(step, 0, self.length)) is None:
            raise GameError(say("rules.bad_step", length=self.length, value=quote(step)))
        return checked

    def check_part(self, start: int, stop: int | None) -> tuple[int, int]:
        """The first and the last step of a part of the current line."""
        stop = self.length if stop is None else stop
        first = whole_number(start, 0, self.length)
        if first is None or (last := whole_number(stop, first, self.length)) is None:
            given = {"start": quote(start), "stop": quote(stop)}
            raise GameError(say("rules.bad_part", length=self.length, **given))
        return first, last

    def read_steps(self, at: int, moves: Moves, by: Author = "player") -> list[Step]:
        """Check moves against the rules, without playing them."""
        return read_steps(self.nodes[self.check_step(at)].position, moves, by)

    def node_at(self, at: int, moves: Moves = ()) -> Node:
        """The node of a step, or the one that a variation's `moves` lead to from there."""
        steps = self.read_steps(at, moves)
        *before, node = self._path(at, steps)
        if len(before) < len(steps):
            raise GameError(say("play.stale"))
        return node

    def branch(self, at: int, steps: Sequence[Step], cursor: int | None = None) -> None:
        """Make `steps` the current line after step `at`. By default the cursor follows them."""
        with self.lock:
            self._branch(at, steps, cursor)
        self._notify()

    def add_variation(self, at: int, steps: Sequence[Step], comment: str = "") -> bool:
        """Add a side line, with a comment on its first action off the current line.

        The line and the cursor stay. Returns False if the moves never part from the line.
        """
        with self.lock:
            path = self._path(at, steps)
            added = self._edit(at, path, lambda: self.tree.add_variation(at, steps, comment))
        self._notify()
        return added

    def add_labelled_line(self, at: int, steps: Sequence[Step], label: str) -> bool:
        """Add moves as a variation, or else spell them out in a comment and return False.

        Moves that only run on past the end of the game are a variation of nothing.
        """
        if not (added := self.add_variation(at, steps, label)):
            self.add_comment(at, " ".join([label, *(step.move for step in steps)]))
        return added

    def set_comment(self, at: int, text: str, moves: Moves = ()) -> None:
        """Replace the comment of `node_at(at, moves)`."""
        if not isinstance(text, str):
            raise GameError(f"A comment must be text, not {quote(text)}")
        with self.lock:
            if text == (node := self.node_at(at, moves)).comment:
                return
            self._edit(at, [node], lambda: self.tree.annotate(node, text))
        self._notify()

    def set_marks(self, at: int, marks: Marks, moves: Moves = ()) -> None:
        """Replace the marks of `node_at(at, moves)`."""
        with self.lock:
            node = self.node_at(at, moves)
            if (text := read_marks(marks, node.position)) == node.marks:
                return
            self._edit(at, [node], lambda: self.tree.mark(node, text))
        self._notify()

    def add_comment(self, at: int, text: str) -> None:
        """The old comment stays, and adding the same again adds nothing."""
        if text not in (old := self.nodes[at].comment):
            self.set_comment(at, f"{old} {text}" if old else text)

    def add_marks(self, at: int, marks: str) -> None:
        self.set_marks(at, [self.nodes[at].marks, marks])

    # Copies, files and pictures

    def copy(self) -> Game:
        """An independent game with the same moves, variations, comments, marks, tags and cursor."""
        with self.lock:
            other = self.unplayed()
            other.tree.copy_from(self.nodes[0], lambda node: node.comment)
            other.step, other.record_format = self._step, self.record_format
            other.is_shared = self.is_shared
            other.tags.update(self._tags)
            return other

    def unplayed(self) -> Game:
        """Another game from the same start, with no moves or tags."""
        return Game(self._deal, rules=self.rules) if self._deal else Game(position=self.start)

    def to_text(self) -> str:
        """The game's record."""
        from ..records import write_record

        return write_record(self)

    @classmethod
    def from_text(cls, text: str) -> Game:
        """Read a record, or raise InvalidRecord with the line and the cause."""
        from ..records import read_record

        return read_record(text)

    def to_link(self, site: str) -> str:
        """The address of a site's first page, with the whole game after its `#`."""
        from ..records import write_link

        return write_link(self, site)

    @classmethod
    def from_link(cls, address: str, *, language: str = "en") -> Game:
        """Read a link, also from the message around it, or raise InvalidRecord with the cause."""
        from ..records import read_link

        with errors_in(language):
            return read_link(address)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the record to a file, by custom named `*.ft`: the whole of it, or nothing."""
        from ..records import save

        save(self.to_text(), path)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Game:
        """Read a record from a file."""
        from ..records import load

        return load(path)

    @classmethod
    def load_all(cls, path: str | os.PathLike[str]) -> Iterator[Game]:
        """The games of a file that holds several, or of a folder's `*.ft` files, one at a time."""
        from ..records import load_all

        return load_all(path)

    def to_gif(
        self,
        path: str | os.PathLike[str],
        *,
        start: int = 0,
        stop: int | None = None,
        speed: float = 1,
        width: int = 900,
        theme: str = "light",
        language: str = "en",
        progress: bool = True,
    ) -> None:
        """Film the current line from step `start` to `stop`. Needs the extra `pictures`."""
        from ..pictures import Film, check_ending
        from ..records import save

        check_ending(path, ".gif")
        film = Film(self, start, stop, theme, language)
        save(film.as_gif(speed, width, progress=progress), path)

    def to_embed(
        self, *, start: int = 0, stop: int | None = None, moves: bool = False, language: str = "en"
    ) -> str:
        """HTML for a post, which replays from step `start` to `stop`. `moves` lists them all."""
        from ..board import embed

        return embed(self, start, stop, moves, language)

    def _branch(self, at: int, steps: Sequence[Step], cursor: int | None) -> None:
        def play() -> None:
            if steps:
                self.tree.play(at, steps)
            self._step = at + len(steps) if cursor is None else cursor

        self._edit(at, self._path(at, steps), play)

    def _skip_action(self, direction: int) -> bool:
        with self.lock:
            nodes, step = self.nodes, self._step + direction
            if not 0 <= step < len(nodes):
                return False
            while nodes[step].inside_action:
                step += direction
            self._step = step
        self._notify()
        return True

    def _path(self, at: int, steps: Sequence[Step]) -> list[Node]:
        return [self.nodes[at], *self.nodes[at].follow(steps)]

    def _edit(self, at: int, touched: Sequence[Node], change: Callable[[], T]) -> T:
        """Make a change whole, or not at all. The caller holds the lock."""
        step, take_back = self._step, self.tree.prepare(at, touched)
        self.edits += 1
        try:
            return change()
        except BaseException:  # an interrupt may land on any line
            take_back()
            self._step = step
            raise

    def _tags_changed(self) -> None:
        self.edits += 1
        self._notify()

    def _notify(self) -> None:
        """Call every listener, even after one that raises; then raise the first error.

        The lock must be released by now, since a board's listener takes a lock of its own.
        """
        errors = []
        for listener in tuple(self.listeners):
            try:
                listener()
            except Exception as error:
                errors.append(error)
        if errors:
            raise errors[0]

    def _summary(self) -> str:
        start = f"Deal {self._deal}" if self._deal else "Set position"
        if self.rules != FORTY_THIEVES:
            start = f"{self.rules.title}, {start.lower()}"
        return f"{start}, step {self.step} of {self.length}, {self.status}"

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        from ..pictures import for_a_cell

        lines = (self._tags.get("Title"), self._summary(), self.comment)
        caption, position = " · ".join(filter(None, lines)), self.position
        return for_a_cell(position, caption, locate_marks(self.marks, position))

    def __str__(self) -> str:
        return self._repr_mimebundle_()["text/plain"]

    def __repr__(self) -> str:
        return f"<Game: {self._summary()}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Game.from_text, (self.to_text(),)


def as_game(start: int | Position | Game, rules: AnyRules = None) -> Game:
    """A game of one's own to play on, from a deal number, a Position, or a copy of a Game."""
    if isinstance(start, Game):
        matching_rules(rules, start.rules)
        return start.copy()
    if isinstance(getattr(start, "game", None), Game):
        raise TypeError("Give the board's game, board.game, and not the board itself")
    if isinstance(start, View):
        raise GameError(_NO_STOCK)
    if isinstance(start, Position):
        return Game(position=start, rules=rules)
    deal, rules = read_deal(start, rules)
    return Game(deal, rules=rules)


def as_view(game: Game | Position | View, seed: int | None = None) -> View:
    """A new view, so that its `rng` starts afresh. Without `seed`, a View keeps its own."""
    if not isinstance(game, Game | Position | View):
        raise TypeError(f"Expected a Game, a Position or a View, not {quote(game)}")
    view = game.view()
    return view.view(seed=view.seed if seed is None else seed)
