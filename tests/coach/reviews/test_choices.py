"""A review's turns, and what it ends with."""

import pytest

import ft_widget as ft
from ft_widget.coach import Choice, advice_on, principle
from ft_widget.coach.reviews import turns
from ft_widget.coach.reviews.choices import choice_table
from ft_widget.coach.reviews.conclusion import conclude
from ft_widget.search import Comparison
from ft_widget.strategies import PRINCIPLES
from ft_widget.texts import LANGUAGES, translate
from tests.coach.cases import STEP_1, keep_the_space, line, made_up, reshuffled
from tests.coach.reviews.test_one_game import buried_ace, game_of, needs_a_queen

ONE, TWO, THREE = PRINCIPLES[:3]


def reviewed(position, moves, **options):
    (game := ft.Game(position=position)).play(moves)
    return ft.review(game, progress=False, **options)


def test_a_mistake_is_a_turn_with_the_notes_figures_and_the_principle_of_why():
    review = reviewed(keep_the_space(), "w-9")
    (turn,), (note,) = review.turns, review.notes
    assert turn[:6] == (0, ("w-9",), ("draw",), note.loss, "mistake", note.principle)
    assert note.principle == ft.why(keep_the_space(), "w-9").principle is not None
    assert review.turns.rows[0]["played"] == "w-9"
    assert "You moved 8♥ to column 9." in review.turns._repr_mimebundle_()["text/html"]


def test_the_same_choice_is_listed_when_it_is_made_well():
    (turn,) = reviewed(keep_the_space(), "draw").turns
    assert turn[:6] == (0, ("draw",), ("draw",), 0, "good", None)


def test_a_turn_with_no_choice_or_no_hope_is_not_listed():
    assert ft.review(game_of("draw", "", "AS AS KS QS KS QS")).turns == []
    assert [it.step for it in ft.review(buried_ace()).turns] == [0]


def test_the_principle_ends_the_review_everywhere():
    review = reviewed(keep_the_space(), "w-9 draw")
    (takeaway,) = review.takeaways
    page = principle(takeaway.principle)
    advice = advice_on(page.name)
    assert (takeaway.steps, takeaway.title, takeaway.advice) == ((0,), page.title, advice)
    assert repr(review).endswith(f'ft.guide("{page.name}")')
    assert review.annotated().nodes[-1].comment.endswith(review.conclusion)
    norwegian = reviewed(keep_the_space(), "w-9 draw", language="nb")
    assert translate(advice, "nb") in norwegian.conclusion
    assert norwegian.takeaways[0].advice in norwegian.conclusion


def second_look_with(wins):
    def second_look(*_):
        yield 0
        return Comparison(made_up(200), made_up(wins))

    return second_look


@pytest.mark.parametrize(("wins", "verdict"), [(188, "doubtful"), (196, "good"), (210, "good")])
def test_a_small_loss_is_doubtful_only_if_the_second_look_bears_it_out(monkeypatch, wins, verdict):
    def small_leads(view, own, rivals, favourite):
        yield 0
        return dict.fromkeys(rivals, 0.0) | {favourite: 0.04}, made_up(200)

    monkeypatch.setattr(turns, "_leads_over", small_leads)
    monkeypatch.setattr(turns, "_second_look", second_look_with(wins))
    review = reviewed(keep_the_space(), "w-9 draw")
    (turn,) = review.turns
    assert (turn.verdict, review.notes) == (verdict, [])
    assert turn.loss == pytest.approx(0.03) if verdict == "doubtful" else turn.loss < 0.02
    assert ("seemed to cost about 3 wins" in turn.reason) == (verdict == "doubtful")
    assert (turn.reason in review.annotated().to_text().replace("\n", " ")) == (
        verdict == "doubtful"
    )


def test_the_plan_of_a_hint_is_never_doubtful(monkeypatch):
    def small_leads(view, own, rivals, favourite):
        yield 0
        return dict.fromkeys(rivals, 0.04), made_up(200)

    monkeypatch.setattr(turns, "_leads_over", small_leads)
    monkeypatch.setattr(turns, "_second_look", second_look_with(188))
    assert [it.verdict for it in reviewed(keep_the_space(), "draw").turns] == ["good"]


