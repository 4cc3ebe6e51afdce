"""From a record's text to its tags, actions, comments, marks and brackets. It knows no rules."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from ..engine import TAG_NAME, GameError, InvalidRecord, limits, quote, split_actions
from ..texts import say
from .escapes import plain_lines, read_comment, unescape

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
_MARKS = re.compile(r"<((?:->|[^][<>{}()])*+)>")
_GLYPH = re.compile(r"([!?‼⁇⁈⁉]++|\$\d{1,3}+(?!\d))\+?")  # chess's marks of a good or bad move
_NOTE = re.compile(r"(?<!\w)#++(?!\d)(.*)")  # "#2" may be a move's number, and "5-2#" a mate
_END = re.compile(r"\*(?=[^\S\n]*+(?:$|[#{\[]))", re.MULTILINE)  # it closes a game in PGN
_OTHER = r"[^][{}()<!?‼⁇⁈⁉$#*\n]"
_MOVES = re.compile(rf"\n\s*+{_OTHER}*+|[^][{{}}()\n]{_OTHER}*+")  # those of one line
_MAIN_MOVES = re.compile(rf"(?:{_MOVES.pattern})(?:(?<=\d)\))?")  # "12)" closes nothing here
_BRACKETED = {"[": (_TAG, "bad_tag"), "{": (_COMMENT, "open_comment"), "<": (_MARKS, "open_marks")}
_LOOSE = {"#": _NOTE, "*": _END} | dict.fromkeys("!?‼⁇⁈⁉$", _GLYPH)
# Lines above the first tag are a title. A comment or a line of moves is not, and must not be lost.
_MOVE = r"(?:draw|(?:w|\d++)-(?:f|\d++)(?:/\d++)?)[ ,;+]*+"
_AFTER_TITLE = re.compile(
    r"^[\t\f \xa0\u2000-\u200b\u202f\u3000\ufeff]*+"
    rf"(?:\[[^\S\n]*+{TAG_NAME}[^\n\]]|\{{|{_MOVE}(?:$|{_MOVE}))",
    re.MULTILINE,
)


class Token(NamedTuple):
    kind: Literal["tag", "action", "comment", "marks", "(", ")"]
    line: int
    words: list[str]  # a tag's name and value, an action's moves, or a comment or marks
    reopens: bool = False  # a comment with a bare { inside, which we never write
    at: int = 0  # where a tag starts in the text


def fault(line: int, cause: object, word: str = "") -> InvalidRecord:
    """The error for a line, and for a word on it that the cause does not show."""
    cause = cause.args[0] if isinstance(cause, GameError) else cause
    shown = word and quote(word) not in str(cause)
    key = "records.at_word" if shown else "records.at_line"
    return InvalidRecord(say(key, line=line, word=quote(word), cause=cause), line)


def scan(text: str, first_line: int = 1) -> Iterator[Token]:
    """The tokens of a record, which is refused as soon as they pass a limit."""
    moves, brackets, marks, line = 0, 0, 0, first_line
    try:
        limits.SIZE.check(len(text))
        if (text := plain_lines(text)).startswith(("{\\rtf", "PK\x03\x04", "%PDF")):
            raise fault(line, say("records.not_text"))
        for token in _tokens(text, first_line):
            line = token.line
            if token.kind == "action":
                limits.MOVES.check(moves := moves + len(token.words))
            else:
                limits.BRACKETS.check(brackets := brackets + 1)
            if token.kind == "marks":
                limits.COMMENTS.check(marks := marks + len(token.words[0]))
            yield token
    except InvalidRecord:
        raise
    except GameError as error:
        raise fault(line, error) from None


def _tokens(text: str, first_line: int) -> Iterator[Token]:
    at = found.start() if (found := _AFTER_TITLE.search(text)) else 0
    line, depth = first_line + text.count("\n", 0, at), 0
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
        moves = _MOVES if depth else _MAIN_MOVES
        pattern, cause = _BRACKETED.get(mark, (moves, "stray_bracket"))
        loose = _LOOSE[mark].match(masked, at) if mark in _LOOSE else None
        if (found := loose or pattern.match(masked, at)) is None:
            raise fault(line, say(f"records.{cause}"), text[at : at + 80].partition("\n")[0])
        first, line, at = line, line + found[0].count("\n"), found.end()
        inside = text[slice(*found.span(found.lastindex or 0))]
        if mark == "[":
            value = unescape(inside.strip() if found[4] else inside)
            yield Token("tag", first, [found[1], value], at=found.start())
        elif mark == "{":
            yield Token("comment", first, [read_comment(inside)], reopens="{" in found[1])
        elif mark == "<":
            yield Token("marks", first, [inside])
        elif loose:
            yield Token("comment", first, [inside.strip() if found.lastindex else ""])
        else:
            yield from (Token("action", line, action) for action in split_actions(inside.strip()))
