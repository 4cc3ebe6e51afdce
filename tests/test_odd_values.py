"""Values that are rare but legal go wherever ordinary ones do."""

import json
import pickle

import pytest

import ft_widget as ft
from tests.release.surface import examples
from tests.tables import set_up

HALF = "a\ud800b"  # half of a surrogate pair


def test_a_column_that_play_has_made_longer_than_any_deal_can():
    position = set_up("AS 3S 5S 7S 9S JS KS 2H AS 3S 5S 7S 9S JS KS 9H / 8H").after("2-1")
    assert len(position.pile("1")) == 17
    assert ft.Position.from_dict(position.to_dict()) == position


def test_half_a_surrogate_pair_reaches_no_message_or_file(tmp_path):
    def strategy(view):
        return ft.Hint("draw", reason=HALF) if view.stock_count == 64 else None

    strategy.__name__ = HALF
    board = ft.Board(27, strategy=strategy, autosave=tmp_path, panel="games")
    board.game.tags["Title"] = board.game.comment = HALF
    board.hint()
    result = ft.compare([strategy], [1], progress=False)
    bundles = board._repr_mimebundle_(), result._repr_mimebundle_()
    for sent in board.get_state(), *bundles, board.to_html(), result.to_csv(tmp_path / "a.csv"):
        assert rb"ud800b" in json.dumps(sent, ensure_ascii=False).encode()


@pytest.mark.parametrize("letter", ["x", "x ", "x\n", "\0"])
def test_the_longest_comment_makes_a_small_picture(letter):
    game = ft.Game(27)
    game.comment = letter * (1_000_000 // len(letter))
    picture, _, text = game._repr_mimebundle_().values()
    assert len(picture) < 50_000
    assert "…" in text


def test_what_users_hold_can_be_pickled_or_says_what_to_do():
    things = examples()
    for name in things.keys() - {"ft"}:
        for protocol in 2, pickle.HIGHEST_PROTOCOL:
            if isinstance(thing := things[name], ft.Board):
                with pytest.raises(TypeError, match=r"board\.game"):
                    pickle.dumps(thing, protocol)
            else:
                assert repr(pickle.loads(pickle.dumps(thing, protocol))) == repr(thing)


@pytest.mark.parametrize("given", [1, ft.Game(1), None])
def test_a_view_says_where_to_get_one(given):
    with pytest.raises(TypeError, match=r"game\.view\(\)"):
        ft.View(given)
