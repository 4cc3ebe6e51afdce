"""What each line of a typed table is: a title, a named pile, a heading, or just cards."""

import re
from collections.abc import Iterator
from itertools import dropwhile
from typing import NamedTuple

from ..engine import (
    COLUMNS,
    HOME,
    PILE_NAMES,
    SIGNS,
    STOCK,
    WASTE,
    find_card,
    mask_cards,
    quote,
    split_words,
)
from ..texts import LANGUAGES, say, template
from .table_piles import TypedCard, order_error, table_error
from .titles import any_name, game_title, names_for

RULES, GAME_TITLE, HEADING = "rules", "game title", "heading"


class Line(NamedTuple):
    """A line, or the part of one that follows a name."""

    number: int  # 0 in a record's tag, where errors name no line
    text: str
    name: str = ""  # a pile, RULES, GAME_TITLE or HEADING, or "" for cards with no name
    label: str = ""  # the name as it was typed


_NAMES = PILE_NAMES | {word: it for it in (WASTE, STOCK, HOME, RULES) for word in names_for(it)}
_SIGNS = "".join(SIGNS.values())
_GAPS = r'\s,;/|:="*`•'
_WORD = re.compile(f"[^{_GAPS}]+")
_PROSE_WORD = re.compile(rf"[\w{_SIGNS}]+")
_FILLER = {"", *names_for("filler"), *names_for("empty")}
# An ordinary word that also spells a card, as in "Table as dealt".
_PROSE = re.compile(rf"\b(?![A-Z]{{2}})(?i:{any_name('prose')})(?=\.? \w)")
_EMPTY = re.compile(rf"[{_GAPS}]*+(?:--?|{any_name('empty')})[{_GAPS}]*+|\s*:\s*", re.IGNORECASE)
_DIVIDER = re.compile(rf"[-_+{_GAPS}]*+(?:{any_name('columns')}[{_GAPS}]*+)?", re.IGNORECASE)
_EXCEL = r"sep=.?"  # the first line of a CSV file may name its delimiter
_FENCE = r"```\w*+(?!.*\w)"
_ERROR_CELL = r"(?:[A-Z/0]++[!?]|N/A|I/T)(?=[,;|\t]|$)"  # a spreadsheet's #REF! starts no note
_NOTE = re.compile(
    rf"#(?!\d++ *+:|{_ERROR_CELL}).*|^[^\S\n]*+(?://.*|{_FENCE}|{_EXCEL})", re.MULTILINE
)

# A name: "3", "Column 3", "w" or "The waste pile".
NAME = re.compile(
    rf"(?<![\w{_SIGNS}])(?:{any_name('article')} ++)?"
    rf"(?:(?:{any_name('column')}\.? *+)?#?(\d++)|(\w++)(?: {any_name('column')}(?! *+\d))?)"
    rf"(?![\w{_SIGNS}])",
    re.IGNORECASE,
)
_NAME_AND_COLON = re.compile(rf'{NAME.pattern}[\s"*`]*+:', re.IGNORECASE)
_NAME_FIRST = re.compile(rf"[-{_GAPS}]*+{NAME.pattern}(?: *+[.)](?!\.))?", re.IGNORECASE)
_FEWEST_NUMBERS = 5  # in a heading
_NUMBERED = re.compile(r"\b([^\W\d]*+)(\d\d?)\b(?: (?= ))?")  # "K1" or "0"
_SENTENCE = re.compile(r" *+(?!rest\b)([^\W\d]\w*+).*(?<![,;|\t])", re.IGNORECASE)
_ENDS, _STARTS = set(names_for("end")), set(names_for("start"))


def without_notes(text: str) -> str:
    """The text without notes after #, and without a Markdown fence. No card changes place."""
    return _NOTE.sub("", text)


def read_lines(text: str) -> list[Line]:
    """The lines of a whole table, without dividers and titles."""
    numbered = (Line(number, line) for number, line in enumerate(text.split("\n"), 1))
    lines = [it for it in numbered if _EMPTY.fullmatch(it.text) or not _DIVIDER.fullmatch(it.text)]
    lines = [line._replace(text=_renumbered(line.text)) for line in _without_caption(lines)]
    table = list(dropwhile(lambda line: is_title(line.text), lines))
    for line in table:
        if (found := _SENTENCE.fullmatch(line.text)) and is_title(line.text):
            raise table_error(line.number, say("tables.neither", word=quote(found[1])))
    games = [game for line in lines[: len(lines) - len(table)] for game in _read_title(line)]
    return games + [part for line in table for part in split_at_names(line)]


def _read_title(line: Line) -> Iterator[Line]:
    """The game that it names, if any. Words such as "top card first" must not be skipped."""
    words = set(_PROSE_WORD.findall(line.text.lower()))
    if words & _ENDS and words & _STARTS:
        raise order_error(line.number, " ".join(line.text.split()))
    if game := game_title(line.text):
        yield Line(line.number, game.name, RULES if game.label else GAME_TITLE)


