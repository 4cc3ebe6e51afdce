"""Bad moves, deals and positions are refused by cause."""

import numpy as np
import pytest

from ft_widget import Game, GameError, IllegalMove, InvalidNotation, InvalidPosition, Position
from ft_widget.texts import translate
from tests.tables import endgame, set_up

TABLE = set_up("5S / KD / / / / / 6H", S=(7, 2))


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("1-7", "5♠ can only go on 6♠; column 7 shows 6♥"),
        ("2-7", "K♦ can only go to an empty column, or home; column 7 shows 6♥"),
        ("1-f", "5♠ can only go home on 4♠; its foundations wait for 3♠ or 8♠"),
        ("7-f", "6♥ can only go home on 5♥; its foundations wait for A♥"),
        ("1-1", "5♠ is already in column 1"),
        ("3-1", "There is no card in column 3"),
        ("w-1", "There is no card in the waste"),
        ("f-3", "A card never leaves a foundation, except by undo"),
        ("1-w", "Only a draw puts a card on the waste"),
    ],
)
def test_an_illegal_move_names_the_cards_and_the_rule(move, reason):
    game = Game(position=TABLE)
    with pytest.raises(IllegalMove) as refusal:
        game.play(move)
    assert str(refusal.value) == reason
    assert (game.position, game.moves) == (TABLE, ())


def test_a_refusal_in_norwegian():
    with pytest.raises(IllegalMove) as refusal:
        TABLE.after("1-7")
    assert translate(refusal.value, "nb") == (
        "Spar 5 kan bare legges på spar 6; kolonne 7 viser hjerter 6"
    )


def test_the_waste_is_never_turned_over():
    with pytest.raises(IllegalMove, match="The stock is empty"):
        endgame(1, 60).after("draw")


def test_a_king_does_not_go_on_the_next_suits_ace():
    assert "1-2" not in set_up("KC / AS").legal_moves()


@pytest.mark.parametrize(
    "deal", [0, -1, 10**20, True, 2.5, 27.0, "x", None, np.True_, np.float64(3), np.arange(2)]
)
def test_bad_deal_numbers(deal):
    with pytest.raises(GameError, match="whole number from 1 to"):
        Position.from_deal(deal)


def test_a_huge_number_is_not_spelt_out():
    with pytest.raises(GameError, match="over 38 digits"):
        Position.from_deal(10**5000)


@pytest.mark.parametrize("kind", [np.uint8, np.int32, np.int64, np.uint64])
def test_numpy_integers_are_deal_numbers(kind):
    assert Position.from_deal(kind(27)) == Position.from_deal(27)


def test_typed_deal_numbers():
    assert [Game(text).deal for text in ("27", " #27 ", "1 000 000")] == [27, 27, 10**6]
    for text in ("", "0", "-3", "2.5", "²", "9" * 5000):
        with pytest.raises(GameError, match="whole number"):
            Game(text)


DEAL = Position.from_deal(1).to_dict()
COLUMNS, STOCK = DEAL["tableau"], DEAL["stock"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"waste": ["5S"]}, "5♠ appears 3 times"),
        ({"foundations": {"S": [1, 0]}}, "A♠ appears 3 times"),
        ({"stock": STOCK[1:]}, "missing: 3♠$"),
        ({"stock": []}, "and 56 more"),
        ({"tableau": [COLUMNS[0] + STOCK[:13], *COLUMNS[1:]], "stock": STOCK[13:]}, "17 cards"),
        ({"tableau": COLUMNS[1:]}, "10 columns, not 9"),
        ({"tableau": "AS"}, "list of 10 columns"),
        ({"tableau": [["1X"], *COLUMNS[1:]]}, "Column 1: '1X' is not a card"),
        ({"waste": 5}, "The waste must be a list"),
        ({"foundations": [0] * 8}, "must map suits to ranks"),
        ({"foundations": {"X": [0, 0]}}, "suits are C, S, H and D"),
        ({"foundations": {"S": [14, 0]}}, "two ranks from 0 to 13"),
        ({"foundations": {"S": [0, -1]}}, "two ranks from 0 to 13"),
        ({"foundations": {"S": 3}}, "two ranks from 0 to 13"),
    ],
)
def test_impossible_positions(change, cause):
    with pytest.raises(InvalidPosition, match=cause):
        Position.from_dict(DEAL | change)


@pytest.mark.parametrize("data", [None, [], {}, "tableau"])
def test_a_dict_needs_a_tableau(data):
    with pytest.raises(InvalidPosition, match='a dict with a "tableau"'):
        Position.from_dict(data)


@pytest.mark.parametrize("name", [3, "0", "14", None, ["1"]])
def test_piles_are_named_by_text(name):
    with pytest.raises(InvalidNotation, match="named by text"):
        TABLE.pile(name)
