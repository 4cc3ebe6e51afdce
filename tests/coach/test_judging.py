"""ft.why, the tutor's judgement, and the marking of a try at an exercise."""

import pytest

import ft_widget as ft
from ft_widget import search
from ft_widget.coach import BLUNDER, Critique, Exam, judge, judge_turn
from ft_widget.coach.differences import Consequence, Event
from ft_widget.coach.hints import why_better
from ft_widget.exercises.puzzles import collection
from ft_widget.search import outlook
from ft_widget.texts import say
from tests.coach.cases import (
    FIRST,
    STEP_1,
    among_idle,
    analysed,
    cautious,
    contrast_of,
    forget,
    keep_the_space,
    line,
    reshuffled,
)
from tests.tables import BURIED_ACES


def assess(game, played, best):
    return search.complete(judge(game.view(), line(played), line(best)))


def assess_turn(nodes, least=search.COSTLY):
    return search.complete(judge_turn(nodes, least))


def test_a_costly_move_gets_its_loss_its_theme_and_the_better_plan():
    game = ft.Game(position=keep_the_space())
    found = ft.why(game, "w-9")
    assert (found.theme, found.best.line, game.moves) == ("space wasted", ("draw",), ())
    assert 0.05 < found.loss == pytest.approx(found.best.chance - found.chance)
    assert "If you move 8♥ to column 9 now, you are left with no space" in found.reason
    assert "Better to just draw." in found.reason
    assert (found.best.title, repr(found)) == ("Just draw", f"<Judgement: {found.reason}>")
    assert "Better to just draw." in found._repr_html_()
    again = ft.why(reshuffled(game.position), "w-9")
    assert (again.loss, again.reason) == (found.loss, found.reason)


def test_a_turn_in_progress_is_judged_by_the_best_that_can_follow():
    game = cautious(209, 23)
    begun = ft.why(game, ft.hint(game).move)
    assert (begun.loss, begun.theme) == (0, None)
    assert begun.reason.startswith("That is fine: from where you stood, it keeps to the best plan")
    assert (
        assess(game, "w-f 9-f draw", "w-f 3-f draw").contrast.blaming_worst_move().theme
        == "wrong twin"
    )


def test_a_draw_is_not_blamed_for_moves_that_can_wait():
    game = cautious(800249, 64)
    found = assess(game, "draw", "3-2 3-f 5-3 5-f 5-9 5-f 5-1 5-f draw")
    assert (found.contrast.figures.lead, found.reason[:22]) == (0, "That is fine: the rest")
    assert ft.why(game, ft.hint(game)).reason.startswith("That is the best plan")


def test_the_coach_admits_a_plan_that_does_better_than_its_own():
    contrast = contrast_of(position := keep_the_space(), "w-9 draw", "draw", wins=(100, 200))
    assert why_better(contrast).reason().endswith("that is the better choice.")
    assert Critique(contrast, analysed(position, "draw")).reason.endswith("than the coach's plan.")


def test_a_move_is_not_blamed_for_what_can_still_be_done():
    # "9-5" frees Q♣, and can follow "w-f" too.
    assert "Q♣" not in assess(cautious(800204, 38), "w-f", "w-1 9-5 draw").reason


def test_a_twin_at_fault_is_named_with_its_pile():
    contrast = contrast_of(table := among_idle("2H 8S / QH 8S / KH 9S"), "1-3 draw", "2-3 draw")
    reason = Critique(contrast, analysed(table, "2-3")).reason
    assert reason.startswith("If you move 8♠ from column 2")


def test_with_an_empty_stock_the_solver_judges():
    puzzle = collection()["puzzle-1"]
    wrong = ft.why(puzzle.position, puzzle.obvious, language="nb")
    assert (wrong.chance, wrong.loss) == (0, 1)
    assert "kan ikke kabalen gå opp" in wrong.reason
    assert ft.why(puzzle.position, puzzle.solution.split()[0]).chance == 1


@pytest.mark.parametrize(
    ("moves", "cause"),
    [("", "Give a move"), ("draw w-f", "only as far as its draw"), ("1-2", "can only go")],
)
def test_what_cannot_be_judged_is_refused_by_cause(moves, cause):
    with pytest.raises(ft.GameError, match=cause):
        ft.why(ft.Game(27), moves)


def test_a_draw_gets_no_theme_of_a_move_and_a_long_plan_no_credit_for_a_stray_card():
    best = "4-6 4-5 6-5 4-9 1-6 1-4 6-4 1-4 1-7 w-1 3-1 3-5 9-5 9-6 9-3 6-3 w-6 w-7 draw"
    found = assess(cautious(820216, 58), "draw", best)
    assert found.is_costly
    assert found.contrast.blaming_worst_move().theme == "left in the waste"
    assert "Better to empty column 4" in found.reason
    assert "7♠" not in found.reason


def test_a_theme_is_what_happens_on_the_table_and_not_what_follows_from_it():
    table = STEP_1.after(f"{FIRST} draw draw draw draw")
    later = Consequence(Event("space"), 8, 0.6, 0.3)
    contrast = contrast_of(table, "w-6 draw", "draw", consequence=later)
    assert contrast.theme == "left in the waste"


