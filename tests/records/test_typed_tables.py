"""Any table, in each form that the manual names, as people and their programs write it."""

import csv
import io
import json
import random
import re
import unicodedata
import warnings
from itertools import zip_longest

import pytest
from hypothesis import event, given, settings
from hypothesis import strategies as st

from ft_widget import InvalidPosition, Position, Rules, View
from ft_widget.engine import GAMES, card_of
from ft_widget.pictures import as_text
from ft_widget.texts import translate
from tests.tables import endgame, solvitaire, wander

_seeds = st.integers(0, 2**32)
_games = st.sampled_from(list(GAMES.values()))
_starts = st.builds(Position.from_deal, st.integers(1, 10**6), rules=_games) | st.builds(
    endgame, _seeds, st.integers(2, 70), _games
)
tables = st.builds(wander, _starts, _seeds, st.integers(0, 150)).filter(lambda it: any(it.tableau))

# Cards

ENGLISH = {"A": "ace", "2": "two", "9": "nine", "T": "ten", "J": "jack", "Q": "queen", "K": "king"}
SUITS = {"C": "clubs", "S": "spades", "H": "hearts", "D": "diamonds"}
SPELLINGS = [
    str,
    str.lower,
    lambda card: card.replace("T", "10"),
    lambda card: card.label,
    lambda card: card.label + "\ufe0f",
    lambda card: card.label[-1] + card.label[:-1],
    lambda card: f"{card.label[:-1]} {card.label[-1]}",
    lambda card: f"{ENGLISH.get(card[0], card.rank)} of {SUITS[card.suit]}",
    lambda card: f"{card.label[:-1]} of {SUITS[card.suit].title()}",
    lambda card: translate(card, "nb"),
]


