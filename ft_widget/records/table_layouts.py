"""Which word of a typed table belongs to which pile.

A table has labelled piles (`1: KS QS / w: 3D`), a line for each column, or columns side by side.
"""

import csv
import re

from ..engine import (
    COLUMNS,
    HOME,
    PILE_NAMES,
    SIGNS,
    STOCK,
    SUITS,
    WASTE,
    GameError,
    InvalidPosition,
    Rules,
    check_rules,
    find_card,
    find_rules,
    quote,
)
from ..texts import LANGUAGES, say, template
from .table_piles import TypedCard, TypedPiles, table_error

Lines = dict[int, str]  # by line number
ColumnNames = tuple[str, ...]


def _names_for(thing: str) -> list[str]:
    """What all the languages call a thing, in lower case."""
    return [word for code in LANGUAGES for word in template(f"tables.{thing}_names", code).split()]


# The rules: `rules: lucas`, or just their name before everything else

_LABELLED_RULES = re.compile(
    rf"(?:^|(?<=/))[^\S\n]*+(?:{'|'.join(_names_for('rules'))})\b[^\S\n]*+:?([^/\n]*+)",
    re.IGNORECASE | re.MULTILINE,
)
_LEADING_RULES = re.compile(r"\A\s*+([^/\n:]{1,60}?)(?=[^\S\n]*+(?:[/\n]|\b\w++:))")


def split_rules(text: str) -> tuple[Rules | None, str]:
    """The rules that a text names, if any, and the text without them. No line changes number."""
    try:
        for found in (*_LABELLED_RULES.finditer(text), *_LEADING_RULES.finditer(text)):
            name = found[1].strip()
            if found.re is _LABELLED_RULES or find_rules(name):
                with_its_slash = re.escape(found[0].strip()) + r"(?:[^\S\n]*/)?"
                return check_rules(name), re.sub(with_its_slash, "", text, count=1)
    except GameError as error:
        raise InvalidPosition(*error.args) from None
    return None, text


# Cards that are spelt out: "10 of spades", "spar 10", "Kn♥" and "10 ♠"


def _letters_by_name(letters: str) -> dict[str, str]:
    return {template(f"cards.{it}", code): it for code in LANGUAGES for it in letters}


_RANK_LETTERS = _letters_by_name("AJQK") | dict.fromkeys(_names_for("jack"), "J")
_SUIT_LETTERS = _letters_by_name("".join(SUITS)) | {sign: suit for suit, sign in SIGNS.items()}
_RANK = rf"({'|'.join(_RANK_LETTERS)}|10|[2-9ATJQK])"
_SUIT = f"({'|'.join(_SUIT_LETTERS)})"
_SPELT_CARD = re.compile(
    rf"(?<![\w-])(?:{_RANK} *+(?:of +)?{_SUIT}|{_SUIT} *+{_RANK})(?![\w{''.join(SIGNS.values())}])",
    re.IGNORECASE,
)
_FILLER = re.compile(rf"\b(?:{'|'.join(_names_for('filler'))})\b", re.IGNORECASE)
_PYSOL_FOUNDATION = re.compile(r"\b([CSHD])-(?:0|(10|[2-9ATJQK]))\b")  # H-5, or H-0 if it is empty


def _shorten_cards(pile: str, text: str) -> str:
    """A pile's text with one word for each card, and without words such as "empty" and "cards"."""
    if pile == HOME:
        text = _PYSOL_FOUNDATION.sub(lambda found: found[2] + found[1] if found[2] else "", text)
    return _FILLER.sub("", _SPELT_CARD.sub(_short_card, text))


def _short_card(found: re.Match[str]) -> str:
    rank, suit = (found[1] or found[4]).casefold(), (found[2] or found[3]).casefold()
    return _RANK_LETTERS.get(rank, rank) + _SUIT_LETTERS.get(suit, suit)


# Labelled piles

