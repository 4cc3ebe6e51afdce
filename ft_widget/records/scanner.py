"""Splits a record into tags, authors, actions, notes and brackets. It checks no move."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from ..engine import AUTHORS, NOTE, TAG_NAME, GameError, InvalidRecord, limits, quote, split_actions
from ..texts import say
from .escapes import normalize_line_ends, read_comment, unescape
from .titles import game_title

START_TAGS = ("deal", "position")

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
_AUTHOR = re.compile(rf"@({'|'.join(AUTHORS)})\b", re.IGNORECASE)
_GLYPH = re.compile(r"([!?‼⁇⁈⁉]++|\$\d{1,3}+(?!\d))\+?")  # chess's marks of a good or bad move
_END = re.compile(r"\*(?=[^\S\n]*+(?:$|[#{\[]))", re.MULTILINE)  # in PGN, * ends a game
_OTHER = r"[^][{}()<!?‼⁇⁈⁉$#*@`~\n]"  # a character that starts no other token
_MOVES = re.compile(rf"\n\s*+{_OTHER}*+|[^][{{}}()\n]{_OTHER}*+")  # the moves of one line
# Outside a variation, "12)" is a move's number.
_MAIN_MOVES = re.compile(rf"(?:{_MOVES.pattern})(?:(?<=\d)\))?")
# By a token's first character: its pattern, and the key of the error if that does not match.
_BRACKETED = {
    "[": (_TAG, "bad_tag"),
    "{": (_COMMENT, "open_comment"),
    "<": (_MARKS, "open_marks"),
    "@": (_AUTHOR, "bad_author"),
}
# By a token's first character: the pattern of a comment that has no braces.
_UNBRACKETED = {"#": NOTE, "*": _END} | dict.fromkeys("!?‼⁇⁈⁉$", _GLYPH)
_MOVE = r"(?:draw|(?:w|\d++)-(?:f|\d++)(?:/\d++)?)[ ,;+]*+"
_INDENT = r"^[\t\f \xa0\u2000-\u200b\u202f\u3000\ufeff]*+"
_LINE_OF_MOVES = re.compile(rf"{_INDENT}{_MOVE}(?:$|{_MOVE})", re.MULTILINE)
# A title ends at the first line that starts with a tag, a comment or moves.
_AFTER_TITLE = re.compile(
    rf"{_INDENT}(?:\[[^\S\n]*+{TAG_NAME}[^\n\]]|\{{|{_MOVE}(?:$|{_MOVE}))", re.MULTILINE
)
# Markdown's fence. Where one comes before a record's head, only the text inside it is read.
_FENCE = re.compile(r"`{3,}+|~{3,}+")
_OPENING_FENCE = re.compile(rf'(?<![^\s:])(?:{_FENCE.pattern})[^\n\["]*+(?!")')
_FENCED = re.compile(rf"(?:{_FENCE.pattern})(.*?)(?:{_FENCE.pattern})", re.DOTALL)
_ANY_MOVE = re.compile(r"(?i)\b(?:draw\b|(?:w|waste|\d\d?|\w\w?[cshd♣♠♥♦]) ?[-‐-―−→]++>? ?\w++)")
_FIRST_TAG = rf"(\[){_GAP}(?i:format|deal|position)\b"
_HEAD = re.compile(rf"(?:^|\]|```\w*+)[^\S\n]*+{_FIRST_TAG}", re.MULTILINE)
# As mail and chat quote a record.
_UNQUOTED = re.compile(rf"{_INDENT}(?:[\[{{].*[]}}] *+)?{_FIRST_TAG}", re.MULTILINE)
_QUOTE_MARKS = re.compile(rf"^((?: {{0,8}}>){{1,16}}+) *+(?:\[.*)?{_FIRST_TAG}", re.MULTILINE)
_BACKTICK = re.compile(rf"(?<!`)`(?=(?:\[[^`]*)?{_FIRST_TAG})")


class Token(NamedTuple):
    kind: Literal[
        "title", "tag", "author", "action", "comment", "marks", "(", ")", "another record"
    ]
    line: int
    words: list[str]  # a tag's or a title's name and value, an action's moves, or else one text
    at: int = 0  # where a tag or another record starts in the text


def record_error(line: int, cause: object, word: str = "") -> InvalidRecord:
    """An error that names the line, and also the word unless the cause quotes it already."""
    cause = cause.args[0] if isinstance(cause, GameError) else cause
    shown = word and quote(word) not in str(cause)
    key = "records.at_word" if shown else "records.at_line"
    return InvalidRecord(say(key, line=line, word=quote(word), cause=cause), line)


def scan(text: str, first_line: int = 1) -> Iterator[Token]:
    """The tokens of a record. Raises InvalidRecord as soon as they pass a limit."""
    moves, authors, brackets, marks, line = 0, 0, 0, 0, first_line
    try:
        limits.SIZE.check(len(text))
        if (text := normalize_line_ends(text)).startswith(("{\\rtf", "PK\x03\x04", "%PDF")):
            raise record_error(line, say("records.not_text"))
        for token in _tokens(text, first_line):
            line = token.line
            if token.kind == "action":
                limits.MOVES.check(moves := moves + len(token.words))
            elif token.kind == "author":
                limits.MOVES.check(authors := authors + 1)
            else:
                limits.BRACKETS.check(brackets := brackets + 1)
            if token.kind == "marks":
                limits.COMMENTS.check(marks := marks + len(token.words[0]))
            yield token
    except InvalidRecord:
        raise
    except GameError as error:
        raise record_error(line, error) from None


def unquoted(text: str) -> str:
    """A record without the > before each of its lines, and with a fence for single backticks."""
    if not text.lstrip().startswith("`["):
        if _UNQUOTED.search(text):
            return text
        if marks := _QUOTE_MARKS.search(text):
            return re.sub(rf"(?m)^{marks[1]} ?", "", text)
    start, end = _BACKTICK.search(text), text.rfind("`")
    if start and start.end() < end and not start_inside_fence(text):
        return f"{text[: start.start()]} ```{text[start.end() : end]}``{text[end:]}"
    return text


def start_inside_fence(text: str) -> int:
    """Where the text inside the first record's fence starts, or 0 if it has no fence."""
    head = _HEAD.search(text)
    fences = _OPENING_FENCE.finditer(text, 0, head.start(1) if head else 0)
    return max((fence.end() for fence in fences), default=0)


