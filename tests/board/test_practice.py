"""Practice on a board, and what lessons, puzzles and drills remember."""

import shutil
from pathlib import Path

import pytest

import ft_widget as ft
from ft_widget.coach import Exam, Verdict, advice_on
from ft_widget.coach.reviews import cache
from ft_widget.exercises import Lesson, guide_lessons, puzzles
from ft_widget.exercises.practice import choosing
from ft_widget.exercises.practice.choosing import ROUND
from ft_widget.texts import Phrase
from tests.board.page import Page
from tests.coach.cases import keep_the_space

pytestmark = pytest.mark.usefixtures("calendar")
EXERCISES = Path(__file__).parents[1] / "exercises"
SIGNS = dict(zip("CSHD", "♣♠♥♦", strict=True))


def series(page):
    return page.board._state.games.series


def solve(page):
    page.board._state.games.shown.play(series(page).lesson.solution().moves)


def miss(page):
    page.board._state.games.shown.play(series(page).lesson._record.trap)


def said(page):
    return page.frame["lesson"]["text"]


def results(page):
    return [it.result for it in page.board._state.games.my_games.practice.read().tries]


def round_of(monkeypatch, name, folder=None):
    monkeypatch.setattr(choosing, "_new_puzzles", lambda *_: [(name, None)])
    return Page(ft.practice(folder))


def header(page):
    return page.frame["lesson"]["title"], page.frame["lesson"]["place"]


def listed(page):
    page.board.panel = "lessons"
    page.send("poll")
    return page.state["_panel_data"]["lessons"]


def skip_to(page, name):
    for _ in range(series(page).names.index(name)):
        page.do("next")


@pytest.fixture
def played(tmp_path, monkeypatch):
    """A folder with one game, which was left after a mistake."""
    monkeypatch.setattr(cache, "_in_memory", {})  # other tests review the same game
    board = ft.Board(position=keep_the_space(), autosave=tmp_path)
    board.play("w-9 draw")
    board.deal = 27
    board.close()
    return tmp_path


def test_a_round_ends_with_what_was_learnt_and_offers_another(tmp_path):
    page = Page(board := ft.practice(tmp_path))
    first = series(page).names
    assert {(it["title"], it["note"]) for it in listed(page)["rows"]} == {("A puzzle", "")}
    board.panel = None
    for number, act in enumerate([solve, miss, lambda _: page.do("hint"), *[bool] * 4], 1):
        assert header(page) == ("Practice", f"{number} of {ROUND}")
        assert page.frame["lesson"]["principle"] is None
        act(page)
        page.wait()
        assert bool(page.frame["lesson"]["principle"]) == (act in (solve, miss))
        page.do("next")
    for ended in page, Page(ft.practice(tmp_path)):
        assert (ended.frame["lesson"]["state"], ended.board.panel) == ("over", "lessons")
        assert ended.frame["lesson"]["prompt"] == (
            "1 of 7 solved at the first try. Come back tomorrow, when 2 exercises are due again."
        )
        notes = [it["note"].split(" · ")[0] for it in listed(ended)["rows"]]
        assert notes == ["Right", "Missed", "With help", *["Skipped"] * 4]
        assert any(it["note"] for it in listed(ended)["summary"])
    for each in page, ended:
        each.send(each.command("another"), each.command("another"))
        assert (header(each)[1], each.board.panel) == ("1 of 7", None)
    assert series(page).names == series(ended).names
    assert not set(series(page).names) & set(first)
    assert [it.name for it in tmp_path.iterdir()] == [".practice.json"]


def test_advice_is_only_on_a_principle_that_the_try_broke(tmp_path, monkeypatch):
    page = round_of(monkeypatch, "puzzle-175", tmp_path)
    assert series(page).lesson.principle == "wait"
    page.do("draw")
    page.wait()
    page.do("next")
    (row,) = listed(page)["summary"]
    assert (row["principle"], row["note"]) == ("waste", advice_on("waste"))
    assert listed(Page(ft.practice(tmp_path)))["summary"] == [row]


