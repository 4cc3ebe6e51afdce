"""Reads a game from the text of a record."""

import warnings
from collections import defaultdict
from dataclasses import dataclass, field
from typing import cast

from ..engine import (
    Author,
    Game,
    GameError,
    InvalidNotation,
    InvalidRecord,
    Node,
    Step,
    Tree,
    find_move,
    plain,
    quote,
    read_marks,
)
from ..texts import say
from .head import new_game, split_tags, variant_warning
from .links.address import is_link
from .scanner import Token, record_error, scan, unquoted
from .tables import is_table


def read_record(text: str, stacklevel: int = 3) -> Game:
    """A record's game. Whatever may have been misread gives a warning."""
    game, record_warnings = read_with_warnings(text)
    for warning in record_warnings:
        warnings.warn(str(warning), stacklevel=stacklevel)
    return game


def read_with_warnings(text: str, first_line: int = 1) -> tuple[Game, list[InvalidRecord]]:
    """Like `read_record`, but the warnings are returned and not issued."""
    if not isinstance(text, str):
        raise InvalidRecord(f"A record is text, not {quote(text)}; Game.load reads a file")
    record_warnings: list[InvalidRecord] = []
    try:
        # The whole text is scanned before any move is played, so an oversized record fails fast.
        tags, titles, body = split_tags(scan(unquoted(text), first_line))
        game = new_game(tags, titles, body[0].line if body else first_line)
        for tag in *titles, *tags.values():
            named = {tag.words[0]: tag.words[1]}
            if warning := variant_warning(named, game.rules, is_typed="format" not in tags):
                record_warnings.append(record_error(tag.line, warning))
        _check_brackets(body)
        last = _TreeBuilder(game.tree).build(body)
        game.step = _read_step(tags["step"], last) if "step" in tags else last
    except InvalidRecord as error:
        if is_table(text):
            raise record_error(first_line, say("records.a_table")) from None
        if is_link(text):
            raise record_error(first_line, say("links.not_a_record")) from None
        if not record_warnings:
            raise
        # Other rules than were meant are the likely cause of an illegal move.
        message = say("records.so", doubt=record_warnings[0], error=error)
        raise InvalidRecord(message, error.line) from None
    return game, record_warnings


def _check_brackets(tokens: list[Token]) -> None:
    """This comes before any move is played, since a lost bracket makes good moves illegal."""
    opened = []
    for token in tokens:
        if token.kind == "(":
            opened.append(token)
        elif token.kind == ")":
            if not opened:
                raise record_error(token.line, say("records.stray_bracket"), ")")
            opened.pop()
    if opened:
        raise record_error(opened[-1].line, say("records.open_variation"), "(")


def _read_step(tag: Token, last: int) -> int:
    text = plain(tag.words[1]).strip()
    if not (text.isdecimal() and len(text) < 20 and int(text) <= last):
        raise record_error(tag.line, say("records.bad_step", word=quote(text), last=last))
    return int(text)


def _read_marks_token(token: Token, node: Node) -> str:
    try:
        return read_marks(token.words[0], node.position)
    except GameError as error:
        raise record_error(token.line, error) from None


@dataclass(slots=True)
class _OpenLine:
    """The main line or a variation, as far as it has been read."""

    node: Node
    before: Node | None = None  # where its last action started, which is where variations start
    leads: bool = False  # no earlier line reached `node`, so this one's next move is the main one
    length: int = 0
    by: Author | None = None  # of its next moves; None for the author of the move before
    early: list[Token] = field(default_factory=list)  # comments and marks that wait for an action


class _TreeBuilder:
    """Plays a record's actions into a tree."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._lines = [_OpenLine(tree.nodes[0], leads=True)]
        self._notes: defaultdict[Node, list[Token]] = defaultdict(list)

    def build(self, tokens: list[Token]) -> int:
        """Play all the tokens, and return the length of the main line."""
        for token in tokens:
            line = self._lines[-1]
            if token.kind == "action":
                self._play(line, token)
            elif token.kind == "author":
                line.by = cast(Author, token.words[0])
            elif token.kind in ("comment", "marks"):
                waits = len(self._lines) > 1 and not line.length
                (line.early if waits else self._notes[line.node]).append(token)
            elif token.kind == "(":
                if line.before is None:
                    raise record_error(token.line, say("records.early_variation"), "(")
                self._lines.append(_OpenLine(line.before))
            else:
                self._lines.pop()
                self._notes[self._lines[-1].node] += line.early  # a remark in round brackets
        self._finish(tokens[-1].line if tokens else 1)
        return self._lines[0].length

    def _play(self, line: _OpenLine, token: Token) -> None:
        line.before = line.node
        for index, word in enumerate(token.words):
            parent = line.node
            try:
                move = parent.position.read_move(word)
                step = Step(move, parent.position.after(move), index > 0, line.by or parent.by)
            except InvalidNotation as error:
                cause = error if find_move(word) else say("records.no_comment", cause=error)
                raise record_error(token.line, cause, word) from None
            except GameError as error:
                raise record_error(token.line, error, word) from None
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
            marks = [_read_marks_token(it, node) for it in tokens if it.kind == "marks"]
            try:
                self._tree.annotate(node, " ".join(comments))
                if marks:
                    self._tree.mark(node, read_marks(" ".join(marks), node.position))
            except GameError as error:
                raise record_error(tokens[-1].line, error) from None
        try:
            self._tree.finish_building()  # variations that repeat moves may merge into deeper ones
        except GameError as error:
            raise record_error(last_line, error) from None
