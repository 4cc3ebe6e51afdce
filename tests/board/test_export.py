"""The page and the embed to share. tests/browser opens them."""

import base64
import html
import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from IPython.core.formatters import DisplayFormatter

import ft_widget as ft
from ft_widget.board import bridge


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


def data_of(text):
    return json.loads(html.unescape(re.search("data-game='(.*?)'", text)[1]))


def picture_of(text):
    return base64.b64decode(re.search(r'base64,(.*?)"', text)[1]).decode()


def story():
    game = ft.Game(27)
    game.play("draw 5-2+3-2 draw draw")
    for step in 0, 1, 3, 4, 5:
        game.set_comment(step, f"Said at {step}.")
    game.add_variation(1, game.read_steps(1, "draw"), "Within.")
    game.add_variation(4, game.read_steps(4, "5-8"), "Beyond.")
    game.tags["Ending"] = "Tagged."
    return game


def test_a_part_holds_nothing_of_the_rest():
    game = story()
    before = game.to_text()
    text = game.to_embed(start=1, stop=4, moves=True)
    whole = json.dumps(data := data_of(text)) + picture_of(text)
    assert set(re.findall(r"Said at \d|Within|Beyond|Tagged|[Dd]eal 27", whole)) == {
        "Said at 1", "Said at 3", "Said at 4", "Within",
    }  # fmt: skip
    assert (data["traits"]["_record"], data["options"]["first"]) == ("", 1)
    assert game.to_text() == before


@pytest.mark.parametrize(("start", "stop"), [(2, 5), (0, 2), (3, 3), (5, None)])
def test_a_part_may_begin_or_end_anywhere(start, stop):
    tokens = data_of(story().to_embed(start=start, stop=stop))["traits"]["_game_data"]["tokens"]
    moves = [it for it in tokens if isinstance(it, int)]
    assert not moves or moves[0] % 2 == 0  # it continues no action
    assert len(moves) - 3 * (-1 in moves) == (stop or 5) - start


def test_hidden_moves_are_not_in_the_record_or_the_picture():
    game = story()
    page = ft.Board(game).to_html(moves=False)
    assert re.findall(r"Said at \d", re.sub("data-game='.*?'", "", page)) == ["Said at 0"] * 2
    assert data_of(page)["traits"]["_record"] == data_of(game.to_embed())["traits"]["_record"] == ""
    assert data_of(game.to_embed(moves=True))["traits"]["_record"] == game.to_text()


@pytest.mark.parametrize(
    ("options", "error"),
    [
        ({"start": 6}, "start and stop are steps from 0 to 5, in that order, not 6 and 5"),
        ({"stop": -1}, "not 0 and -1"),
        ({"start": "1"}, "not '1' and 5"),
        ({"start": 3, "stop": 2}, "not 3 and 2"),
        ({"start": 3, "stop": 2, "language": "nb"}, "ikke 3 og 2"),
        ({"moves": "no"}, "True or False"),
        ({"language": "xx"}, "language"),
    ],
)
def test_a_bad_choice_is_named(options, error):
    with pytest.raises(ValueError, match=error):
        story().to_embed(**options)


@settings(max_examples=15)
@given(st.text("<>&'\"$`{}%#\\\n ø😀\0a") | st.just("\ud800"))
def test_an_embed_is_one_line_that_markdown_and_templates_leave_alone(words):
    game = ft.Game(27)
    game.comment = words
    game.tags["Title"] = "{{ $a$ }} </div> ø"
    text = game.to_embed()
    assert re.fullmatch(r"[ -~]+", text)
    assert not re.search(r"[$`\\]|\{[{%#]", text)
    assert re.findall(r"</?\w+", text) == ["<div", "<div", "<img", "</div", "</div"]
    assert data_of(text)["traits"]["_game_data"]["tokens"] == [words] * bool(words)


def test_an_embed_is_small_and_a_cell_stores_it_once():
    text = story().to_embed()
    shown, _ = DisplayFormatter().format(text)
    assert len(text) < 120_000
    assert shown.pop("text/html") == text
    assert "Said at 0" in shown["text/plain"]
    assert sum(map(len, shown.values())) < 5000


def test_the_last_frame_of_a_loop_is_sent_before_its_cell_ends(monkeypatch):
    monkeypatch.setattr(bridge, "_PAUSE", 1000)  # so that no timer sends it
    board = ft.Board(27)
    for _ in range(9):
        board.play("draw")
    assert board._frame["step"] < 9
    bridge._finish_frames()
    assert board._frame["step"] == 9
    board.close()
