"""What holds in every position."""

import pickle
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ft_widget import Game, IllegalMove, InvalidNotation, Position
from ft_widget.engine import MOVES_BY_TEXT, all_moves
from tests.tables import positions

TWO_DECKS = Counter(rank + suit for rank in "A23456789TJQK" for suit in "CSHD" * 2)
unhurried = settings(deadline=None, derandomize=True)


def is_legal(position, move):
    """The rules once more, in the words of the manual."""
    if move == "draw":
        return bool(position.stock)
    cards = position.pile(move.source)[-move.count :]
    if len(cards) < move.count:
        return False
    card = cards[0]
    is_run = all((it.suit, it.rank + at) == (card.suit, card.rank) for at, it in enumerate(cards))
    if cards[1:] and not (position.rules.runs and is_run and not set(move) & set("wf")):
        return False
    if move.target == "f":
        return card.rank - 1 in position.foundations[card.suit]
    under = position.top(move.target)
    return under is None or (under.suit, under.rank) == (card.suit, card.rank + 1)


@unhurried
@given(positions)
def test_there_are_always_two_decks(position):
    piles = (position.pile(name) for name in (*position.column_names, "w", "f", "stock"))
    assert Counter(card for pile in piles for card in pile) == TWO_DECKS
    assert all(higher >= lower for higher, lower in position.foundations.values())


@unhurried
@given(positions)
def test_every_legal_move_and_no_other_is_accepted(position):
    piles = {*position.column_names, "w", "f", "stock"}
    moves = [it for it in MOVES_BY_TEXT.values() if {it.source, it.target} <= piles]
    legal = [move for move in moves if is_legal(position, move)]
    assert set(legal) <= set(all_moves(position.rules))
    with pytest.raises(InvalidNotation):
        position.after(f"{len(position.tableau) + 1}-f")
    assert sorted(position.legal_moves()) == sorted(legal)
    for move in {it for it in moves if it.count <= 2}.difference(legal):
        with pytest.raises(IllegalMove):
            position.after(move)
    for move in legal:
        cards, after = position.pile(move.source)[-move.count :], position.after(move)
        assert after.pile(move.source) + cards == position.pile(move.source)
        if move.target == "f":
            assert Counter(after.pile("f")) == Counter([*position.pile("f"), *cards])
        else:
            assert after.pile(move.target) == (*position.pile(move.target), *cards)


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
