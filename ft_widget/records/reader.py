"""Reads a game from the text of a record."""

import re
import warnings
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import takewhile
from typing import cast

from ..engine import (
    RESERVED_TAGS,
    Author,
    Game,
    GameError,
    InvalidNotation,
    InvalidRecord,
    Node,
    Position,
    Rules,
    Step,
    Tree,
    find_move,
    find_rules,
    limits,
    plain,
    quote,
    read_marks,
)
from ..texts import Phrase, say
from .scanner import Token, record_error, scan
from .tables import is_table, read_position_tag
from .writer import NEWEST_FORMAT

_FORMAT = re.compile(r"ft\s*(\d{1,9})", re.IGNORECASE)
_VARIANT_TAGS = ("variant", "variation", "game", "rules")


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
    unclosed_comment: Token | None = None  # the first comment that may lack its }

    def check_braces(token: Token) -> Token:
        nonlocal unclosed_comment
        if token.has_open_brace and not unclosed_comment:
            unclosed_comment = token
            record_warnings.append(record_error(token.line, say("records.reopened_comment")))
        return token

    try:
        # The whole text is scanned before any move is played, so an oversized record fails fast.
        tags, body = _split_tags(map(check_braces, scan(text, first_line)))
        game = _new_game(tags, body, first_line)
        game.record_format = _read_format(tags["format"]) if "format" in tags else None
        for name, tag in tags.items():
            if warning := variant_warning({name: tag.words[1]}, game.rules):
                record_warnings.append(record_error(tag.line, warning))
        last = _TreeBuilder(game.tree).build(body)
        game.step = _read_step(tags["step"], last) if "step" in tags else last
    except InvalidRecord as error:
        if is_table(text):
            raise record_error(first_line, say("records.a_table")) from None
        if not record_warnings:
            raise
        # A missing } is the likely cause of a later error, so point to that comment.
        line = unclosed_comment.line if unclosed_comment else error.line
        message = say("records.so", doubt=record_warnings[0], error=error)
        raise InvalidRecord(message, line) from None
    return game, record_warnings


def read_tags(text: str) -> dict[str, str]:
    """The tags at a record's head, by their names in lower case. No move is read."""
    tags, _ = _split_tags(takewhile(lambda token: token.kind == "tag", scan(text)))
    return {name: token.words[1] for name, token in tags.items()}


def variant_warning(tags: Mapping[str, str], rules: Rules) -> Phrase | None:
    """A tag such as Variant changes no rule, so warn if it may name another game."""
    for tag in _VARIANT_TAGS:
        name, named = tags.get(tag, ""), None
        with suppress(GameError):
            named = find_rules(name)
        is_a_name = any(map(str.isalpha, name)) and not any(map(str.isdigit, name))
        if named != rules and (named or is_a_name):
            key = "records.other_rules" if named else "records.other_game"
            return say(key, word=quote(name), game=rules.title, rules=named)
    return None


def _split_tags(tokens: Iterator[Token]) -> tuple[dict[str, Token], list[Token]]:
    """The tags, by their names in lower case, and all the other tokens."""
    tags: dict[str, Token] = {}
    body = []
    first: Token | None = None  # the first move or bracket, after which no tag may come
    for token in tokens:
        if token.kind != "tag":
            first = first or (None if token.kind in ("comment", "marks") else token)
            body.append(token)
            continue
        name, value = token.words
        if first:
            cause = say("records.late_tag", first=quote(first.words[0]), line=first.line)
            raise record_error(token.line, cause, name)
        if tags.setdefault(name.casefold(), token).words[1] != value:
            raise record_error(token.line, say("records.tag_twice"), name)
        if name.casefold() == "format":
            _read_format(token)  # check it now, since a newer format may not scan
    return tags, body


def _read_format(tag: Token) -> int:
    line, value = tag.line, tag.words[1]
    found = _FORMAT.match(plain(value).strip())
    if not found or found[0] != found.string or not 1 <= int(found[1]) <= NEWEST_FORMAT:
        cause = "newer_format" if found and int(found[1]) >= NEWEST_FORMAT else "other_format"
        raise record_error(line, say(f"records.{cause}", word=quote(value), format=NEWEST_FORMAT))
    return int(found[1])


def _new_game(tags: dict[str, Token], body: list[Token], first_line: int) -> Game:
    """The game that the tags describe, before any move."""
    deal, position = tags.get("deal"), tags.get("position")
    if deal and position:
        raise record_error(max(deal.line, position.line), say("records.two_starts"))
    if (tag := deal or position) is None:
        raise record_error(body[0].line if body else first_line, say("records.no_start"))
    try:
        limits.TAGS.check(len(value := tag.words[1]))
        if deal:
            game = Game(value)
        else:
            game = Game(position=Position.from_table(*read_position_tag(value)))
        for key, tag in tags.items():
            if key not in RESERVED_TAGS:
                game.tags[tag.words[0]] = tag.words[1]
    except GameError as error:
        raise record_error(tag.line, error, tag.words[0]) from None
    return game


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
    opened_on: int = 0  # the number of the line with its "(", or 0 for the main line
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
                waits = line.opened_on and not line.length
                (line.early if waits else self._notes[line.node]).append(token)
            elif token.kind == "(":
                if line.before is None:
                    raise record_error(token.line, say("records.early_variation"), "(")
                self._lines.append(_OpenLine(line.before, token.line))
            elif line.opened_on:
                self._lines.pop()
                self._notes[self._lines[-1].node] += line.early  # a remark in round brackets
            else:
                raise record_error(token.line, say("records.stray_bracket"), ")")
        if unclosed := self._lines[-1].opened_on:
            raise record_error(unclosed, say("records.open_variation"), "(")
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
