"""The tags at the head of a record, and what they say: its format, its rules and its start."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from difflib import get_close_matches
from itertools import takewhile
from typing import NamedTuple

from ..engine import (
    FORTY_THIEVES,
    RESERVED_TAGS,
    Game,
    GameError,
    InvalidRecord,
    Position,
    Rules,
    check_rules,
    limits,
    plain,
    quote,
    read_deal,
)
from ..texts import Phrase, say
from .scanner import START_TAGS, Token, record_error, scan
from .tables import read_position_tag
from .titles import rules_named
from .writer import NEWEST_FORMAT

TagTokens = dict[str, Token]  # by their names in lower case

_FORMAT = re.compile(r"ft\s*(\d{1,9})", re.IGNORECASE)
_RULES_TAGS = ("rules", "variant", "regler")
_GAME_TAGS = (*_RULES_TAGS, "game", "variation")  # the last two may also hold a mere label
_IN_HEAD = ("title", "tag", "comment", "marks")


class Head(NamedTuple):
    tags: dict[str, str]  # by their names in lower case
    deal: int | None
    rules: Rules


def read_head(text: str) -> Head:
    """A record's tags, deal and rules, as the reader finds them. No move is read."""
    tags, titles, _ = split_tags(takewhile(lambda token: token.kind in _IN_HEAD, scan(text)))
    values = {name: token.words[1] for name, token in tags.items()}
    start, rules = _read_start(tags, titles, 1)
    return Head(values, None if isinstance(start, Position) else start, rules)


def split_tags(tokens: Iterator[Token]) -> tuple[TagTokens, list[Token], list[Token]]:
    """The tags, the titles that name a game, and all the other tokens."""
    tags: TagTokens = {}
    titles, body = list[Token](), list[Token]()
    first: Token | None = None  # the first move or bracket, after which no tag may come
    for token in tokens:
        if token.kind == "another record":
            raise record_error(token.line, say("records.another"))
        if token.kind != "tag":
            first = first or (None if token.kind in _IN_HEAD else token)
            (titles if token.kind == "title" else body).append(token)
            continue
        name, value = token.words
        if first:
            cause = say("records.late_tag", first=quote(first.words[0]), line=first.line)
            raise record_error(token.line, cause, name)
        if tags.setdefault(name.casefold(), token).words[1] != value:
            raise record_error(token.line, say("records.tag_twice"), name)
        if name.casefold() == "format":
            _read_format(token)  # check it now, since a newer format may not scan
    return tags, titles, body


def new_game(tags: TagTokens, titles: list[Token], line: int) -> Game:
    """The game that the tags describe, before any move. With no tags, the error is on `line`."""
    start, rules = _read_start(tags, titles, line)
    game = Game(position=start) if isinstance(start, Position) else Game(start, rules=rules)
    game.record_format = _read_format(tags["format"]) if "format" in tags else None
    for key, tag in tags.items():
        if key not in RESERVED_TAGS:
            with _blaming(tag):
                game.tags[tag.words[0]] = tag.words[1]
    return game


def variant_warning(
    tags: Mapping[str, str], rules: Rules, *, is_typed: bool = False
) -> Phrase | None:
    """A warning if a tag may name another game than the one that is played.

    `Game` and `Variation` may hold a label. Only someone who types a record might mean rules.
    """
    for tag, value in tags.items():
        key, named = tag.casefold(), rules_named(value)
        if named and named != rules and get_close_matches(key, _GAME_TAGS, cutoff=0.8):
            return say("records.other_rules", word=quote(value), game=rules.title, rules=named)
        is_label = key not in _RULES_TAGS and (not is_typed or any(map(str.isdigit, value)))
        if not named and key in _GAME_TAGS and _has_letters(value) and not is_label:
            return say("records.other_game", word=quote(value), game=rules.title)
    return None


def _read_format(tag: Token) -> int:
    line, value = tag.line, tag.words[1]
    found = _FORMAT.match(plain(value).strip())
    if not found or found[0] != found.string or not 1 <= int(found[1]) <= NEWEST_FORMAT:
        cause = "newer_format" if found and int(found[1]) >= NEWEST_FORMAT else "other_format"
        raise record_error(line, say(f"records.{cause}", word=quote(value), format=NEWEST_FORMAT))
    return int(found[1])


def _read_start(tags: TagTokens, titles: list[Token], line: int) -> tuple[int | Position, Rules]:
    """The deal's number or the set position, and the rules."""
    deal, position = tags.get("deal"), tags.get("position")
    if deal and position:
        raise record_error(max(deal.line, position.line), say("records.two_starts"))
    if (tag := deal or position) is None:
        raise _no_start(tags, line)
    named = [] if "format" in tags else list(_named_rules(tags, titles))
    given = named[0][1] if named else None
    start: int | Position
    with _blaming(tag):
        limits.TAGS.check(len(value := tag.words[1]))
        if deal:
            start, rules = read_deal(value, usual=given or FORTY_THIEVES)
        else:
            start = Position.from_table(*read_position_tag(value, given))
            rules = start.rules
    for token, other in named:
        if other != rules and token.words[0]:
            cause = say("records.two_games", game=other.title, other=rules.title)
            raise record_error(token.line, cause, token.words[0])
    return start, rules


def _named_rules(tags: TagTokens, titles: list[Token]) -> Iterator[tuple[Token, Rules]]:
    """The rules that a typed record is given. A saved one has them in its Deal or Position."""
    naming = [tags[key] for key in _GAME_TAGS if key in tags]
    for token in naming + sorted(titles, key=lambda title: not title.words[0]):
        name, value = token.words
        must_name = token.kind == "title" or (
            name.casefold() in _RULES_TAGS and _has_letters(value)
        )
        if must_name or rules_named(value):
            with _blaming(token):
                rules = check_rules(value)
            yield token, rules


def _has_letters(value: str) -> bool:
    """Chess programs write "?" or "-" for a tag that says nothing."""
    return any(map(str.isalpha, value))


def _no_start(tags: TagTokens, line: int) -> InvalidRecord:
    for meant in START_TAGS:
        for key in get_close_matches(meant, tags, 1, cutoff=0.7):
            cause = say("records.misspelt_start", meant=meant.title())
            return record_error(tags[key].line, cause, tags[key].words[0])
    return record_error(next((tag.line for tag in tags.values()), line), say("records.no_start"))


@contextmanager
def _blaming(tag: Token) -> Iterator[None]:
    try:
        yield
    except GameError as error:
        raise record_error(tag.line, error, tag.words[0]) from None
