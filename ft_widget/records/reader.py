"""From a record to its game."""

import re
import warnings
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import takewhile

from ..engine import (
    RESERVED_TAGS,
    Game,
    GameError,
    InvalidNotation,
    InvalidRecord,
    Node,
    Position,
    Step,
    Tree,
    find_move,
    limits,
    plain,
    quote,
    read_marks,
)
from ..texts import say
from .scanner import Token, fault, scan
from .tables.reading import is_table, read_tag
from .variant_tags import variant_warning
from .writer import NEWEST_FORMAT

_FORMAT = re.compile(r"ft\s*(\d{1,9})", re.IGNORECASE)


def read_record(text: str, depth: int = 3) -> Game:
    """A record's game. What may have been misread is a warning, for the caller `depth` up."""
    game, doubts = read_with_warnings(text)
    for doubt in doubts:
        warnings.warn(str(doubt), stacklevel=depth)
    return game


def read_with_warnings(text: str, first_line: int = 1) -> tuple[Game, list[InvalidRecord]]:
    if not isinstance(text, str):
        raise InvalidRecord(f"A record is text, not {quote(text)}; Game.load reads a file")
    doubts: list[InvalidRecord] = []
    reopened: Token | None = None

    def watched(token: Token) -> Token:
        nonlocal reopened
        if token.reopens and not reopened:
            reopened = token
            doubts.append(fault(token.line, say("records.reopened_comment")))
        return token

    try:
        # All is scanned before a move is played, so that a record past a limit is refused quickly.
        tags, body = _split(map(watched, scan(text, first_line)))
        game = _start(tags, body, first_line)
        game.record_format = _read_format(tags["format"]) if "format" in tags else None
        for name, tag in tags.items():
            if doubt := variant_warning({name: tag.words[1]}, game.rules):
                doubts.append(fault(tag.line, doubt))
        last = _Builder(game.tree).build(body)
        game.step = _read_step(tags["step"], last) if "step" in tags else last
    except InvalidRecord as error:
        if is_table(text):
            raise fault(first_line, say("records.a_table")) from None
        if not doubts:
            raise
        line = error.line if reopened is None else reopened.line  # which hides the real fault
        raise InvalidRecord(say("records.so", doubt=doubts[0], error=error), line) from None
    return game, doubts


def read_tags(text: str) -> dict[str, str]:
    """The tags at a record's head, by their names in lower case. No move is read."""
    tags, _ = _split(takewhile(lambda token: token.kind == "tag", scan(text)))
    return {name: token.words[1] for name, token in tags.items()}


def _split(tokens: Iterator[Token]) -> tuple[dict[str, Token], list[Token]]:
    tags: dict[str, Token] = {}
    body = []
    first: Token | None = None  # of the moves
    for token in tokens:
        if token.kind != "tag":
            first = first or (None if token.kind in ("comment", "marks") else token)
            body.append(token)
            continue
        name, value = token.words
        if first:
            cause = say("records.late_tag", first=quote(first.words[0]), line=first.line)
            raise fault(token.line, cause, name)
        if tags.setdefault(name.casefold(), token).words[1] != value:
            raise fault(token.line, say("records.tag_twice"), name)
        if name.casefold() == "format":
            _read_format(token)  # at once: the rest may be strange to us
    return tags, body


def _read_format(tag: Token) -> int:
    line, value = tag.line, tag.words[1]
    found = _FORMAT.match(plain(value).strip())
    if not found or found[0] != found.string or not 1 <= int(found[1]) <= NEWEST_FORMAT:
        cause = "newer_format" if found and int(found[1]) >= NEWEST_FORMAT else "other_format"
        raise fault(line, say(f"records.{cause}", word=quote(value), format=NEWEST_FORMAT))
    return int(found[1])


