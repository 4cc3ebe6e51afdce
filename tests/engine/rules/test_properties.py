"""What holds in every position."""

import pickle
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ft_widget import Game, IllegalMove, Position
from ft_widget.engine import COLUMNS, MOVES_BY_TEXT
from tests.tables import positions

TWO_DECKS = Counter(rank + suit for rank in "A23456789TJQK" for suit in "CSHD" * 2)
unhurried = settings(deadline=None, derandomize=True)


def is_legal(position, move):
    """The rules once more, in the words of the manual."""
    if move == "draw":
        return bool(position.stock)
    card = position.top(move.source)
    if card is None:
        return False
    if move.target == "f":
        return card.rank - 1 in position.foundations[card.suit]
    under = position.top(move.target)
    return under is None or (under.suit, under.rank) == (card.suit, card.rank + 1)


@unhurried
@given(positions)
def test_there_are_always_two_decks(position):
    piles = (position.pile(name) for name in (*COLUMNS, "w", "f", "stock"))
    assert Counter(card for pile in piles for card in pile) == TWO_DECKS
    assert all(higher >= lower for higher, lower in position.foundations.values())


@unhurried
@given(positions)
def test_every_legal_move_and_no_other_is_accepted(position):
    legal = [move for move in MOVES_BY_TEXT.values() if is_legal(position, move)]
    assert sorted(position.legal_moves()) == sorted(legal)
    for move in set(MOVES_BY_TEXT.values()).difference(legal):
        with pytest.raises(IllegalMove):
            position.after(move)
    for move in legal:
        card, after = position.top(move.source), position.after(move)
        assert after.pile(move.source) == position.pile(move.source)[:-1]
        if move.target == "f":
            assert Counter(after.pile("f")) == Counter([*position.pile("f"), card])
        else:
            assert after.pile(move.target) == (*position.pile(move.target), card)


@unhurried
@given(positions, st.randoms(use_true_random=False))
def test_undo_restores_exactly(position, rng):
    game, trail = Game(position=position), []
    while len(trail) < 20 and game.legal_moves():
        trail.append(game.position.to_dict())
        game.play(rng.choice(game.legal_moves()))
    while game.undo():
        assert game.position.to_dict() == trail.pop()
    assert not trail


@unhurried
@given(positions)
def test_a_position_survives_a_dict_and_a_pickle(position):
    for copy in Position.from_dict(position.to_dict()), pickle.loads(pickle.dumps(position)):
        assert copy == position
        assert hash(copy) == hash(position)
