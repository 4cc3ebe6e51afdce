"""From a record's text to its tags, actions, comments and brackets. It knows no rules."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from ..engine import TAG_NAME, GameError, InvalidRecord, actions, limits, quote
from ..texts import say
from .escapes import read_comment, unescape

_QUOTES = "\"'“”„‟‘’‚«»″"
_GAP = r"[\s\u200b\ufeff]*+"
_TAG = re.compile(
    rf"\[{_GAP}({TAG_NAME}){_GAP}[:=]?{_GAP}"
    r'(?:"([^"]*+)"'  # as we write it
    rf"|[{_QUOTES}](.*?)[{_QUOTES}]"  # in any quotation marks
    rf"|([^\s{_QUOTES}\[\]][^\n\[\]]*+))"  # in none
    rf"{_GAP}\]"
)
_COMMENT = re.compile(r"\{([^}]*+)\}")
_MOVES = re.compile(r"\n\s*+[^][{}()\n]*|[^][{}()\n]+")  # those of one line
_MAIN_MOVES = re.compile(rf"(?:{_MOVES.pattern})(?:(?<=\d)\))?")  # "12)" closes nothing here
# Lines above the first tag are a title. A comment or a line of moves is not, and must not be lost.
_MOVE = r"(?:draw|(?:w|\d++)-(?:f|\d++))[ ,;+]*+"
_AFTER_TITLE = re.compile(
    r"^[\t\f \xa0\u2000-\u200b\u202f\u3000\ufeff]*+"
    rf"(?:\[[^\S\n]*+{TAG_NAME}[^\n\]]|\{{|{_MOVE}(?:$|{_MOVE}))",
    re.MULTILINE,
)


class Token(NamedTuple):
    kind: Literal["tag", "action", "comment", "(", ")"]
    line: int
    words: list[str]  # a tag's name and value, an action's moves, or a comment
    reopens: bool = False  # a comment with a bare { inside, which we never write


def fault(line: int, cause: object, word: str = "") -> InvalidRecord:
    """The error for a line, and for a word on it that the cause does not show."""
    cause = cause.args[0] if isinstance(cause, GameError) else cause
    shown = word and quote(word) not in str(cause)
    key = "records.at_word" if shown else "records.at_line"
    return InvalidRecord(say(key, line=line, word=quote(word), cause=cause), line)


def scan(text: str) -> Iterator[Token]:
    """The tokens of a record, which is refused as soon as they pass a limit."""
    moves = brackets = line = 0
    try:
        limits.SIZE.check(len(text))
        for token in _tokens(_plain_lines(text)):
            line = token.line
            if token.kind == "action":
                limits.MOVES.check(moves := moves + len(token.words))
            else:
                limits.BRACKETS.check(brackets := brackets + 1)
            yield token
    except InvalidRecord:
        raise
    except GameError as error:
        raise fault(line or 1, error) from None


def _plain_lines(text: str) -> str:
    text = text.lstrip("\ufeff").rstrip("\x1a")  # a byte order mark, and DOS's end of file
    if text.startswith(("{\\rtf", "PK\x03\x04", "%PDF")):
        raise fault(1, say("records.not_text"))
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def _tokens(text: str) -> Iterator[Token]:
    at = found.start() if (found := _AFTER_TITLE.search(text)) else 0
    line, depth = 1 + text.count("\n", 0, at), 0
    # An escaped mark closes nothing, so it is hidden from the patterns.
    masked = text
    for mark in '\\{}"':
        masked = masked.replace("\\" + mark, "__")
    while at < len(text):
        mark = text[at]
        if mark in "()":
            yield Token("(" if mark == "(" else ")", line, [mark])
            limits.NESTING.check(depth := depth + (1 if mark == "(" else -1))
            at += 1
            continue
        pattern = {"[": _TAG, "{": _COMMENT}.get(mark, _MOVES if depth else _MAIN_MOVES)
        found = pattern.match(masked, at)
        if found is None:
            cause = {"[": "bad_tag", "{": "open_comment"}.get(mark, "stray_bracket")
            raise fault(line, say(f"records.{cause}"), text[at : at + 80].partition("\n")[0])
        first, line, at = line, line + found[0].count("\n"), found.end()
        inside = text[slice(*found.span(found.lastindex or 0))]
        if mark == "[":
            yield Token("tag", first, [found[1], unescape(inside.strip() if found[4] else inside)])
        elif mark == "{":
            yield Token("comment", first, [read_comment(inside)], reopens="{" in found[1])
        else:
            yield from (Token("action", line, action) for action in actions(inside.strip()))
