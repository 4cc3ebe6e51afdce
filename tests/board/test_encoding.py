import ft_widget as ft
from tests.tables import set_up


def test_moves_have_the_codes_that_the_page_reads():
    """js/tests/model/encoding.test.ts reads these."""
    board = ft.Board(27)
    board.play("draw 5-2+3-2 5-8 9-8 w-1")
    assert board._game_data["tokens"] == [79330, 91174, 88967, 4430, 2498, 78890]
    board.game = ft.Game(position=set_up("/" * 11 + "KD 9S / 8S 7S 6S", rules="lucas"))
    board.play("13-12/3")
    assert board._game_data["tokens"] == [262958]
