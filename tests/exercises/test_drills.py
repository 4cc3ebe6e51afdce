"""Mistakes as exercises."""

from types import SimpleNamespace

import pytest

import ft_widget as ft
from ft_widget.coach import Mistake
from ft_widget.exercises import Drills, SecondTry
from ft_widget.exercises.puzzles import collection
from ft_widget.records import MyGames
from tests.coach.cases import cautious, line
from tests.coach.reviews.test_one_game import game_of
from tests.exercises.proof import judge

SLIP = Mistake(step=0, played="3-1 draw", better="5-1 draw", loss=0.1, theme=None)
BLUNDER = Mistake(step=1, played="draw", better="5-f draw", loss=0.3, theme=None)


def test_the_costliest_mistake_comes_first():
    game = ft.Game(4502)
    game.play("5-1 draw")
    tables = [it.to_text() for it in game.positions()]
    mistakes = [it._replace(deal=4502, table=tables[it.step]) for it in (SLIP, BLUNDER)]
    series = Drills(MyGames(), [SimpleNamespace(mistakes=mistakes)])
    first = series.lesson
    assert (series.place, first.start) == ("1 of 2", game.start.after("5-1"))
    assert first.prompt.startswith("This is move 2 of your game on deal 4502.")
    assert first.solution().moves == ("5-f", "draw")
    series.complete(first.name)
    series.go_on()
    assert (series.lesson.start, series.has_next) == (game.start, False)


def test_with_nothing_to_drill_it_says_why():
    with pytest.raises(ft.GameError, match="no game with moves"):
        Drills(MyGames(), [])
    with pytest.raises(ft.GameError, match="no clear mistake"):
        Drills(MyGames(), [SimpleNamespace(mistakes=[])])


@pytest.mark.parametrize(("moves", "state"), [(SLIP.played, "failed"), (SLIP.better, "solved")])
def test_a_second_try_asks_for_the_better_plan(moves, state):
    lesson = SecondTry(ft.Position.from_deal(4502), SLIP).lesson
    game = lesson.new_game()
    assert judge(lesson, game).text.startswith("There was something better at move 1.")
    game.play(moves)
    assert judge(lesson, game).state == state


def last_note(position, moves):
    (game := ft.Game(position=position)).play(moves)
    return ft.review(game, progress=False).notes[-1]


@pytest.fixture(scope="module")
def wasted_space():
    return last_note(cautious(219, 17).position, "w-9")


def thrown_endgame():
    return last_note((puzzle := collection()["puzzle-1"]).position, puzzle.obvious)


def last_card():
    """The ace must go home before the last card of the stock covers it."""
    return last_note(game_of("draw", "KS QS QS AS", "AS KS").position, "draw")


def check_as_a_course(note, folder):
    """One student plays the answer, and one repeats the mistake. Gives the lesson's prompt."""
    (course := folder / "course").mkdir()
    (record := note.to_exercise()).save(course / "mistake.ft")
    assert (record.position, record.tags["Trap"]) == (note.position, " ".join(note.moves))
    for student, moves in ("right", record.moves), ("wrong", note.moves):
        board = ft.course(course, autosave=folder / "class" / student)
        board.play(moves)
        assert board.solved == (student == "right")
    rows = ft.grade(folder / "class", course, progress=False).rows
    assert [(it["solved"], it["tries"]) for it in rows] == [(True, 1), (False, 1)]
    assert record.tags["Prompt.nb"] != record.tags["Prompt"]
    return record.tags["Prompt"]


def test_a_note_makes_a_lesson_that_is_graded(wasted_space, tmp_path):
    assert "and then draw" in check_as_a_course(wasted_space, tmp_path)


def test_with_an_empty_stock_the_lesson_asks_for_no_draw(tmp_path):
    assert "The stock is empty" in check_as_a_course(thrown_endgame(), tmp_path)


def test_with_one_card_in_the_stock_it_asks_for_a_draw(tmp_path):
    assert "and then draw" in check_as_a_course(last_card(), tmp_path)


def test_the_lesson_keeps_the_games_rules(tmp_path):
    game = ft.play_out(7, "random", rules="lucas", max_moves=178)
    check_as_a_course(last_note(game.positions()[-2], game.moves[-1]), tmp_path)
    assert ft.lesson(tmp_path / "course" / "mistake.ft").rules == game.rules


def test_a_mistake_that_could_pass_makes_no_lesson(wasted_space):
    with pytest.raises(ft.GameError, match=r"Move 1 makes no fair lesson\. It is not clearly"):
        wasted_space._replace(moves=line("draw")).to_exercise()


def test_a_strategys_mistake_makes_a_lesson():
    result = ft.compare(["cautious"], [219], max_moves=19, progress=False)
    mistake = result.mistakes("cautious", progress=False)[0]
    lesson = mistake.to_exercise()
    assert (lesson.start, lesson.tags["Title"]) == (mistake.game.position, "A choice at move 18")