_PILES = PILE_NAMES | {word: pile for pile in (WASTE, STOCK, HOME) for word in _names_for(pile)}
_COLUMN_WORD = rf"(?:{'|'.join(_names_for('column'))})\.?[^\S\n]*+"
_LABEL = re.compile(rf"(?<!\w)(?:{_COLUMN_WORD})?(\w++)\s*+:", re.IGNORECASE)
_LABELLED_LINE = re.compile(rf"(?:{_COLUMN_WORD})?(\w*+)\s*+([:.)=]?)(.*)", re.IGNORECASE)
_WORD = re.compile(r"[^\s,;/|-]+")  # a dash is no word, since it may stand for an empty pile


def read_labelled(text: str, *, numbered: bool) -> TypedPiles:
    """Piles that each start with "name:". With `numbered`, each card gets its line number."""
    piles: TypedPiles = {}
    pile, line = None, int(numbered)
    for index, part in enumerate(_LABEL.split(text)):
        if index % 2:  # the parts are cards and labels by turns
            if (pile := _PILES.get(part.lower())) is None:
                raise table_error(line, say("records.no_pile", word=quote(part)))
            if pile in piles:
                raise table_error(line, say("records.pile_twice", word=quote(part)))
            piles[pile] = []
            continue
        for below, cards in enumerate(part.split("\n")):
            line += bool(numbered and below)
            for card in _WORD.findall(cards):
                if pile is None:
                    raise table_error(line, say("records.no_pile", word=quote(card)))
                piles[pile].append(TypedCard(card, line))
    return piles


def _with_plain_label(line: str) -> str:
    """The line rewritten as "name: cards", or "" if it does not start with a label."""
    found = _LABELLED_LINE.fullmatch(line.strip())
    assert found
    label, mark, cards = found.groups()
    pile = _PILES.get(label.lower())
    if label and mark == ":" and pile is None:
        return line  # read_labelled will refuse the unknown name
    if pile is None or (not mark and find_card(line.split()[0].strip(",;/|"))):
        return ""  # the 5 in 5♠ is no label
    return f"{pile}: {_shorten_cards(pile, cards)}"


# A whole table, in any layout

_NOTE = re.compile(
    "|".join(["#.*", *(re.escape(template("picture.top", code)) for code in LANGUAGES)])
)
_BLANK_OR_DIVIDER = re.compile(r"[-=_`|:\s]{3,}|")
_HEADING_WORDS = {*_names_for("column"), *_names_for("columns")}
_FEWEST_COLUMNS = 8
_NARROWEST_COLUMN = 3  # characters; in narrower columns a card stands under several numbers


def read_layout(text: str, columns: ColumnNames) -> TypedPiles:
    lines = _table_lines(text)
    heading = next((number for number, line in lines.items() if _is_heading(line)), 0)
    if heading and (count := len(_heading_words(lines[heading]))) != len(columns):
        raise table_error(heading, say("tables.heading", count=count, columns=len(columns)))
    labelled = {
        n: it for n, line in lines.items() if n != heading and (it := _with_plain_label(line))
    }
    bare = {n: line for n, line in lines.items() if n > heading and n not in labelled}
    if not heading and any(line.partition(":")[0] in COLUMNS for line in labelled.values()):
        # The columns have labels, so a bare line just continues the pile on the line above it.
        bare = {n: line for n, line in bare.items() if n - 1 not in lines}
    others = (  # with "" for each line that is left out, to keep the line numbers
        "" if n in bare or n == heading else labelled.get(n, lines.get(n, ""))
        for n in range(1, max(lines, default=0) + 1)
    )
    piles = read_labelled("\n".join(others), numbered=True)
    if bare and not piles.keys().isdisjoint(COLUMNS):
        raise table_error(min(bare), say("tables.two_ways"))
    return piles | (_read_bare_columns(bare, lines.get(heading, ""), columns) if bare else {})


def _table_lines(text: str) -> Lines:
    """The lines without notes, dividers, a title, or the caption that `print(game)` writes."""
    lines = {n: _NOTE.sub("", line).rstrip() for n, line in enumerate(text.split("\n"), 1)}
    lines = {n: line for n, line in lines.items() if not _BLANK_OR_DIVIDER.fullmatch(line)}
    labels = {n: _with_plain_label(line).partition(":")[0] for n, line in lines.items()}
    # A table that we printed starts with its stock and its foundations.
    printed = (n for n in lines if (labels[n], labels.get(n + 1)) == (STOCK, HOME))
    start = next(printed, 0) if any(map(_is_heading, lines.values())) else 0
    start = start or next((n for n, it in lines.items() if labels[n] or not _is_title(it)), 0)
    return {n: line for n, line in lines.items() if n >= start}


