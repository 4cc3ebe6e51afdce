"""Tables as people type, print and bring them."""

import json
import re
from contextlib import nullcontext
from itertools import zip_longest

import pytest
from hypothesis import given, settings

import ft_widget as ft
from ft_widget import GameError, InvalidPosition, Position, View
from ft_widget.pictures import as_text
from ft_widget.texts import translate
from tests.tables import positions, set_up, solvitaire

START = Position.from_deal(27)
COLUMNS = [" ".join(column) for column in START.tableau]
ROWS = list(zip(*START.tableau, strict=True))
NUMBERS = [str(number) for number in range(1, 11)]
thorough = settings(max_examples=100, deadline=None, derandomize=True)


def lines(form, columns=COLUMNS):
    return "\n".join(form.format(number, column) for number, column in enumerate(columns, 1))


def grid(rows, delimiter=","):
    return "\n".join(delimiter.join(map(str, row)) for row in rows)


@thorough
@given(positions)
def test_any_position_and_view_are_read_back(position):
    assert Position.from_text(position.to_text()) == position
    assert Position.from_text(json.dumps(position.to_dict())) == position
    assert Position.from_text(json.dumps(solvitaire(position)), rules=position.rules) == position
    assert Position.from_dict(solvitaire(position) | {"rules": position.rules}) == position


@pytest.mark.filterwarnings("ignore:.*no deal or move")
@thorough
@given(positions.filter(lambda position: position.stock_count <= 64))
def test_whatever_shows_a_table_is_read_as_its_view(position):
    view, game = position.view(), ft.Game(position=position)
    game.comment = "1: the 5S goes on the 6S"
    assert "stock" not in view.to_text()
    norwegian = as_text(view, language="nb")
    for text in view.to_text(), str(view), str(game), norwegian, json.dumps(view.to_dict()):
        assert View.from_text(text) == view


@pytest.mark.parametrize(
    "text",
    [
        lines("{}: {}"),
        lines("Column {}: {}"),
        lines("kolonne {}. {}").lower(),
        lines("{}) {}").replace("T", "10").replace("S", "♠").replace("H", "♡"),
        lines(": {1}"),
        lines("{1}").replace(" ", ", "),
        lines("    {}: {}  # as dealt\r"),
        "\ufeffFriday's game\n\n" + lines("{}: {}") + "\nwaste:\nstock: 64\n",
        lines("{}: {}").replace("\n", " / "),
        "\n".join(map(" ".join, ROWS)),
        "\n".join(map("\t".join, [NUMBERS, *ROWS])),
        "\n".join(map(";".join, [NUMBERS, *ROWS])),
        "\n".join(f"|{'|'.join(row)}|" for row in [NUMBERS, ["---"] * 10, *ROWS]),
        "\n".join(",".join(map(json.dumps, row)) for row in [NUMBERS, *ROWS]),
        lines("{}: {}."),
        "Spar tid!\nDiamonds are forever\nTop card last\n" + lines("{}: {} (top)"),
        grid([range(10), *ROWS]),
        grid([[*NUMBERS[:9], 0], *ROWS], " "),
        *(grid([[f"{letter}{n}" for n in NUMBERS], *ROWS], "\t") for letter in "KTPC"),
        str(START.view().to_dict()),
        f"```json\n// deal 27\n{json.dumps(START.view().to_dict())}\n```",
    ],
)
def test_typed_forms_give_the_same_view(text):
    assert View.from_text(text) == START.view()


@pytest.mark.parametrize(
    ("delimiter", "opening"),
    [("\t", ""), (",", ""), (";", ""), ("|", ""), ("|", "| "), ("\t", "\t"), (";", ";;")],
)
def test_empty_cells_keep_the_columns_apart(delimiter, opening):
    view = START.after("draw 5-2 3-2").view()
    rows = [NUMBERS, *zip_longest(*view.tableau, fillvalue="")]
    text = "".join(f"{opening}{delimiter.join(row)}\n" for row in rows)
    assert View.from_text(f"{text}w: {view.waste[0]}") == view


@pytest.mark.parametrize("heading", [[], [NUMBERS], [[f"Column {n}" for n in NUMBERS]]])
@pytest.mark.parametrize("delimiter", ["\t", ",", " | "])
@pytest.mark.parametrize("fifth", [["9♠"], ["9♠", *[""] * 9], ["", "5♦"], ["", "5♦", *[""] * 8]])
def test_a_short_row_keeps_each_card_in_its_column(heading, delimiter, fifth):
    rows = [[card.label for card in row] for row in ROWS]
    rows[3][0] = "10♥"  # so that a row starts like the name of column 10
    with pytest.warns(UserWarning, match="9♠ lies on") if fifth[0] else nullcontext():
        view = View.from_text(grid([*heading, *rows, fifth], delimiter))
    assert [len(column) for column in view.tableau] == [4 + bool(fifth[0]), 5 - bool(fifth[0])] + [
        4
    ] * 8


