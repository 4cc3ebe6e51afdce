"""The page to share. tests/browser opens it."""

import html
import re

import ft_widget as ft


def test_the_page_holds_its_record_as_text(tmp_path):
    board = ft.Board(deal=27)
    board.play("draw 5-2")
    board.game.comment = board.game.tags["Title"] = "</script><!--<script>ø{}\ud800"
    board.undo()
    page = board.to_html(tmp_path / "game.html")
    assert (tmp_path / "game.html").read_text("utf-8") == page
    assert page.count("</script>") == 1
    record = re.search(r"<pre data-record.*?>(.*?)</pre>", page, re.S)[1]
    assert html.unescape(record) == board.game.to_text()
    assert board.step == 1