def test_another_good_plan_is_no_credit_to_the_principle(tmp_path, monkeypatch):
    monkeypatch.setattr(Exam, "mark", lambda *_: Verdict("solved", Phrase(""), is_other_plan=True))
    (page := round_of(monkeypatch, "puzzle-175", tmp_path)).do("draw")
    page.wait()
    page.do("next")
    for each in page, Page(ft.practice(tmp_path)):
        assert (listed(each)["summary"], results(each)) == ([], ["solved"])


def test_a_round_can_be_finished_after_its_file_is_deleted(tmp_path, monkeypatch):
    solve(Page(ft.puzzle(17, autosave=tmp_path)))
    page = round_of(monkeypatch, "puzzle-175", tmp_path)
    (tmp_path / ".practice.json").unlink()
    page.do("next")
    assert page.frame["lesson"]["state"] == "over"


def test_it_says_if_its_folder_has_no_games(played):
    page = Page(ft.practice(played / "mistyped"))
    assert page.frame["lesson"]["prompt"].startswith("The folder “mistyped” has no games")
    assert listed(page)["warning"].startswith("The folder “mistyped” has no games")
    (beside := Page(ft.Board(autosave=played / "new"))).do("practice", text="")
    assert "no games" not in beside.frame["lesson"]["prompt"]
    assert "no games" not in Page(ft.practice(played)).frame["lesson"]["prompt"]


@pytest.mark.parametrize("command", ["solution", "hint"])
def test_the_solution_is_there_after_a_solve_and_is_no_help(monkeypatch, command):
    solve(page := round_of(monkeypatch, "puzzle-175"))
    assert page.frame["lesson"]["hasSolution"]
    page.do(command)
    page.wait()
    assert "Another plan is tempting, but if you" in page.frame["plan"]["reason"]
    assert page.frame["side"]["isBesideExercise"]
    assert results(page) == ["solved"]


def test_a_stray_click_after_the_round_is_no_try(monkeypatch):
    (page := round_of(monkeypatch, "puzzle-175")).do("next")
    for command in "hint", "draw":
        page.do(command)
        assert "choose it from the list" in page.message
    assert (page.frame["lesson"]["state"], results(page)) == ("over", ["skipped"])


def test_a_turn_that_is_undone_before_its_verdict_is_a_try(monkeypatch):
    page = round_of(monkeypatch, "puzzle-175")
    page.do("draw")
    assert page.frame["lesson"]["state"] == "trying"
    page.do("undo")
    solve(page)
    assert results(page) == ["failed", "solved"]


def test_the_first_try_counts_whichever_board_it_was_on(tmp_path):
    one, other = (Page(ft.practice(tmp_path)) for _ in range(2))
    solve(one)
    miss(other)
    assert listed(other)["rows"][0]["note"].startswith("Right")


@pytest.mark.parametrize("opener", [ft.practice, ft.puzzle])
def test_a_misspelt_keyword_gets_the_functions_own(opener):
    with pytest.raises(TypeError, match=rf"{opener.__name__}\(\) has no .* takes .*principle, "):
        opener(principal="spaces")


def test_it_goes_on_where_it_was_and_a_miss_comes_back_in_disguise(tmp_path, calendar):
    page = Page(board := ft.practice(tmp_path))
    solve(page)
    page.do("next")
    name, starts = board.lesson, [board.position]
    assert starts[0] == Lesson.load(name).start
    for _ in range(3):
        miss(page)
        shutil.copytree(tmp_path, copy := tmp_path.with_name(f"{tmp_path.name}-{len(starts)}"))
        again = ft.practice(copy)
        assert (again.lesson, again.position) == (name, starts[-1])
        calendar.go(1)
        skip_to(page := Page(board := ft.practice(tmp_path)), name)
        assert "columns are changed" in page.frame["lesson"]["prompt"]
        starts.append(board.position)
    assert len({it.waste for it in starts}) == len(starts)
    assert ft.lesson(name, autosave=tmp_path).position == starts[0]