def test_a_finished_game_cannot_be_judged():
    ends = (ft.play_out(deal, "greedy") for deal in range(1, 50))
    stuck = next(game for game in ends if game.status == "stuck")
    with pytest.raises(ft.GameError, match="over"):
        ft.why(stuck, stuck.legal_moves()[0])


def test_the_tutor_judges_a_turn_from_where_it_left_the_best_plan():
    game = ft.Game(position=among_idle("KH AS / QH 8H / 2H 9H"))
    game.play("1-f")
    assert assess_turn(game.nodes) is None
    game.play("draw")
    assert assess_turn(game.nodes).played == ("draw",)


def test_the_tutor_warns_of_a_blunder_and_leaves_the_better_plan_to_be_found():
    (game := ft.Game(position=keep_the_space())).play("w-9")
    found = assess_turn(game.nodes, BLUNDER)
    assert found.is_blunder
    assert found.contrast.figures.lead == ft.why(keep_the_space(), "w-9").loss
    assert ("Another plan is better" in found.remark(), "draw" in found.remark()) == (True, False)
    assert "8♥ to column 9 (move 7) looks costly" in found.question(7)
    assert not search.complete(judge(found.view, found.best, least=BLUNDER)).is_costly


def test_an_exam_knows_its_answer_and_its_trap_before_it_has_weighed_them():
    exam = Exam(keep_the_space().view(), line("draw draw"), line("w-9 draw"))
    glances = [exam.quick_verdict(line(moves)) for moves in ("draw", "w-9 draw", "w-9")]
    assert [it.state for it in glances] == ["solved", "failed", "trying"]
    assert not any(it.final for it in glances)
    failed = exam.mark(line("w-9 draw"))
    assert (failed.state, failed.final, exam.quick_verdict(line("w-9 draw"))) == (
        "failed",
        True,
        failed,
    )
    assert "put 8♥ in a space" in exam.mark(line("draw")).text


def test_with_an_empty_stock_a_try_ends_at_a_move_that_cannot_be_taken_back():
    puzzle = collection()["puzzle-1"]
    solution = ft.solve(puzzle.position).moves
    exam = Exam(puzzle.position.view(), solution)
    assert exam.answer == solution[: len(exam.answer)] != solution
    assert exam.mark(exam.answer).state == "solved"
    assert exam.mark(line(puzzle.obvious)).state == "failed"
    own = Exam(exam.view, solution, line(puzzle.obvious), "played")
    for words in own.explain(), own.mark(own.answer).text:
        assert "In your game you moved Q♠ to column 3. That throws the win away" in words


def test_an_answer_is_explained_without_the_search(monkeypatch):
    def unavailable(*_):
        raise search.SearchUnavailable("No search.")

    view = keep_the_space().view()
    monkeypatch.setattr(search, "assess", unavailable)
    assert Exam(view, line("draw")).explain() == "Draw. That is the answer."
    assert Exam(view, line("draw"), line("w-9 draw")).explain() == "Draw. No search."


def test_an_exam_accepts_another_order_and_a_plan_that_is_as_good():
    exam = Exam(among_idle("KH AS / QH AH / 2H 8S / JH 9S").view(), line("1-f 2-f 3-4 draw"))
    assert exam.quick_verdict(line("2-f")).text.startswith(say("exam.on_course"))
    assert exam.mark(line("1-f 2-f draw")).state == "solved"


@pytest.mark.parametrize(
    ("number", "moves", "opening"),
    [(121, "w-f 8-f draw", "exam.other"), (133, "w-f 9-f 9-f 9-5 3-9 draw", "exam.close")],
)
def test_another_plan_that_is_accepted_is_told_the_trap_and_no_loss(number, moves, opening):
    puzzle = collection()[f"puzzle-{number}"]
    exam = Exam(puzzle.position.view(), line(puzzle.solution), line(puzzle.obvious))
    verdict = exam.mark(line(moves))
    assert (verdict.state, verdict.is_other_plan) == ("solved", True)
    assert verdict.text.startswith(f"{say(opening)} Another plan is tempting, but if you")


def test_a_verdict_and_its_words_play_no_game_outside_the_slices(monkeypatch):
    complete = search.complete
    forget()
    monkeypatch.delattr(search, "complete")
    found = complete(judge(keep_the_space().view(), line("w-9")))
    assert found.is_costly
    assert found.contrast.theme in ("space wasted", "space missed")
    assert "Better to" in found.reason


def test_no_move_is_blamed_or_failed_in_a_game_that_is_proved_lost(monkeypatch):
    view = BURIED_ACES.view()
    move = next(it for it in view.legal_moves() if it != "draw")
    monkeypatch.delattr(outlook, "roll_out")
    found = search.complete(search.assess(view).compare(line("draw"), (move, *line("draw"))))
    assert (found.is_exact, found.lead) == (True, 0)
    monkeypatch.undo()
    assert Exam(view, line("draw")).mark((move, *line("draw"))).state == "solved"