def _tokens(text: str, first_line: int) -> Iterator[Token]:
    at = inside_fence = start_inside_fence(text)
    if found := _AFTER_TITLE.search(text[at:]):
        at += found.start()
    line, depth = first_line + text.count("\n", 0, at), 0
    title = text[max(0, at - limits.TABLE.most) : at].split("\n")  # so that a long one is quick
    for number, game in enumerate(map(game_title, title), line + 1 - len(title)):
        if game:
            yield Token("title", number, [*game])
    # An escaped brace or quotation mark closes nothing, so the patterns must not see it.
    masked = text
    for mark in '\\{}"':
        masked = masked.replace("\\" + mark, "__")
    while at < len(text):
        mark = text[at]
        if inside_fence and (fence := _FENCE.match(text, at)):
            head = _HEAD.search(text, fence.end())
            _check_past_fence(text[fence.end() : head.start(1) if head else None], line)
            if head:
                line += text.count("\n", at, head.start(1))
                yield Token("another record", line, [""], at=fence.end())
            return
        if mark in "()":
            yield Token("(" if mark == "(" else ")", line, [mark])
            limits.NESTING.check(depth := depth + (1 if mark == "(" else -1))
            at += 1
            continue
        moves = _MOVES if depth else _MAIN_MOVES
        pattern, cause = _BRACKETED.get(mark, (moves, "stray_bracket"))
        remark = _UNBRACKETED[mark].match(masked, at) if mark in _UNBRACKETED else None
        if (found := remark or pattern.match(masked, at)) is None:
            raise record_error(line, say(f"records.{cause}"), text[at : at + 80].partition("\n")[0])
        first, line, at = line, line + found[0].count("\n"), found.end()
        inside = text[slice(*found.span(found.lastindex or 0))]
        if mark == "[":
            value = unescape(inside.strip() if found[4] else inside)
            yield Token("tag", first, [found[1], value], at=found.start())
        elif mark == "{":
            _check_closed(found[1], first)
            yield Token("comment", first, [read_comment(inside)])
        elif mark == "<":
            yield Token("marks", first, [inside])
        elif mark == "@":
            yield Token("author", first, [inside.lower()])
        elif remark:
            yield Token("comment", first, [inside.strip() if found.lastindex else ""])
        else:
            yield from (Token("action", line, action) for action in split_actions(inside.strip()))


def _check_closed(comment: str, line: int) -> None:
    """A comment that lacks its } runs on into the next one, and would swallow what lies between."""
    between = comment.rpartition("{")[0]
    if found := _ANY_MOVE.search(between) or _HEAD.search(between):
        raise record_error(line, say("records.reopened_comment", word=quote(found[0].strip())))


def _check_past_fence(text: str, line: int) -> None:
    """What follows a record's fence is skipped, so it must hold no more of the game."""
    fenced = (_ANY_MOVE.search(text, *it.span(1)) for it in _FENCED.finditer(text))
    if found := next(filter(None, fenced), None) or _LINE_OF_MOVES.search(text):
        line += text.count("\n", 0, found.start())
        raise record_error(line, say("records.past_fence"), found[0].strip())