def test_an_exercise_can_be_tried_again_from_the_summary():
    page = Page(board := ft.practice())
    for _ in range(ROUND + 1):
        page.do("next")
    assert "not saved" in page.frame["lesson"]["prompt"]
    assert 'ft.practice("my-games")' in listed(page)["warning"]
    for name in series(page).names:
        page.do("lesson", text=name)
        solve(page)
        assert page.frame["lesson"]["state"] == "solved"
        page.do("next")
        assert page.frame["lesson"]["state"] == "over"
    assert (board.solved, len(board.completed)) == (True, ROUND)


@pytest.mark.parametrize("is_saved", [True, False])
def test_practice_beside_a_game_leaves_that_as_it_was(tmp_path, is_saved):
    page = Page(board := ft.Board(deal=27, autosave=tmp_path if is_saved else None, panel="review"))
    board.play("draw 5-2")
    before = board.game.to_text()
    page.do("practice", text="")
    assert (header(page), board.panel) == (("Practice", "1 of 7"), None)
    solve(page)
    page.do("practice", text="")
    assert page.frame["lesson"]["state"] == "solved"
    listed(page)
    page.do("back")
    assert (page.frame["lesson"], board.panel, board.game.to_text()) == (None, None, before)
    page.do("practice", text="spaces")
    assert header(page) == ("Practice: Make a space, and keep it", "1 of 7")
    page.do("practice", text="")
    assert header(page) == ("Practice", "2 of 7")
    assert len(list(tmp_path.glob("*.ft"))) == is_saved


def test_a_board_left_open_overnight_gets_the_new_days_round(tmp_path, calendar):
    page = Page(board := ft.practice(tmp_path))
    miss(page)
    name = board.lesson
    page.do("next")
    page.do("practice", text="")
    assert (header(page)[1], page.frame["side"]) == ("2 of 7", None)
    calendar.go(1)
    page.do("practice", text="")
    assert (header(page)[1], page.frame["side"]) == ("1 of 7", None)
    assert name in series(page).names


def test_games_are_reviewed_meanwhile_and_a_mistake_outlasts_its_game(played, calendar):
    page = Page(ft.practice(played))
    assert set(series(page).names) < set(puzzles.dealt())
    page.wait()
    for _ in range(ROUND):
        page.do("next")
    assert "The next round has mistakes from them." in page.frame["lesson"]["text"]
    calendar.go(1)
    page = Page(board := ft.practice(played))
    (name,) = set(series(page).names) - set(puzzles.dealt())
    skip_to(page, name)
    assert page.frame["lesson"]["prompt"].startswith("This is move 1 of one of your games.")
    assert board.position.waste != keep_the_space().waste
    miss(page)
    page.wait()
    assert page.frame["lesson"]["state"] == "failed"
    for file in [*played.glob("*.ft"), *played.glob(".reviews*")]:
        file.unlink()
    calendar.go(1)
    skip_to(page := Page(board := ft.practice(played)), name)
    solve(page)
    page.wait()
    assert name in board.completed
    assert f"In your game you moved 8{SIGNS[series(page).lesson.start.waste[-1].suit]}" in said(
        page
    )


def test_a_review_on_the_board_counts_in_a_new_kernel(tmp_path, monkeypatch):
    page = Page(board := ft.Board(position=keep_the_space(), autosave=tmp_path))
    board.play("w-9 draw")
    board.panel = "review"
    page.wait()
    monkeypatch.setattr(cache, "_in_memory", {})
    assert any(it.startswith("mistake-") for it in series(Page(ft.practice(tmp_path))).names)


def test_leaving_practice_stops_the_reviews(played):
    page = Page(board := ft.Board(autosave=played))
    page.do("practice", text="")
    assert page.frame["more"]
    page.do("back")
    assert not any(job.active for job in board._state.jobs)


def test_drills_go_on_with_what_is_unsolved(played):
    files = set(played.glob("*.ft"))
    page = Page(ft.drills(played))
    assert not page.board.solved
    solve(page)
    assert ft.drills(played).completed == ("drill-1",)
    assert not ft.drills(played, autosave=played / "other").solved
    assert set(played.glob("*.ft")) == files