@pytest.mark.parametrize(
    "text",
    [
        "The waste: queen of hearts\n" + lines("{}: {}"),
        "My waste pile, Q♥\n" + lines("{1}"),
        "waste: QH\nstock: 63\nfoundations: H-0\n" + grid([NUMBERS, *ROWS], " "),
        grid([[*NUMBERS, "Waste"], [*ROWS[0], "QH"], *ROWS[1:]]),
        grid([NUMBERS, [*ROWS[0], "", "Waste:", "QH"], *ROWS[1:]]),
        lines("#{}: {}") + "\nw:\nQH",
    ],
)
def test_the_waste_is_read_wherever_it_stands(text):
    assert View.from_text(text) == START.view().after("draw QH")


def test_solvitaire_writes_its_foundations_as_piles_and_an_empty_pile_as_text():
    data = solvitaire(START, written=True)
    assert (data["foundations"], data["waste"]) == ([""] * 8, "")
    assert Position.from_text(json.dumps(data, indent=4)) == Position.from_dict(data) == START
    later = set_up("7S", "9D", S=(3, 1))
    assert Position.from_dict(solvitaire(later, written=True)) == later


@pytest.mark.parametrize("text", [lines("{}: {}"), lines("{1}"), str(START.view().to_dict())])
def test_a_title_may_name_the_game(text):
    assert View.from_text(f"Josephine\n\n{text}").rules == ft.Rules(runs=True)


