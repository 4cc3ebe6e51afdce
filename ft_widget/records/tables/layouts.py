"""Tables as they are typed or printed: a column on each line, or the columns side by side."""

import re

from ...engine import COLUMNS, HOME, find_card, quote
from ...texts import LANGUAGES, say, template
from .labels import CARD, COLUMN, NAMES, read_labelled
from .piles import Word, Words, misread
from .spoken import as_written, words_for

_LINE = re.compile(rf"(?:{COLUMN})?(\w*+)\s*+([:.)=]?)(.*)", re.IGNORECASE)
_NOTES = re.compile(
    "|".join(["#.*", *(re.escape(template("picture.top", code)) for code in LANGUAGES)])
)
_SUIT_FIRST = re.compile(r"\b([CSHD])-(?:0|(10|[2-9ATJQK]))\b")  # PySolFC's foundations: H-5
_HEADS = {*words_for("column"), *words_for("columns")}
_LEAST_COLUMNS = 8
_LEAST_PITCH = 3  # of a heading's numbers, for cards to be told by the number above them

Lines = dict[int, str]  # by their numbers
Columns = tuple[str, ...]  # their names


def read_layout(text: str, columns: Columns) -> Words:
    lines = _table_lines(text)
    heading = next((number for number, line in lines.items() if _is_heading(line)), 0)
    if heading and len(numbers := _numbers(lines[heading])) != len(columns):
        raise misread(heading, say("tables.heading", count=len(numbers), columns=len(columns)))
    named = {n: it for n, line in lines.items() if n != heading and (it := _with_label(line))}
    bare = {n: line for n, line in lines.items() if n > heading and n not in named}
    if not heading and any(line.partition(":")[0] in COLUMNS for line in named.values()):
        bare = {n: it for n, it in bare.items() if n - 1 not in lines}  # the others go on a pile
    labelled = (
        "" if number in bare or number == heading else named.get(number, lines.get(number, ""))
        for number in range(1, max(lines, default=0) + 1)
    )
    words = read_labelled("\n".join(labelled), numbered=True)
    if bare and not words.keys().isdisjoint(COLUMNS):
        raise misread(min(bare), say("tables.two_ways"))
    return words | (_columns(bare, lines.get(heading, ""), columns) if bare else {})


def _table_lines(text: str) -> Lines:
    """Without notes, rules and a title, or the caption that `print(game)` has above its stock."""
    lines = {n: _NOTES.sub("", line).rstrip() for n, line in enumerate(text.split("\n"), 1)}
    lines = {n: line for n, line in lines.items() if not re.fullmatch(r"[-=_`|:\s]{3,}|", line)}
    labels = {n: _with_label(line).partition(":")[0] for n, line in lines.items()}
    printed = (n for n in lines if (labels[n], labels.get(n + 1)) == ("stock", HOME))
    start = next(printed, 0) if any(map(_is_heading, lines.values())) else 0
    start = start or next((n for n, it in lines.items() if labels[n] or not _is_title(it)), 0)
    return {n: line for n, line in lines.items() if n >= start}


def _is_title(line: str) -> bool:
    cards = [bool(find_card(word)) for word in CARD.findall(line)]
    return bool(cards) and not (cards[-1] or 2 * sum(cards) >= len(cards) or _is_heading(line))


def _is_heading(line: str) -> bool:
    numbers = _numbers(line)
    return len(numbers) >= _LEAST_COLUMNS and numbers == COLUMNS[: len(numbers)]


def _numbers(line: str) -> Columns:
    words = (re.sub(f"^{COLUMN}(?=\\d)", "", it) for it in CARD.findall(line.lower()))
    return tuple(it for word in words if (it := word.rstrip(":")) not in _HEADS)


def _with_label(line: str) -> str:
    """The line with a plain "name:" first, or "" if it does not start with a pile's name."""
    found = _LINE.fullmatch(line.strip())
    assert found
    label, mark, cards = found.groups()
    pile = NAMES.get(label.lower())
    if label and mark == ":" and pile is None:
        return line  # a name that we do not know, which is refused as one
    if pile is None or (not mark and find_card(line.split()[0].strip(",;/|"))):  # as 5♠ is
        return ""
    return f"{pile}: " + as_written(_SUIT_FIRST.sub(_top_card, cards) if pile == HOME else cards)


def _top_card(found: re.Match[str]) -> str:
    return found[2] + found[1] if found[2] else ""


def _columns(lines: Lines, heading: str, columns: Columns) -> Words:
    rows = {n: CARD.findall(line.strip().removeprefix(":")) for n, line in lines.items()}
    if not heading and len(rows) == len(columns):
        piles = ([Word(card, n) for card in row] for n, row in rows.items())
        return dict(zip(columns, piles, strict=True))
    if not heading and len(_cells(lines[min(lines)], "", columns)) != len(columns):
        raise misread(max(lines), say("tables.one_a_line", count=len(rows), columns=len(columns)))
    words: Words = {name: [] for name in columns}
    for depth, (number, line) in enumerate(lines.items()):
        if not (cells := _cells(line, heading, columns)):
            raise misread(number, say("tables.ragged", columns=len(columns)))
        for name, cell in zip(columns, cells, strict=True):
            for card in CARD.findall(cell):
                if len(words[name]) != depth:
                    raise misread(number, say("tables.gap", word=quote(card), number=name))
                words[name].append(Word(card, number))
    return words


def _cells(line: str, heading: str, columns: Columns) -> list[str]:
    """A row's cells, or none if it cannot be told which column has which."""
    if len(cells := re.findall(r"[^\s,;|]+", line)) == len(columns):
        return cells
    for mark in "\t,;|":
        if mark in line:
            cells = (line.strip().removeprefix("|") if mark == "|" else line).split(mark)
            cells = cells[heading.partition("1")[0].count(mark) * (mark != "|") :]
            cells += [""] * len(columns)
            return [] if "".join(cells[len(columns) :]).strip() else cells[: len(columns)]
    spans = [found.span() for found in re.finditer(r"\d+", heading)]
    if not spans or spans[1][0] - spans[0][0] < _LEAST_PITCH:
        return []
    cells = [""] * len(columns)
    for found in re.finditer(r"\S+", line):
        above = [at for at, (a, b) in enumerate(spans) if a < found.end() and found.start() < b]
        if len(above) != 1:
            return []
        cells[above[0]] = found[0]
    return cells