def _renumbered(text: str) -> str:
    """A heading like "K1 K2 …", "0 1 …" or "… 9 0" as "1 2 …". Each number keeps its place."""
    found = _NUMBERED.findall(text)
    numbers, usual = [int(number) for _, number in found], list(range(1, len(found) + 1))
    if len(found) < _FEWEST_NUMBERS or ":" in text or len({prefix for prefix, _ in found}) > 1:
        return text
    if numbers not in (usual, [n - 1 for n in usual], [n % 10 for n in usual]):
        return text
    return _NUMBERED.sub(lambda it: str(usual.pop(0)).ljust(len(it[0])), text)


def split_at_names(line: Line) -> Iterator[Line]:
    """A line's parts. Its first name needs no colon, but each later one does."""
    if _is_heading(line.text):
        yield from _read_title(line._replace(text=re.sub(r"\b\d+\b", "", line.text)))
        yield line._replace(name=HEADING)
        return
    masked = mask_cards(line.text)
    names = list(_NAME_AND_COLON.finditer(masked))
    ends = [found.start() for found in names] + [len(masked)]
    before = line._replace(text=line.text[: ends[0]])
    if (first := _NAME_FIRST.match(masked, endpos=ends[0])) and (name := named(first)):
        rest = before.text[first.end() :]
        if names and not cards_in(Line(0, rest)):  # as in "Foundation 1:"
            raise _no_name(line, line.text[: names[0].end()])
        yield Line(line.number, rest, name, first[0])
    elif names and game_title(before.text):
        yield from _read_title(before)
    elif not names or cards_in(before):
        if names and not all(find_card(word.text) for word in cards_in(before)):
            raise _no_name(line, line.text[: names[0].end()])
        yield before
    for found, end in zip(names, ends[1:], strict=True):
        if not (name := named(found)):
            raise _no_name(line, line.text[found.start() : found.end()])
        yield Line(line.number, line.text[found.end() : end], name, found[0])


def named(found: re.Match[str]) -> str:
    """The pile that a match of NAME stands for, or RULES, or "" if it is neither."""
    return _NAMES.get((found[1] or found[2]).lower(), "")


def cards_in(line: Line) -> list[TypedCard]:
    """The words that should be cards. A dash or "empty" stands for no card."""
    typed = split_words(line.text.replace("(", " ("), _WORD)
    words = (word.strip("-").removesuffix(".") for word in typed)
    return [TypedCard(word, line.number) for word in words if word.lower() not in _FILLER]


def says_empty(text: str) -> bool:
    return any(word in names_for("empty") for word in _WORD.findall(text.lower()))


def says_top(text: str) -> bool:
    return not _ENDS.isdisjoint(_PROSE_WORD.findall(text.lower()))


def bare(text: str) -> str:
    """A name without the punctuation around it."""
    return " ".join(_WORD.findall(text))


def is_title(text: str) -> bool:
    """Only what cannot describe a pile is a title: anything doubtful is read, or refused."""
    masked = mask_cards(text)
    if _EMPTY.fullmatch(text) or _is_heading(text):
        return False
    if (first := _NAME_FIRST.match(masked)) and named(first):
        return False
    words = split_words(_PROSE.sub("", text), _PROSE_WORD)
    looks_like_cards = words and all(len(it) in (2, 3) and not it.isdecimal() for it in words)
    if looks_like_cards or any(map(find_card, words)):
        return False
    if _NAME_AND_COLON.match(masked.lstrip()):
        return bool(game_title(text))
    has_rank = any(map(_is_rank, words))
    has_suit = any(find_card(f"2 {word}") for word in words)
    if any(_NAMES.get(word.lower(), RULES) != RULES for word in words if len(word) > 2):
        return not (has_rank or has_suit or re.search(r"[:\d]", text))
    return not (has_rank and has_suit)


def _is_rank(word: str) -> bool:
    """As "aces" and "A" are, but not the word "a"."""
    is_rank = any(find_card(f"{it} ♠") for it in (word, word.removesuffix("s")))
    return is_rank and (len(word) > 2 or word == word.upper())


def _is_heading(text: str) -> bool:
    """A heading numbers the columns, and has no card."""
    names = [named(found) for found in NAME.finditer(text)]
    if sum(name in COLUMNS for name in names) < _FEWEST_NUMBERS:
        return False
    if text.count(":") > 1 and not set(names) <= set(COLUMNS):
        return False  # empty piles on one line, as in "1: / 2: / … / f: rest"
    return not any(find_card(word.text) for word in cards_in(Line(0, text)))


def _without_caption(lines: list[Line]) -> list[Line]:
    """A table that we printed names every pile, so what stands above it is a caption."""
    openings = [line.text.lstrip().partition("  ")[0] for line in lines]
    for code in LANGUAGES:
        rules, *piles, columns = (
            template(f"picture.{key}", code)
            for key in ("rules", "stock", "foundations", "waste", "columns")
        )
        for at in range(len(lines) if columns in openings else 0):
            if openings[at : at + len(piles)] == piles:
                above = openings[at - 1].lower() if at else ""
                has_rules = above == rules.lower() or above.startswith(f"{rules.lower()}:")
                return lines[at - has_rules :]
    return lines


def _no_name(line: Line, label: str) -> Exception:
    return table_error(line.number, say("tables.no_name", word=quote(bare(label))))
