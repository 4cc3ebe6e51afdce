"""Records as people type and save them."""

import re

import pytest

from ft_widget import Game
from tests.tables import set_up

CLEAN = """\
[Format "ft 3"]
[Deal "27"]
[Step "1"]
[Title "på vei"]

draw
5-2+3-2 {så langt}
( 3-5 )
5-8
"""
MOVES = [
    "DRAW 5-2+3-2 5-8",
    "draw, 5-2+3-2; 5-8;",
    "1. draw 2. 5-2+3-2 3. 5-8",
    "1.draw 2...5-2+3-2 3…5-8",
    "1) draw 2) 5-2+3-2\n  3) 5-8",
    "1: draw\t2: 5-2+3-2\t3: 5-8.",
    "draw\n\n \n5 - 2 + 3 - 2\r\n5-8",
    "draw\xa05–2+3\xa0—\xa02\u202f5−8",
    "draw 5->2+3→2 5--8",
    "\ufeffdraw\u200b ５－２＋３－２ 5\u00ad-8",
    "draw 5♦-6♦+3-2 3♣-4♣",
    "draw 5d-2+3-♦️5 C3-8",
]


@pytest.mark.parametrize("moves", MOVES)
def test_moves_are_spelt_alike_in_records_and_in_play(moves):
    played = Game(27)
    played.play(moves)
    assert played.to_text().endswith("\n\ndraw\n5-2+3-2\n5-8\n")
    assert Game.from_text(f'[Deal "27"]\n{moves}').to_text() == played.to_text()


@pytest.mark.parametrize("move", ["10♥-J♥", "th-2", "♥10-jh", "waste-2", "W-2"])
def test_a_ten(move):
    game = Game(position=set_up("KS / JH", waste="TH"))
    assert Game.from_text(game.to_text() + move).moves == ("w-2",)


def quoted(left, right):
    return lambda text: re.sub('"(.*)"', rf"{left}\1{right}", text)


HABITS = {
    "no Format": lambda text: text.partition("\n")[2],
    "lower case": str.lower,
    "capitals": lambda text: re.sub('[a-z]+(?= ")|ft|draw', lambda m: m[0].upper(), text),
    "one line": lambda text: text.replace("\n", " "),
    "no spaces": lambda text: re.sub(r' (?=["{)])|(?<=\() ', "", text),
    "padding": lambda text: re.sub(r"([][{}])", r" \1 ", text),
    "blank lines": lambda text: "\n\n" + text.replace("\n", " \n\n\t"),
    "title": lambda text: "My [first] game (3-7?)\n=====\n\n" + text,
    "title in brackets": lambda text: "[draft] Kabal\n" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "CRLF twice over": lambda text: text.replace("\n", "\r\r\n"),
    "BOM": lambda text: "\ufeff" + text,
    "end of file mark": lambda text: text + "\x1a",
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "curly quotes": quoted("“", "”"),
    "half curly quotes": quoted('"', "”"),
    "Norwegian quotes": quoted("«", "»"),
    "German quotes": quoted("„", "“"),
    "single quotes": quoted("'", "'"),
    "no quotes": quoted("", ""),
    "colons": lambda text: text.replace(' "', ': "'),
    "a tag twice": lambda text: '[Deal "27"]\n' + text,
    "two comments": lambda text: text.replace("{så langt}", "{så} {} {langt}"),
    "comment after variation": lambda text: text.replace("{så langt}\n( 3-5 )", "(3-5){så langt}"),
    "remark in round brackets": lambda text: text.replace("{så langt}", "({så langt})"),
}


@pytest.mark.parametrize("habit", HABITS)
def test_a_typed_record_reads_as_a_clean_one(habit):
    typed = HABITS[habit](CLEAN)
    assert typed != CLEAN
    assert Game.from_text(typed).to_text() == CLEAN


@pytest.mark.parametrize(
    ("tag", "value"),
    [
        ('[Note "the "best" game"]', 'the "best" game'),
        ("[Note “the “best” – so far”]", "the “best” – so far"),
        ("[Note 'it's mine']", "it's mine"),
        (r'[Note "C:\games"]', r"C:\games"),
        ('[Note "a [b] c"]', "a [b] c"),
        ('[Note ""]', ""),
    ],
)
def test_a_tags_text_is_kept(tag, value):
    assert Game.from_text(f'{tag}\n[Deal "27"]').tags == {"Note": value}


def test_spaces_at_the_ends_of_a_comments_lines_are_dropped():
    assert Game.from_text('[Deal "27"] { One. \t\n  Two. }').comment == "One.\n  Two."


def test_a_comment_above_the_tags_is_the_starts():
    assert Game.from_text('{Try this.}\n[Deal "#27"]').comment == "Try this."


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("draw ({why not} 3-5 draw)", "draw ( 3-5 {why not} draw )"),
        ("draw+5-2+3-2 (draw+3-5)", "draw 5-2+3-2 ( 3-5 )"),
        ("draw (3-5 {a}) (3-5 {b} draw)", "draw ( 3-5 {a b} draw )"),
        ("draw (draw 3-5) 5-2", "draw 5-2 ( 3-5 )"),
        ("draw (3-5 (5-2))", "draw ( 3-5 ) ( 5-2 )"),
        ("draw ()", "draw"),
    ],
)
def test_variations_that_share_moves_are_merged(typed, written):
    text = Game.from_text(f'[Deal "27"] {typed}').to_text()
    assert " ".join(text.partition("\n\n")[2].split()) == written


def test_a_variation_that_runs_on_past_the_end_lies_ahead_of_the_cursor():
    game = Game.from_text('[Deal "27"] draw (draw 5-2)')
    assert (game.moves, game.step) == (("draw", "5-2"), 1)


@pytest.mark.parametrize(
    "piles",
    [
        "1: KS 10♥ / 2: JH / 10: QH KH / w: QS / stock: KD QD / f: rest",
        "Stock: kd, qd; Waste: ♠Q; 1:K♠ 10♥|2 : J♥|3:|4: –|10: Q♥ K♥; Home: Rest",
        "1: KS TH\n2: JH\n10: QH KH\nw: QS\nstock: KD QD\nf: 9H JD KH KD JS KS KC KC",
    ],
)
def test_a_typed_position(piles):
    written = "1: KS TH / 2: JH / 10: QH KH / w: QS / stock: KD QD / f: KC KC KS JS KH 9H KD JD"
    assert f'[Position "{written}"]' in Game.from_text(f'[Position "{piles}"]').to_text()


def test_the_rest_may_lie_sorted_in_the_stock():
    game = Game.from_text('[Position "1: 6S 5S / w: 9D / f: 3S / stock: rest"]')
    assert game.start == set_up("6S 5S", waste="9D", S=(3, 0))