def _is_title(line: str) -> bool:
    """Less than half of a title's words are cards, and its last word is not one."""
    is_card = [bool(find_card(word)) for word in _WORD.findall(line)]
    if not is_card or _is_heading(line):
        return False
    return not is_card[-1] and 2 * sum(is_card) < len(is_card)


def _is_heading(line: str) -> bool:
    """A heading has the columns' numbers, in order."""
    words = _heading_words(line)
    return len(words) >= _FEWEST_COLUMNS and words == COLUMNS[: len(words)]


def _heading_words(line: str) -> tuple[str, ...]:
    """The line's words, without "column" and the like."""
    words = (re.sub(rf"^{_COLUMN_WORD}(?=\d)", "", it) for it in _WORD.findall(line.lower()))
    return tuple(it for word in words if (it := word.rstrip(":")) not in _HEADING_WORDS)


def _read_bare_columns(lines: Lines, heading: str, columns: ColumnNames) -> TypedPiles:
    """Columns with no labels: either a line for each, or side by side."""
    count = len(columns)
    if not heading and len(lines) == count:
        return {
            name: [TypedCard(card, n) for card in _WORD.findall(line.strip().removeprefix(":"))]
            for name, (n, line) in zip(columns, lines.items(), strict=True)
        }
    if not heading and not _split_row(lines[min(lines)], "", count):
        raise table_error(max(lines), say("tables.one_a_line", count=len(lines), columns=count))
    piles: TypedPiles = {name: [] for name in columns}
    for depth, (number, line) in enumerate(lines.items()):
        if not (cells := _split_row(line, heading, count)):
            raise table_error(number, say("tables.ragged", columns=count))
        for name, cell in zip(columns, cells, strict=True):
            for card in _WORD.findall(cell):
                if len(piles[name]) != depth:
                    raise table_error(number, say("tables.gap", word=quote(card), number=name))
                piles[name].append(TypedCard(card, number))
    return piles


def _split_row(line: str, heading: str, count: int) -> list[str]:
    """One cell for each of `count` columns, or [] if it is not clear which card goes where."""
    if len(cells := re.findall(r"[^\s,;|]+", line)) == count:  # a full row
        return cells
    if delimiter := next((mark for mark in "\t,;|" if mark in line), ""):
        return _delimited_cells(line, heading, count, delimiter)
    return _aligned_cells(line, heading, count)


def _delimited_cells(line: str, heading: str, count: int, delimiter: str) -> list[str]:
    """A row of a spreadsheet or of a Markdown table."""
    # A bar that opens a row is Markdown's border, unless the heading shows that there is none.
    has_no_border = heading.lstrip().startswith("1") and line.count("|") == count - 1
    if delimiter == "|" and not has_no_border:
        line, heading = line.strip().removeprefix("|"), ""
    cells, headings = csv.reader([line, heading], delimiter=delimiter)
    # A spreadsheet may have other columns to the left of the one that is headed 1.
    first = next((index for index, cell in enumerate(headings) if "1" in cell), 0)
    cells = cells[first:] + [""] * count
    return [] if "".join(cells[count:]).strip() else cells[:count]


def _aligned_cells(line: str, heading: str, count: int) -> list[str]:
    """A row in which each card stands under its column's number."""
    spans = [found.span() for found in re.finditer(r"\d+", heading)]
    if not spans or spans[1][0] - spans[0][0] < _NARROWEST_COLUMN:
        return []
    cells = [""] * count
    for found in re.finditer(r"\S+", line):
        above = [at for at, (a, b) in enumerate(spans) if a < found.end() and found.start() < b]
        if len(above) != 1:
            return []
        cells[above[0]] = found[0]
    return cells
