"""How people spell a card, in any language: "9H", "♥9", "9 of hearts" or "hjerter ni".

Moves, draws, marks and tables are all split with `split_words`, which keeps a card's words
together. The words for ranks and suits come from the language files.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import product

from ..texts import LANGUAGES, template

RANKS = "A23456789TJQK"
SUITS = "CSHD"
SIGNS = dict(zip(SUITS, "♣♠♥♦", strict=True))

# What word processors and keyboards put in place of plain characters, or add unseen.
_PLAIN = {
    **dict.fromkeys(map(ord, "‐‑‒–—―−→"), "-"),
    **dict.fromkeys(map(ord, "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufe0e\ufe0f\ufeff"), ""),
    **dict.fromkeys([0xA0, *range(0x2000, 0x200B), 0x202F, 0x3000], " "),
    **{code + 0xFEE0: chr(code) for code in range(ord("!"), ord("~"))},  # full width
    **dict(zip(map(ord, "♧♤♡♢"), SIGNS.values(), strict=True)),
    ord("…"): "...",
}
_SHORT_RANKS = {rank.lower(): rank for rank in RANKS} | {"10": "T"}


def plain(text: str) -> str:
    """The text with plain characters in place of those that word processors put in."""
    if text.isascii():
        return text
    import unicodedata  # here, since `import ft_widget` has no need of it

    return unicodedata.normalize("NFC", text).translate(_PLAIN)


def short_name(text: str) -> str:
    """Our own name, such as "9H", for the card that the text spells. "" if it spells none."""
    return _short_names().get(" ".join(plain(text).lower().split()), "")


def split_words(text: str, word: re.Pattern[str]) -> list[str]:
    """As `word.findall` on plain text, but a card that is spelt with spaces stays in one word."""
    return [text[slice(*found.span(word.groups))] for found in word.finditer(mask_cards(text))]


def mask_cards(text: str) -> str:
    """Plain text with a row of _ over each card that has spaces in it. Nothing changes place."""
    return _spaced_card().sub(lambda found: "_" * len(found[0]), text)


def _spellings() -> Iterator[tuple[dict[str, str], dict[str, str], str]]:
    """Each language's ranks and suits by their words, and its template for a card's name."""
    for language in LANGUAGES:
        names = zip(RANKS, template("cards.typed_ranks", language).split(), strict=True)
        ranks = {word: rank for rank, words in names for word in words.split("/")}
        suits = {template(f"cards.{suit}", language): suit for suit in SUITS}
        yield ranks | _SHORT_RANKS, suits, template("cards.name", language)


@cache
def _short_names() -> dict[str, str]:
    signs, letters = ({sign: suit for suit, sign in SIGNS.items()}, {s.lower(): s for s in SUITS})
    forms = ["{rank}{suit}", "{suit}{rank}", "{rank} {suit}", "{suit} {rank}"]
    ways = [(_SHORT_RANKS, letters, forms[:2])]
    ways += [(ranks, suits | signs, [*forms, name]) for ranks, suits, name in _spellings()]
    return {
        form.format(rank=rank, suit=suit): ranks[rank] + suits[suit]
        for ranks, suits, forms in ways
        for rank, suit, form in product(ranks, suits, forms)
    }


@cache
def _spaced_card() -> re.Pattern[str]:
    def either(words: Iterable[str]) -> str:
        return f"(?:{'|'.join(words)})"

    signs = "".join(SIGNS.values())
    start, end = rf"(?<![\w{signs}])", rf"(?![\w{signs}])"
    forms = []
    for ranks, suits, name in _spellings():
        rank, suit = either(ranks), either(suits)
        # In "3-5 spar 9-7" the 5 is a column, because that language names the suit first.
        # "5 spar 9 ruter" is two cards all the same, since no rank is left over.
        rank_left_over = f"(?>(?: {rank} {suit}){{0,16}}) {rank}{end}"
        unless = f"(?!{rank_left_over})" if name.startswith("{suit}") else ""
        forms += [name.format(rank=rank, suit=suit), f"{rank} {suit}{unless}", f"{suit} {rank}"]
        forms += [f"{rank} [{signs}]", f"[{signs}] {rank}"]
    return re.compile(start + either(dict.fromkeys(forms)).replace(" ", " ++") + end, re.IGNORECASE)