def test_a_game_in_progress():
    text = (
        lines("{}: {}", ["KS QS", "-", "empty", *[""] * 6, "5H"])
        + "\nWaste: 9D\nFoundations: KC KC KD 8D KH 4H"
    )
    position = set_up("KS QS" + "/" * 9 + "5H", "9D", C=(13, 13), D=(13, 8), H=(13, 4))
    assert View.from_text(text) == position.view()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1: 7S\n2: 7S\n\n9: 2H 7S", "Line 4: There is a third 7♠, in column 9; .* column 1 and"),
        ("f: 8S 7S\nw: 7S", "Line 2: There is a third 7♠, in the waste; .* the foundations"),
        ("1: KC\n2: 5X", "Line 2: '5X' is not a card, in column 2"),
        ("1: KC\n1: 5H", "Line 2: .*'1'"),
        ("1: KC\n11: 5H", "Line 2: .*column 11"),
        (lines("{1}", COLUMNS[:9]), "10 columns.* 9"),
        (lines("{}: {}") + "\nstock: 63", "Line 11: .*'63', but 64 cards"),
        ("\n".join(map(" ".join, [*ROWS[:3], ROWS[3][:9]])), "Line 4: It is not clear"),
        ("Aces: spades, hearts\n" + lines("{}: {}"), "Line 1: 'Aces' is no pile"),
        (lines("{}: {}") + "\n\n9D 4S", "Line 12: This line names no pile"),
        ("On the waste lies the queen of harts\n" + lines("{}: {}"), "Line 1: 'On' is neither"),
        ("Wast: QH\n" + lines("{}: {}"), "Line 1: 'Wast' is no pile"),
        (lines("{}: {}") + "\nFoundation 1: AH", "Line 11: 'Foundation 1' is no pile"),
        (lines("{}: {}") + "\nf: AH-5H", "Line 11: 'AH-5H' is not a card"),
        (lines("{}: {}") + "\nw: ... QH", "Line 11: '..' is not a card"),
        ("rules: lucas\nrules: limited", "Line 2: The rules are named twice"),
        ("\nrules: klondike", "Line 2: 'klondike' names no game"),
        (grid([NUMBERS[1:], *(row[1:] for row in ROWS)]), "Line 1: Column 1 is missing"),
        (grid([[*NUMBERS, "11"], *ROWS]), "Line 1: This has 11 columns"),
        (grid([NUMBERS, [*ROWS[0], "9H"]]), "Line 2: '9H' stands under no column's number"),
        (lines("{}: {}") + "\nwaste: QH (top) 9H", r"Line 11: '\(top\)' may mean another order"),
        ("1: KS\nw: QH(øverst)\n9H", "Line 2: .* another order"),
        ("1: KH (top) 4C TS TS", "Line 1: .* another order"),
        ("stock: AS 2S (top)", "Line 1: .* another order"),
        ("Top first\n" + lines("{1}"), "Line 1: .* another order"),
        ("Øverste kort først\n" + str(START.to_dict()), "Line 1: .* another order"),
        (grid([[*NUMBERS, "Waste (top first)"], *ROWS]), "Line 1: .* another order"),
        (grid([["", *NUMBERS], ["top", *ROWS[0]], ["", *ROWS[1]]]), "Line 2: .* another order"),
        (lines("{}: {}") + "\nstock: empty", "Line 11: .*'0', but 64 cards"),
        ("f: 2S AH – 5H", "Line 1: f lists only the top card"),
        ("Aces of spades and hearts are out\n" + lines("{}: {}"), "Line 1: 'Aces' is neither"),
        ("All hearts are home\n" + lines("{}: {}"), "Line 1: 'All' is neither"),
        ("Game: Lucas\nrules: limited\n1: KS", "Line 2: The rules are named twice"),
        (lines("{}: {}") + "\nTalon: QH", "Line 11: 'Talon' is no pile"),
        (lines("{}: {}") + "\nstock: QH", "Line 11: This is read as the whole stock"),
        (lines("{}: {}") + "\nMy game on Tuesday", "Line 11: 'My' is neither"),
        (grid([NUMBERS, *ROWS]) + "\nMy game on Tuesday", "Line 6: 'My' is neither"),
        (grid([NUMBERS, *ROWS, NUMBERS]), "Line 6: This is a second row of numbers"),
        (grid([NUMBERS, ["", *ROWS[0][1:]], *ROWS[1:]]), "Line 3: 'TS' stands under a gap"),
        (grid([NUMBERS, *ROWS, ["w", "QH"], ["9D"]]), "Line 7: .* columns or to the waste"),
        (grid([["", "", *row[1:]] for row in ROWS]), "Line 1: .* 11 cells is column 1"),
        (grid([START.stock[:10], *zip(START.stock[10:19])]), "Line 1: .* a column or a row"),
        (" 1   2   3   4   5\nKS  KS  QS  QS  JS\n  2H", "Line 3: It is not clear"),
        ('{"tableau": [],\n"Waste": ["QH"]}', "'Waste' holds cards"),
        ('{"waste": ["QH"], "waste": []}', "'waste' stands twice"),
        ('{"tableau": [],\n}', "Line [12]: .* cannot be read as JSON at"),
        (json.dumps(START.view().to_dict() | {"stock_count": None}), "count is a whole number"),
        ('{"tableau piles": [], "foundations": [["2S"]]}', "from the ace up"),
        ('{"tableau": [', "Line 1: This starts as JSON"),
        ('{"a":' * 19_000, "JSON"),
        ('[Deal "27"]', "Game.from_text"),
        ("", "no card"),
        (None, "A table is text"),
        (" " * 100_001, "at most 100,000"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_mistyped_table_names_the_card_and_the_line(text, cause):
    with pytest.raises(InvalidPosition, match=cause) as english:
        View.from_text(text)
    with pytest.raises(InvalidPosition) as norwegian:
        View.from_text(text, language="nb")
    assert str(norwegian.value) == translate(english.value, "nb")
    assert not re.search(r"\b(Line|is|not|the|card|has)\b", str(norwegian.value))


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        (lines("{}: {}")[:-3], "Only 39 cards"),
        (lines("{}: {}", map(" ".join, ROWS)), "5♣ lies on J♣ in column 1"),
        (lines("{}: {}") + "\n9D", "9♦ lies on Q♣ in column 10"),
        (lines("{}: {}", COLUMNS[:9]) + "\nw: 9D 9C 8S 8H 3H", "Column 10 is not named"),
    ],
    ids=["a card", "rows", "a loose line", "a column"],
)
def test_a_likely_slip_gives_a_warning(text, doubt):
    with pytest.warns(UserWarning, match=doubt):
        View.from_text(text)


@pytest.mark.parametrize(
    "line",
    [
        "waste: 10 of spades, Jack of Hearts, 2 clubs",
        "Kast: spar 10 hjerter knekt kløver 2",
        "discard: 10 ♠ Kn♥ 2♣\nfoundations: none\ndeck: 61 cards",
        "w: ♠10 ♥ J ♣2",
        "w: 10 spar knekt hjerter 2 kløver",
    ],
)
def test_cards_as_people_say_them(line):
    columns = ["3S 4S 5S 6S", "3H 4H 5H 6H", "3C 4C 5C 6C", "3D 4D 5D 6D"] * 2
    table = lines("Pile {}: {}", [*columns, "KS KH KC KD", "QS QH QC QD"])
    assert View.from_text(f"{line}\n{table}").waste == ("TS", "JH", "2C")


def test_a_table_without_its_stock_is_no_position_and_cannot_be_solved():
    view = View.from_text(text := lines("{}: {}"))
    with pytest.raises(InvalidPosition, match=r"View\.from_text"):
        Position.from_text(text)
    for peek in ft.solve, ft.Game, ft.Board, ft.play_out:
        with pytest.raises(GameError, match="does not know the order of its stock"):
            peek(view)
    assert Position.from_text(text + "\nstock: rest").stock == view.unseen
