"""A table in monospaced text, for terminals, screen readers and notebooks that are not trusted."""

import re
import textwrap
import unicodedata
from collections.abc import Container, Iterable, Iterator
from itertools import zip_longest

from ..engine import FORTY_THIEVES, SIGNS, Card, Pile, Table, card_of
from ..texts import say, translate

CAPTION_LETTERS = 90
CAPTION_LINES = 12

# Characters that would control a terminal, that XML forbids, or that UTF-8 cannot encode.
UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def as_text(table: Table, caption: str = "", language: str = "en") -> str:
    """The board in monospaced text. The waste and the columns end with their top cards."""

    def block(key: str, rows: Iterable[Iterable[object]]) -> Iterator[str]:
        for head, row in zip_longest([_heading(key, language)], rows, fillvalue=""):
            yield f"{head:<11}" + "".join(f"{cell:>5}" for cell in row)

    tops = [card.label if card else f"-{SIGNS[suit]}" for suit, card in foundation_tops(table)]
    waste = list(block("waste", map(_card_labels, _in_rows(table.waste, 10))))
    if table.waste:
        waste[-1] += " " + _heading("top", language)
    columns = zip_longest(*map(_card_labels, table.tableau), fillvalue="")
    rules = [f"{_heading('rules', language):<14}{table.rules}"] * (table.rules != FORTY_THIEVES)
    lines = [
        *caption_lines(caption),
        *rules,
        *block("stock", [[table.stock_count]]),
        *block("foundations", [tops]),
        *waste,
        "",
        *block("columns", [table.column_names, *columns]),
    ]
    return "\n".join(line.rstrip() for line in lines)


def foundation_tops(table: Table) -> Iterator[tuple[str, Card | None]]:
    """Each foundation's suit and top card, in the board's order."""
    for suit, ranks in table.foundations.items():
        for rank in ranks:
            yield suit, card_of(rank, suit) if rank else None


def _in_rows(cards: Pile, length: int) -> list[Pile]:
    """A pile cut into rows. An empty pile gets one empty row."""
    return [cards[start : start + length] for start in range(0, len(cards), length)] or [()]


def _card_labels(pile: Pile) -> list[str]:
    return [card.label for card in pile] or ["-"]


def _heading(key: str, language: str) -> str:
    return translate(say(f"picture.{key}"), language)


def caption_lines(caption: str) -> list[str]:
    """A caption as printable lines. A long one is cut short, since the record has the rest."""
    start = caption[: CAPTION_LINES * CAPTION_LETTERS]
    lines = [
        wrapped
        for line in re.split(r"\r?\n", start.expandtabs())
        for wrapped in textwrap.wrap(UNPRINTABLE.sub(_as_escape, line), CAPTION_LETTERS)
    ]
    cut = start != caption or len(lines) > CAPTION_LINES
    return lines[:CAPTION_LINES] + ["…"] * cut


def without_emoji(text: str, keep: Container[str]) -> str:
    """For a font that has only the signs in `keep`, and would draw a box for any other."""

    def is_dropped(letter: str) -> bool:
        # Symbols, skin tones, joiners, keycaps, and those that are newer than this Python.
        is_sign = unicodedata.category(letter) in ("So", "Sk", "Cf", "Me", "Cn")
        return letter in "\u200d\ufe0e\ufe0f" or (
            letter > "\xff" and is_sign and letter not in keep
        )

    return "".join(letter for letter in text if not is_dropped(letter))


def _as_escape(letter: re.Match[str]) -> str:
    return ascii(letter[0])[1:-1]
