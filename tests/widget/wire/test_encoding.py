import ft_widget as ft


def test_moves_have_the_codes_that_the_page_reads():
    """js/tests/model/encoding.test.ts reads these."""
    board = ft.Board(27)
    board.play("draw 5-2+3-2 5-8 9-8 w-1")
    assert board._game_data["tokens"] == [59980, 68962, 67283, 3374, 1934, 59600]