def test_a_solved_puzzle_says_so_and_is_not_dealt_again(tmp_path, monkeypatch):
    solve(Page(ft.puzzle(17, autosave=tmp_path)))
    page = Page(board := ft.puzzle(17, autosave=tmp_path))
    assert (board.solved, board.step, page.frame["lesson"]["state"]) == (True, 0, "trying")
    assert page.frame["lesson"]["text"].startswith("You have solved this one before.")
    assert not ft.puzzle(17).solved
    monkeypatch.setattr(puzzles, "matching", lambda *_: ["puzzle-17", "puzzle-18"])
    assert {ft.puzzle(autosave=tmp_path).lesson for _ in range(8)} == {"puzzle-18"}
    assert ft.puzzle(seed=1, autosave=tmp_path).lesson == ft.puzzle(seed=1).lesson == "puzzle-17"


def test_the_guides_lessons_go_on_where_they_were(tmp_path):
    (page := Page(ft.Board(autosave=tmp_path))).do("study", text="spaces")
    solve(page)
    (page := Page(ft.Board(autosave=tmp_path))).do("study", text="spaces")
    assert header(page) == ("Make a space, and keep it", f"2 of {len(guide_lessons()['spaces'])}")
    assert ft.lesson("spaces", autosave=tmp_path).lesson == "spaces-2"


def test_a_teachers_lesson_is_known_by_its_start_and_comes_back_as_written(tmp_path, calendar):
    shutil.copy(EXERCISES / "sample.ft", file := tmp_path / "week.ft")
    (board := ft.lesson(file, autosave=tmp_path / "games")).hint()
    file.unlink()
    calendar.go(1)
    page = Page(ft.practice(tmp_path / "games"))
    assert page.board.position == board.game.start
    solve(page)
    assert ft.lesson(EXERCISES / "sample.ft", autosave=tmp_path / "games").solved


def test_a_course_goes_by_its_records_and_opening_it_is_no_try(tmp_path, calendar):
    solve(Page(ft.practice(tmp_path)))
    (board := ft.course(autosave=tmp_path, lesson="empty-column")).play("draw")
    board.close()
    before = (tmp_path / ".practice.json").read_text()
    calendar.go(1)
    assert ft.course(autosave=tmp_path).moves == ("draw",)
    assert (tmp_path / ".practice.json").read_text() == before
    solve(Page(ft.lesson("twins", autosave=tmp_path / "elsewhere")))
    shutil.copy(tmp_path / "elsewhere" / ".practice.json", tmp_path)
    assert ft.course(autosave=tmp_path).completed == ()


@pytest.mark.parametrize("restarts", [False, True])
def test_a_courses_lesson_comes_back_only_once_it_is_solved_there(tmp_path, calendar, restarts):
    (board := ft.course(autosave=tmp_path, lesson="empty-column")).play("draw")
    calendar.go(1)
    assert "empty-column" not in series(Page(ft.practice(tmp_path))).names
    if restarts:
        board.close()
        board = ft.course(autosave=tmp_path)
    board.undo()
    solve(Page(board))
    calendar.go(1)
    assert "empty-column" in series(Page(ft.practice(tmp_path))).names


def test_the_stored_sample_goes_on_in_its_round(tmp_path, calendar):
    shutil.copy(EXERCISES / "practice" / "format-1.json", tmp_path / ".practice.json")
    calendar.go(1)
    page = Page(ft.practice(tmp_path))
    assert header(page)[1] == "3 of 7"
    titles = {it["title"] for it in listed(page)["rows"]}
    assert titles == {"A puzzle", "From a lesson", "From your own game"}
    assert ft.puzzle(17, autosave=tmp_path).solved


def test_a_damaged_file_is_named_on_the_board(tmp_path):
    (tmp_path / ".practice.json").write_text("{")
    (notice,) = ft.practice(tmp_path, language="nb")._frame["notices"]
    assert "lagt til side som practice-damaged-1.json" in notice


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda **it: ft.practice(principle="space", **it), "ikke noe prinsipp 'space'"),
        (lambda **it: ft.practice("spaces", **it), "Mappen kommer først"),
        (lambda **it: ft.lesson("space", **it), "verken en fil"),
        (lambda **it: ft.drills([], **it), "spill"),
    ],
)
def test_errors_follow_the_language(make, words):
    with pytest.raises(ft.GameError, match=words):
        make(language="nb")
