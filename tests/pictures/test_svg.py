"""Positions and games draw themselves, for notebooks that are read without a kernel."""

import re
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ft_widget as ft
from ft_widget.engine import DECK
from ft_widget.pictures import as_text
from ft_widget.pictures import card_art as art
from ft_widget.pictures.text import UNPRINTABLE

SVG = "{http://www.w3.org/2000/svg}"
START = ft.Position.from_deal(27)
EMPTY_COLUMNS = [[]] * 10
POSITIONS = {
    "start": START,
    "all drawn": START.after(["draw"] * 64),
    "all in the waste": ft.Position(EMPTY_COLUMNS, waste=DECK * 2),
    "longest column": ft.Position([DECK[:16], *[[]] * 9], stock=DECK[16:] + DECK),
    "won": ft.Position(EMPTY_COLUMNS, foundations=dict.fromkeys("CSHD", (13, 13))),
}
every_position = pytest.mark.parametrize("position", POSITIONS.values(), ids=POSITIONS)


def card_places(image):
    """The top left corner of each card in an image, the stock's back among them."""
    return [
        tuple(map(int, group.get("transform").removeprefix("translate(").rstrip(")").split()))
        for group in image.findall(f"{SVG}g[{SVG}use]")
    ]


def test_text_shows_every_pile():
    position = ft.Position(
        [["TS", "9S"], [], ["KD"], *[[]] * 7],
        waste=["JS", "QS"],
        stock=["KS"],
        foundations={"C": (13, 13), "S": (13, 8), "H": (13, 13), "D": (13, 12)},
    )
    assert str(position).splitlines() == [
        "Stock          1",
        "Foundations   K♣   K♣   K♠   8♠   K♥   K♥   K♦   Q♦",
        "Waste         J♠   Q♠ (top)",
        "",
        "Columns        1    2    3    4    5    6    7    8    9   10",
        "             10♠    -   K♦    -    -    -    -    -    -    -",
        "              9♠",
    ]


def test_norwegian():
    assert as_text(START, language="nb").startswith("Håndstokk     64\nGrunnbunker")
    assert ElementTree.fromstring(START.to_svg(language="nb")).get("aria-label") == "Førti røvere"


@every_position
def test_every_visible_card_has_a_place_of_its_own_on_the_table(position):
    image = ElementTree.fromstring(position.to_svg())
    *_, width, height = map(int, image.get("viewBox").split())
    places = card_places(image)
    tops = [rank for pair in position.foundations.values() for rank in pair if rank]
    shown = sum(map(len, (*position.tableau, position.waste, tops))) + bool(position.stock)
    assert len(set(places)) == len(places) == shown
    assert all(
        0 < x < width - art.CARD_WIDTH and 0 < y < height - art.CARD_HEIGHT for x, y in places
    )


@every_position
def test_images_stand_alone_share_no_id_and_stay_small(position):
    marks = [f"{tail}-{head}" for tail in range(1, 11) for head in range(1, 11) if tail != head]
    svg, other = position.to_svg(marks[:30], caption="x " * 600), position.to_svg(theme="dark")
    ids, others = (set(re.findall(r' id="(\w+)"', it)) for it in (svg, other))
    assert set(re.findall(r'href="(.*?)"', svg)) <= {f"#{name}" for name in ids}
    assert ids.isdisjoint(others)
    assert len(svg.encode("ascii")) < 60_000


def test_no_two_cards_look_alike_even_when_covered():
    deck = art.CardArt("a")
    for draw in (deck.face, deck.top_strip, deck.left_strip):
        assert len(set(map(draw, DECK))) == 52


def test_marks_and_a_hints_arrows_are_drawn():
    view = START.view()
    assert START.to_svg("3-7 5S") == view.to_svg(["3-7", "5♠"]) != view.to_svg()
    assert view.to_svg(None) == view.to_svg()
    assert view.to_svg(ft.Hint("5-2", "5-2 3-2")).count("<circle") == 2
    with pytest.raises(ft.GameError, match="K♥"):
        view.to_svg(ft.Hint("1-2"))


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"theme": "blue"}, "theme"), ({"caption": 7}, "caption"), ({"language": "xx"}, "xx")],
)
def test_bad_options_are_named(options, cause):
    with pytest.raises(ValueError, match=cause):
        START.to_svg(**options)


def test_a_picture_does_not_give_away_the_stock():
    view = START.view()
    assert view.sample() != START
    assert view.sample()._repr_mimebundle_() == view._repr_mimebundle_()
    assert START._repr_mimebundle_() == view._repr_mimebundle_()


def test_a_game_shows_its_title_and_comment_as_text():
    game = ft.Game(27)
    game.tags["Title"] = "</text><script>"
    game.comment = "A & B"
    bundle = game._repr_mimebundle_()
    shown = " ".join(
        label.text for label in ElementTree.fromstring(bundle["image/svg+xml"]).iter(f"{SVG}text")
    )
    for text in (shown, bundle["text/plain"]):
        assert "</text><script>" in text
        assert "A & B" in text


@settings(derandomize=True, max_examples=30, deadline=None)
@given(st.text(st.characters() | st.sampled_from("<>&\"'\x1b\x00\r\n\ud800\uffff")))
def test_any_caption_makes_sound_xml_and_harmless_text(caption):
    text = as_text(START, caption)
    assert not UNPRINTABLE.search(text.replace("\n", ""))
    image = ElementTree.fromstring(START.to_svg(caption=caption).encode())
    assert image.find(f"{SVG}desc").text == text
