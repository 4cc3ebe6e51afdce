"""Play with real cards: cards in words, a list of moves that can be run again, and its advice."""

import pytest
from IPython.core.formatters import DisplayFormatter

import ft_widget as ft
from ft_widget import GameError, IllegalMove, InvalidNotation, View
from ft_widget.engine import DECK, read_marks
from ft_widget.texts import LANGUAGES, say, translate
from tests.tables import set_up

START = ft.Position.from_deal(27)
VIEW = View.from_text(START.view().to_text())


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_card_is_read_as_its_language_names_it(language):
    empty = set_up("").view()
    for card in DECK:
        rank = say(f"cards.{card[0]}") if card[0] in "AJQK" else card.rank
        name = translate(say("cards.name", rank=rank, suit=say(f"cards.{card.suit}")), language)
        assert ft.Card(name) is card
        assert empty.after(f"draw {name} {name}-3").pile("3") == (card,)
        assert read_marks(f"3 {name} {name}-4 5", empty) == f"3 {card} {card}-4 5"
        assert ft.Game.from_text(f'[Position "w: {name} / stock: rest"]').start.waste == (card,)


@pytest.mark.parametrize(
    "moves",
    [
        "draw 9 of hearts 5-2 3-2",
        "5-2 ruter 4-2 draw hjerter 9.",
        "5 of diamonds-6 of diamonds, 3-five of diamonds; draw Nine of Hearts",
        "1. ruter 5 - ruter 6 2. 3-2 3. draw hjerter ni",
        "5 ♦ → 2 3-♦ 5 draw 9 ♥",
    ],
)
def test_moves_and_draws_name_cards_in_words(moves):
    view = set_up("KS / 6D / 4D / KS / 5D").view()
    assert view.after(moves) == view.after("5-2 3-2 draw 9H")


def test_real_cards_are_followed_through_draws_and_get_the_advice_of_the_game():
    view, game = VIEW.after(f"draw {START.stock[0]} 5-2"), ft.Game(27)
    game.play("draw 5-2")
    assert view == game.view()
    assert ft.hint(view, seed=1) == ft.hint(game, seed=1)
    assert ft.plans(view, odds=False)[0].move in view.legal_moves()
    assert ft.odds(view, samples=2, seed=1) == ft.odds(game, samples=2, seed=1)


def test_a_draw_names_an_unseen_card():
    view = set_up("7S / / 7S").view()
    with pytest.raises(IllegalMove, match="7♠ cannot come up: both lie in column 1 and column 3"):
        view.after("draw 7S")
    with pytest.raises(GameError, match="Name the card that came up"):
        view.after("draw 1-3")
    assert view.after(["draw", "10♥", "w-2"]).pile("2") == ("TH",)


@pytest.mark.parametrize("moves", ["draw\n9H", "draw 9H # oops, not 5-2", "# Friday\ndraw # a\n9H"])
def test_the_list_of_moves_may_have_notes_and_break_its_lines_anywhere(moves):
    assert VIEW.after(moves) == VIEW.after("draw 9H")


def test_odds_speak_their_language():
    odds = ft.odds(VIEW, samples=2, language="nb")
    assert odds == ft.odds(VIEW, samples=2)
    assert shown(odds)["text/plain"].startswith(f"{odds}\nHåndstokk")
    assert "intervall" in str(odds)


def test_a_slip_in_the_list_of_moves_names_its_line_and_can_be_corrected():
    moves = "\n5-2 3-2 draw 8S\ndraw 9S w-1\n"
    with pytest.raises(IllegalMove, match="Line 3, move 2, 'w-1': 9♠ can only go on 10♠"):
        VIEW.after(moves)
    assert VIEW.after(moves.replace("9S", "QH")).waste == ("8S",)


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        (lambda **nb: VIEW.after("draw", **nb), "Oppgi kortet som kom opp"),
        (lambda **nb: VIEW.after("draw 9X", **nb), "'9X' er ikke et kort"),
        (lambda **nb: VIEW.after("\ndraw spar 10", **nb), "Linje 2, .*: Spar 10 kan ikke komme"),
        (lambda **nb: VIEW.after([5], **nb), "5 er ikke et trekk"),
        (lambda **nb: VIEW.to_svg("spar 11", **nb), "ikke en markering"),
        (lambda **nb: ft.why(VIEW, "spar 9-3", **nb), "Spar 9 ligger ikke øverst"),
        (lambda **nb: ft.Position.from_text("1: QS / f: rest", **nb), "mangler: spar konge"),
    ],
)
def test_errors_come_in_the_language_that_was_asked_for(slip, message):
    with pytest.raises(GameError, match=message):
        slip(language="nb")


def test_a_warning_and_a_bad_card_can_be_given_in_norwegian():
    with pytest.warns(UserWarning, match="Kolonne 2 er ikke nevnt"):
        View.from_text("1: KS", language="nb")
    with pytest.raises(InvalidNotation) as error:
        ft.Card("spar")
    assert "er ikke et kort" in translate(error.value, "nb")


def shown(value):
    return DisplayFormatter().format(value)[0]


@pytest.mark.parametrize(
    "advise",
    [
        lambda view: ft.hint(view, "greedy"),
        lambda view: ft.plans(view, odds=False),
        lambda view: ft.plans(view, odds=False)[0],
        lambda view: ft.odds(view, samples=2),
    ],
)
def test_advice_shows_the_table_that_it_is_for(advise):
    bundle = shown(advise(VIEW.after("draw 8S draw 8S")))
    picture = bundle.get("image/svg+xml") or bundle["text/html"]
    assert "8&#9824;   8&#9824; (top)" in picture  # in its description


def test_a_hint_shows_its_moves_as_they_are_typed_and_speaks_its_language():
    hint = ft.hint(VIEW, "cautious", language="nb")
    text = shown(hint)["text/plain"]
    assert f"\nTrekk: {' '.join(hint.line)}\nHåndstokk" in text
    assert text.startswith(hint.reason[:20])
    assert list(shown(ft.Hint("draw"))) == ["text/plain"]
