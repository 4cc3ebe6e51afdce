"""Cards and moves as values."""

import copy
import pickle

import pytest

from ft_widget import Card, InvalidNotation, Move
from ft_widget.texts import translate


@pytest.mark.parametrize(
    "text",
    [
        "TH",
        "th",
        "10H",
        "10♥",
        "♥10",
        "♥\ufe0f10",
        "♡T",
        " h10 ",
        "10 of Hearts",
        "ten of\xa0hearts",
        "hjerter ti",
        "10 ♥",
    ],
)
def test_spellings_of_a_card(text):
    card = Card(text)
    assert (card, str(card), card.rank, card.suit) == ("TH", "TH", 10, "H")


@pytest.mark.parametrize("text", ["", "1H", "11H", "AX", "A", "AS AS", None, 5, b"AS"])
def test_what_is_no_card(text):
    with pytest.raises(InvalidNotation, match="is not a card"):
        Card(text)


@pytest.mark.parametrize(
    ("card", "en", "nb"),
    [("QS", "Q♠", "spar dame"), ("TH", "10♥", "hjerter 10"), ("AC", "A♣", "kløver ess")],
)
def test_what_people_are_shown(card, en, nb):
    assert (translate(Card(card), "en"), translate(Card(card), "nb")) == (en, nb)


@pytest.mark.parametrize(
    ("text", "source", "target"),
    [("3-7", "3", "7"), ("W-10", "w", "10"), ("3-f", "3", "f"), ("draw", "stock", "w")],
)
def test_a_move_names_its_piles_as_text(text, source, target):
    move = Move(text)
    assert (move, move.source, move.target) == (text.lower(), source, target)


@pytest.mark.parametrize("text", ["", "0-1", "3-14", "f-3", "3-w", "3", None, (3, 7)])
def test_what_is_no_move(text):
    with pytest.raises(InvalidNotation, match="is not a move"):
        Move(text)


@pytest.mark.parametrize(("value", "member"), [(Card("5S"), "rank"), (Move("3-7"), "source")])
def test_values_are_immutable_and_copy_as_themselves(value, member):
    with pytest.raises(AttributeError):
        setattr(value, member, 1)
    assert pickle.loads(pickle.dumps(value)) is value
    assert copy.deepcopy(value) is value
    assert {str(value): "found"}[value] == "found"