class Typist:
    """Writes one table. It has one way to spell a card, and makes its other choices at random."""

    def __init__(self, position, rng):
        self.position, self.rng, self.pick = position, rng, rng.choice
        self.spell = self.pick(SPELLINGS)
        self.columns = [[self.spell(card) for card in column] for column in position.tableau]
        self.numbers = position.column_names

    def whole(self, columns, colon=": ", between=" "):
        """The columns' lines, with the other piles above or below them."""
        position, pick = self.position, self.pick
        tops = [card_of(n, suit) for suit, pair in position.foundations.items() for n in pair if n]
        piles = [
            (pick(["w", "Waste", "The waste", "waste pile", "Kastebunken"]), position.waste),
            (pick(["f", "Foundations", "The foundations", "Home", "Grunnbunker"]), tops),
        ]
        lines = [name + colon + between.join(map(self.spell, cards)) for name, cards in piles]
        lines += pick([[], [f"{pick(['Stock', 'Håndstokk'])}{colon}{position.stock_count}"]])
        lines += [f"{pick(['rules', 'Regler'])}{colon}{position.rules}"]
        self.rng.shuffle(lines)
        above = self.rng.randint(0, len(lines))
        return "\n".join([*lines[:above], *columns, *lines[above:]]) + "\n"

    def rows(self, empty=""):
        return [list(row) for row in zip_longest(*self.columns, fillvalue=empty)]

    def heading(self):
        form = self.pick(["{}", "Column {}", "KOL. {}"])
        return [form.format(number) for number in self.numbers]

    def heading_in_order(self):
        form, first = self.pick(["{}", "K{}", "C{}", "Column {}"]), self.pick([0, 1])
        return [form.format(first + at) for at in range(len(self.numbers))]

    def named(self):
        form = self.pick(["{}: ", "Column {}: ", "Kolonne {}. ", "{}) ", "- **{}:** ", "{} "])
        between, empty = self.pick([" ", ", ", "\t"]), self.pick(["", "-", "empty"])
        piles = zip(self.numbers, self.columns, strict=True)
        lines = [form.format(number) + (between.join(cards) or empty) for number, cards in piles]
        if ":" in form and self.pick([False, True]):
            lines = [self.pick([" / ", "; ", " | "]).join(lines)]
        return self.whole(lines)

    def a_line_for_each_column(self):
        start, between = self.pick(["", ": "]), self.pick([" ", ", ", ",", "\t"])
        empty = self.pick(["-", "empty"])
        return self.whole([start + (between.join(cards) or empty) for cards in self.columns])

    def printed(self):
        caption = self.pick(["", "1: the 5S goes on the 6S", "Waste: a chance\nRules of thumb"])
        return as_text(self.position, caption, self.pick(["en", "nb"]))

    def aligned(self):
        rows = [self.heading_in_order(), *self.rows(self.pick(["", "-"]))]
        rows = [[cell.replace("\ufe0f", "") for cell in row] for row in rows]
        width, side = max(len(cell) for row in rows for cell in row) + 2, self.pick("<>")
        return self.whole(["".join(f"{cell:{side}{width}}" for cell in row) for row in rows])

    def full_rows(self):
        return self.whole(map(" ".join, self.pick([[], [self.numbers]]) + self.rows("-")))

    def spreadsheet(self):
        rows, pick = self.rows(), self.pick
        if pick([True, True, False]):
            rows = [self.heading(), *rows]
            rows = pick(
                [
                    rows,
                    [row[::-1] for row in rows],
                    [["", *row] for row in rows],
                    [[number or "Row", *row] for number, row in enumerate(rows)],
                    [[*row, "seen" if number else "Notes"] for number, row in enumerate(rows)],
                ]
            )
        delimiter, quoting = pick(",;\t"), pick([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
        csv.writer(file := io.StringIO(), delimiter=delimiter, quoting=quoting).writerows(rows)
        first, *others = file.getvalue().splitlines()
        lines = pick(
            [
                [first, *others],
                [first, *(line.rstrip(delimiter) for line in others)],
                [line + delimiter for line in (first, *others)],
                [line.replace(delimiter, delimiter + " ") for line in (first, *others)],
                [first, delimiter * 9, *others, delimiter * 9],
            ]
        )
        return pick(["", f"sep={delimiter}\n"]) + self.whole(lines, delimiter, delimiter)

    def markdown(self):
        rule = [self.pick(["---", ":-:", "-"])] * len(self.numbers)
        rows = self.pick([[self.heading(), rule], [self.heading(), rule], []]) + self.rows()
        bar = self.pick(["|", " | "])
        border = self.pick(["", bar])
        lines = [border + bar.join(row) + border for row in rows]
        if self.pick([False, True]):  # without the last empty cells
            lines[3:] = [line.rstrip("| ") + border for line in lines[3:]]
        return self.whole(lines)

    def our_json(self):
        return self._json(self.pick([self.position, self.position.view()]).to_dict())

    def solvitaires_json(self):
        data = solvitaire(self.position, written=self.pick([False, True]))
        return self._json(data | {"rules": str(self.position.rules)})

    def _json(self, data):
        data = dict(self.rng.sample(list(data.items()), len(data)))
        return self.pick([json.dumps(data), json.dumps(data, indent=2), str(data)])


FORMS = [
    Typist.named,
    Typist.a_line_for_each_column,
    Typist.printed,
    Typist.aligned,
    Typist.full_rows,
    Typist.spreadsheet,
    Typist.markdown,
    Typist.our_json,
    Typist.solvitaires_json,
]

# What editors, chats and other systems do to a text


def each_line(change):
    return lambda text: "\n".join(map(change, text.split("\n")))


VARIANTS = [
    lambda text: text,
    lambda text: text.replace("\n", "\r\n"),
    lambda text: text.replace("\n", "\r"),
    lambda text: text.replace("\n", "\r\n", 3),
    lambda text: text.rstrip("\n"),
    lambda text: f"\ufeff\n{text}\n  \n\n",
    lambda text: f"```text\n{text}\n```",
    lambda text: f"Friday's game, as dealt at home\n\n{text}",
    lambda text: f"Første kabal 2024,,,,,,\n,,,,,,\n{text}",
    lambda text: f"# Exported: 2024-05-06\n// by Åse\n{text}",
    lambda text: text.replace(" ", "\xa0"),
    lambda text: text.replace("K", "Ｋ").replace("-", "–"),
    lambda text: unicodedata.normalize("NFD", text),
    each_line(lambda line: line + " "),
    each_line(lambda line: "    " + line),
    each_line(lambda line: line + "  # checked"),
]


def read(text):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # a random ending has columns that no game could make
        return View.from_text(text)


def refusal(text):
    with pytest.raises(InvalidPosition) as error:
        read(text)
    assert translate(error.value, "nb") != str(error.value)
    return str(error.value)


def is_ambiguous(text, position):
    """Whether the text may mean another table too. Only one that names no column can."""
    if re.search(r"(?<![\w♣♠♥♦-])1\b|tableau", text):
        return False
    depth, width = max(map(len, position.tableau)), position.rules.columns
    has_margin = not position.tableau[0]  # which looks just like an empty first column
    return width in (depth, len(position.tableau[0])) or has_margin


@pytest.mark.parametrize("form", FORMS, ids=lambda form: form.__name__)
@settings(max_examples=25, deadline=None, derandomize=True)
@given(tables, _seeds)
def test_a_table_reads_the_same_unless_it_is_ambiguous(form, position, seed):
    rng = random.Random(seed)
    typed = form(Typist(position, rng))
    text = rng.choice(VARIANTS)(typed)
    try:
        view = read(text)
    except InvalidPosition:
        if not is_ambiguous(typed, position):
            raise
        event("refused")
        assert re.match(r"Line \d+: It is not clear", refusal(text))
    else:
        assert view == position.view()


@pytest.mark.parametrize("form", FORMS[:-2], ids=lambda form: form.__name__)
@settings(max_examples=8, deadline=None, derandomize=True)
@given(tables, _seeds)
def test_a_mistyped_card_is_named_with_its_line(form, position, seed):
    typist = Typist(position, rng := random.Random(seed))
    typist.spell = lambda card: card.label
    typist.columns = [[card.label for card in column] for column in position.tableau]
    text = form(typist)
    card = rng.choice(list(re.finditer(r"(?<=[\dAJQK])[♣♠♥♦]", text)))
    message = refusal(rng.choice(VARIANTS[:5])(text[: card.start()] + "X" + text[card.end() :]))
    if not ("not clear" in message and is_ambiguous(text, position)):
        line = text.count("\n", 0, card.start()) + 1
        assert re.match(rf"Line {line}: '\w+X' is (not|neither) a card", message)


@pytest.mark.parametrize("form", FORMS[:2] + FORMS[3:-2], ids=lambda form: form.__name__)
@settings(max_examples=8, deadline=None, derandomize=True)
@given(_seeds, st.sampled_from(["{}", "On top is the {}", "Wast: {}", "My own heap: {}, alas"]))
def test_a_line_with_a_card_is_never_a_title(form, seed, title):
    position = Position.from_deal(seed + 1, rules=Rules())
    typist = Typist(position, random.Random(seed))
    text = f"{title.format(typist.spell(position.stock[0]))}\n{form(typist)}"
    assert refusal(text).startswith("Line 1: ")


@pytest.mark.parametrize("error", ["#REF!", "#N/A", "#NAVN?", "#DIV/0!"])
def test_a_spreadsheets_error_does_not_hide_the_rest_of_its_row(error):
    with pytest.raises(InvalidPosition, match="Line 2: '#"):
        View.from_text(f"1,KS,QS\n2,2H,{error},7S")
