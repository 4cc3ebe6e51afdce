"""ft.hint, and the reasons that real searches give."""

import pickle
import re

import pytest
from hypothesis import given, settings

import ft_widget as ft
from ft_widget import search
from ft_widget.coach.contrasts import Contrast
from ft_widget.coach.hints import why_better
from ft_widget.exercises.puzzles import collection
from ft_widget.texts import say, translate
from tests.coach.cases import among_idle, analysed, cautious, explained, keep_the_space, reshuffled
from tests.tables import positions, set_up

SIMPLE = ["random", "greedy", "cautious", "principled"]
TABLE = set_up("KH 5S / 9D 6S / KD AH")


def test_bad_arguments_are_refused_by_cause():
    with pytest.raises(ft.GameError, match="'gready' is no strategy; give one of random, greedy"):
        ft.hint(TABLE, "gready")
    with pytest.raises(TypeError, match="a Game, a Position or a View"):
        ft.hint(27, "greedy")
    with pytest.raises(ValueError, match="language"):
        ft.hint(TABLE, "greedy", language="no")


def test_a_strategy_gets_only_a_view_with_the_games_history():
    game, views = ft.Game(position=TABLE), []
    game.play("1-2")
    assert ft.hint(game, views.append) is None
    assert [type(view) for view in views] == [ft.View]
    assert views[0].fresh_moves() == game.view().fresh_moves()


def test_the_seed_decides_a_random_hint():
    def moves(seeds, table=TABLE):
        return [ft.hint(table, "random", seed=seed).move for seed in seeds]

    assert moves(range(9)) == moves(range(9))
    assert len(set(moves(range(9)))) > 1
    assert moves([None] * 3, TABLE.view(seed=5)) == moves([5] * 3)


def test_a_reason_comes_in_the_language_asked_for():
    english, norwegian = (ft.hint(TABLE, "greedy", language=each).reason for each in ("en", "nb"))
    assert english == "Move A♥ home. By the book, every card that can go home does."
    assert norwegian.startswith("Legg hjerter ess på grunnbunken.")
    assert translate(english, "nb") == norwegian


@pytest.mark.parametrize("name", SIMPLE)
@settings(max_examples=40, deadline=None, derandomize=True)
@given(position=positions)
def test_there_is_a_hint_until_the_game_is_over_and_it_ignores_the_stock(name, position):
    hint = ft.hint(position, name)
    assert (hint is not None) == (position.status == "playing")
    assert ft.hint(position.view().sample(), name) == hint
    assert hint is None or hint.move in position.legal_moves()


def test_a_reason_names_the_rival_the_loss_and_the_odds_whatever_the_stock():
    reason = ft.hint(keep_the_space()).reason
    assert re.search(
        r". Draw. If you first put 8♥ in a space, you are left with no space, .*"
        r" Drawing is .*better.* about \d+ .* in 100.*$",
        reason,
    )
    assert "Hvis du først legger hjerter 8 i en tom kolonne" in translate(reason, "nb")
    assert ft.hint(reshuffled(keep_the_space())).reason == reason


def test_principled_gives_its_principle_and_its_count_with_no_search(monkeypatch):
    monkeypatch.delattr(search, "assess")
    hint = ft.hint(among_idle("KH 9S", waste="8S"), "principled")
    assert hint.principle == "waste"
    assert re.search(r"The count goes from .* \(waste\s\+3.*So the guide plays this.$", hint.reason)
    assert ft.hint(among_idle("QH 8S / KH 9S"), "principled").principle == "wait"
    assert ft.hint(among_idle("KH"), "principled").reason.endswith("So the guide draws.")


def test_a_principle_outlasts_another_language_and_a_pickle_and_shows_in_a_cell():
    hint = ft.hint(keep_the_space(), language="nb")
    assert hint.principle == pickle.loads(pickle.dumps(hint)).principle == "spaces"
    assert 'ft.guide("spaces", language="nb")' in hint._repr_mimebundle_()["text/plain"]
    assert "<details" in ft.why(keep_the_space(), "w-9")._repr_html_()
    assert ft.Hint("draw", reason="Why not?").principle is None


def test_moves_that_a_draw_would_not_spoil_are_not_called_the_only_choice():
    reason = explained(cautious(800106, 12), "3-9 draw")
    assert reason.endswith("could also wait until after the draw. Either is fine.")


def test_a_loss_is_proved_for_every_order_of_the_last_cards():
    columns = [f"{high}S {low}S" for high, low in ("32", "54", "76", "98", "JT")] * 2
    home = dict.fromkeys("CDH", (13, 13))
    lost = ft.Position(columns, "AS AS KS", "KS QS QS", home)
    assert "proved lost, in whatever order" in ft.hint(lost).reason


def test_a_rival_is_not_blamed_for_what_it_could_still_do_at_once():
    columns = (
        "9C JC 3D / 6H AS 2S KH / AH 5H 7H QD / 9S 6C 9D 2H / AC 3S 7C TH / 3C AC 4C"
        " / JS 7S QH 7S / TC KC JH 5S / 8H 6C 8H 9H / KS QS JC 9H"
    )
    view = set_up(columns, "4H TS QC TH", S=(1, 0), D=(2, 1)).view()
    contrast = Contrast.up_to_worst_move(view, analysed(view, "draw"), analysed(view, "9-5 draw"))
    reason = why_better(contrast).reason()
    assert ("put 9♥" in reason, "free 6♣" in reason) == (True, False)


@pytest.mark.parametrize(
    ("deal", "step", "words"),
    [
        (800213, 12, "^Switch twins. Empty column 4 .* moves 5♦ to the other 6♦"),
        (209, 23, "^Let it wait. .* also send 4♦ from column 9 home, you commit"),
        (102, 44, "you must reach 2♣, which now lies under 21 cards in the waste"),
        (103, 138, "the game is proved lost"),
        (800101, 181, "This plan wins the game.$"),
    ],
)
def test_it_says_what_matters(deal, step, words):
    assert re.search(words, ft.hint(cautious(deal, step)).reason)


def test_a_reason_is_worked_out_only_when_it_is_read(monkeypatch):
    asked, quoted = [], search.Assessment.quoted
    monkeypatch.setattr(
        search.Assessment, "quoted", lambda *given: asked.append(1) or quoted(*given)
    )
    ft.play_out(27, lambda view: ft.hint(view, "planner"), max_moves=40)
    hint = ft.hint(keep_the_space())
    assert not asked
    assert hint.reason
    assert asked


def test_in_the_endgame_the_solver_says_which_moves_win():
    puzzle = collection()["puzzle-1"]
    assert "wins the game" in explained(puzzle.position, " ".join(ft.solve(puzzle.position).moves))
    assert explained(puzzle.position, puzzle.obvious).endswith(say("reasons.misses_win"))