def test_a_turn_that_is_not_finished_is_judged_only_as_far_as_it_goes():
    first = ft.hint(STEP_1).move
    assert [(it.played, it.verdict) for it in reviewed(STEP_1, first).turns] == [((first,), "good")]


def test_the_stocks_order_changes_no_verdict_and_no_principle():
    moves, reviews = "w-9 draw", []
    for position in keep_the_space(), reshuffled(keep_the_space()):
        reviews.append(reviewed(position, moves))
    ours, theirs = reviews
    assert ours.turns.rows == theirs.turns.rows != []
    assert ours.takeaways == theirs.takeaways != []


def test_where_nothing_is_hidden_a_turn_keeps_the_win_or_throws_it_away(monkeypatch):
    puzzle = ft.puzzle(1).position
    (kept,) = reviewed(puzzle, ft.solve(puzzle).moves).turns
    assert (kept.step, kept.verdict) == (0, "good")

    lost = ft.play_out(puzzle, "greedy")
    review = ft.review(lost)
    assert [(it.step, it.verdict) for it in review.turns] == [(review.notes[0].step, "mistake")]
    assert "When nothing is hidden" in review.conclusion

    monkeypatch.setattr(Comparison, "is_costly", False)
    review = ft.review(lost)
    assert [it.verdict for it in review.turns] == ["doubtful"]
    assert review.conclusion.endswith(f"found no win after move {review.turns[0].step + 1}.")


def test_only_a_game_that_is_lost_with_good_play_is_lost_to_the_cards():
    assert "lost to the cards" in ft.review(needs_a_queen("KS QH KS QS QS")).conclusion
    assert ft.review(needs_a_queen("QH KS KS QS QS")).conclusion.startswith("You won")
    assert "to the cards" not in ft.review(buried_ace()).conclusion
    assert reviewed(keep_the_space(), "draw").conclusion.startswith("The game is not over")
    assert ft.review(game_of("", "AS AS", "KS QS KS QS")).conclusion == ""


def choice(step, loss, verdict, name=None):
    return Choice(step, line("w-9"), line("draw"), loss, verdict, name, "", keep_the_space(), name)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", PRINCIPLES)
def test_advice_has_no_arithmetic(name, language):
    assert not any(map(str.isdigit, translate(advice_on(name), language)))


def test_a_note_that_only_links_to_a_page_gets_its_advice():
    review = reviewed(STEP_1, "5-2 3-2")
    assert [(it.principle, it.topic) for it in review.notes] == [(None, "spaces")]
    assert [it.advice for it in review.takeaways] == [advice_on("spaces")]


def test_a_good_turn_shows_no_loss_and_no_other_plan():
    html = choice_table([choice(1, 0.02, "good", ONE)], "en")
    assert "good" in html
    assert not any(it in html for it in ("−2", "Best plan", principle(ONE).title))


def test_mistakes_and_doubtful_turns_add_up_by_principle():
    choices = [
        choice(1, 0.03, "doubtful", ONE),
        choice(2, 0.08, "mistake", TWO),
        choice(3, 0.06, "mistake", ONE),
        choice(4, 0.04, "doubtful", THREE),
        choice(5, 0.01, "good", TWO),
    ]
    first, second = conclude(choices, "lost", 0, 0.22, -0.1).takeaways
    assert [it[:2] for it in (first, second)] == [(ONE, (3, 1)), (TWO, (2,))]
    assert first.evidence == "It seemed to matter at moves 2 and 4, by up to 6 wins in 100 games."
    assert second.evidence == "It mattered at move 3, by about 8 wins in 100 games."


def test_a_fault_with_no_principle_names_the_better_plan():
    words = conclude([choice(4, 0.1, "mistake")], "lost", 0, 0.1, -0.3).words
    assert words.startswith("Bad cards cost more than your choices did.")
    assert "Look again at move 5. You moved 8♥ to column 9. Better to just draw." in words


@pytest.mark.parametrize(("status", "odds"), [("lost", 0), ("playing", 0.01), ("won", 1)])
def test_small_slips_that_add_up_are_not_blamed_on_the_cards(status, odds):
    slips = [choice(step, 0.015, "good", ONE) for step in range(4)]
    conclusion = conclude(slips, status, odds, 0.06, -0.4)
    assert "about 6 wins" in conclusion.opening
    assert "to the cards" not in conclusion.opening
    assert [it.principle for it in conclusion.takeaways] == [ONE]