def _start(tags: dict[str, Token], body: list[Token], first_line: int) -> Game:
    """The game that the tags describe, before any move."""
    deal, position = tags.get("deal"), tags.get("position")
    if deal and position:
        raise fault(max(deal.line, position.line), say("records.two_starts"))
    if (tag := deal or position) is None:
        raise fault(body[0].line if body else first_line, say("records.no_start"))
    try:
        limits.TAGS.check(len(value := tag.words[1]))
        game = Game(value) if deal else Game(position=Position.from_table(*read_tag(value)))
        for key, tag in tags.items():
            if key not in RESERVED_TAGS:
                game.tags[tag.words[0]] = tag.words[1]
    except GameError as error:
        raise fault(tag.line, error, tag.words[0]) from None
    return game


def _read_step(tag: Token, last: int) -> int:
    text = plain(tag.words[1]).strip()
    if not (text.isdecimal() and len(text) < 20 and int(text) <= last):
        raise fault(tag.line, say("records.bad_step", word=quote(text), last=last))
    return int(text)


def _marks(token: Token, node: Node) -> str:
    try:
        return read_marks(token.words[0], node.position)
    except GameError as error:
        raise fault(token.line, error) from None


@dataclass(slots=True)
class _Line:
    """The main line or a variation, as far as it has been read."""

    node: Node
    opened_on: int = 0
    before: Node | None = None  # where its last action started, and so its variations
    leads: bool = False  # it was the first to reach `node`, so its next move comes first there
    length: int = 0
    early: list[Token] = field(default_factory=list)  # comments and marks that wait for an action


class _Builder:
    """Plays a record's actions into a tree."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._lines = [_Line(tree.nodes[0], leads=True)]
        self._notes: defaultdict[Node, list[Token]] = defaultdict(list)

    def build(self, tokens: list[Token]) -> int:
        """Returns the length of the main line."""
        for token in tokens:
            line = self._lines[-1]
            if token.kind == "action":
                self._play(line, token)
            elif token.kind in ("comment", "marks"):
                waits = line.opened_on and not line.length
                (line.early if waits else self._notes[line.node]).append(token)
            elif token.kind == "(":
                if line.before is None:
                    raise fault(token.line, say("records.early_variation"), "(")
                self._lines.append(_Line(line.before, token.line))
            elif line.opened_on:
                self._lines.pop()
                self._notes[self._lines[-1].node] += line.early  # a remark in round brackets
            else:
                raise fault(token.line, say("records.stray_bracket"), ")")
        if unclosed := self._lines[-1].opened_on:
            raise fault(unclosed, say("records.open_variation"), "(")
        self._finish(tokens[-1].line if tokens else 1)
        return self._lines[0].length

    def _play(self, line: _Line, token: Token) -> None:
        line.before = line.node
        for index, word in enumerate(token.words):
            parent = line.node
            try:
                move = parent.position.read_move(word)
                step = Step(move, parent.position.after(move), joined=index > 0)
            except InvalidNotation as error:
                cause = error if find_move(word) else say("records.no_comment", cause=error)
                raise fault(token.line, cause, word) from None
            except GameError as error:
                raise fault(token.line, error, word) from None
            new = parent.child(move) is None
            [line.node] = self._tree.grow(parent, [step])
            if line.leads:
                parent.prefer(line.node)
            line.leads = line.leads or new
        line.length += len(token.words)
        if line.early:
            self._notes[line.node] += line.early
            line.early = []

    def _finish(self, last_line: int) -> None:
        for node, tokens in self._notes.items():
            comments = (it.words[0] for it in tokens if it.kind == "comment" and it.words[0])
            marks = [_marks(it, node) for it in tokens if it.kind == "marks"]
            try:
                self._tree.annotate(node, " ".join(comments))
                if marks:
                    self._tree.mark(node, read_marks(" ".join(marks), node.position))
            except GameError as error:
                raise fault(tokens[-1].line, error) from None
        try:
            self._tree.finish_building()  # variations that repeat moves may merge into deeper ones
        except GameError as error:
            raise fault(last_line, error) from None
