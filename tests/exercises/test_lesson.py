"""A teacher's lesson: reading it, judging tries, hints and the solution."""

from pathlib import Path

import pytest

from ft_widget import Game, GameError, InvalidRecord
from ft_widget.exercises import Lesson
from ft_widget.texts import translate
from tests.exercises.proof import follow_hints, judge
from tests.tables import reference, set_up

SAMPLE = Path(__file__).with_name("sample.ft")


@pytest.fixture
def sample():
    return Lesson.load(SAMPLE)


def after(lesson, moves):
    game = lesson.new_game()
    game.play(moves)
    return game


def taught(goal, record="", position=None):
    """A lesson on a set position in which 6♠ covers two aces."""
    start = Game(position=position or set_up("AH AD 6S / 7S / 7S / 9C / TC")).to_text()
    return Lesson.load(Game.from_text(f'[Goal "{goal}"]\n{start}\n{record}'))


def test_the_sample_says_what_it_always_has(sample):
    assert sample.name == "sample"
    assert (sample.title, translate(sample.title, "nb")) == ("Two queens", "To damer")
    assert translate(sample.prompt, "nb") == "Hjerter konge har plass til én dame."
    assert (
        translate(sample.goal_text, "nb")
        == "Legg opp ruter 2 og tøm kolonne 5 på høyst 5 trekk og uten å snu."
    )
    assert sample.new_game().start == Game(4502).start.after("draw")


def test_a_lessons_file_is_found_without_its_suffix():
    assert Lesson.load(SAMPLE.with_suffix("")).title == "Two queens"


def test_a_new_game_gives_nothing_away(sample):
    game = sample.new_game("nb")
    assert (game.moves, game.variations, game.comment) == ((), [], "")
    assert game.tags == {"Title": "To damer", "Lesson": "sample", "LessonGoal": sample.goal_text}


@pytest.mark.parametrize(
    ("moves", "state", "en", "nb"),
    [
        ("", "trying", "Take your time.", "Ta deg god tid."),
        ("5-1", "trying", "That is the one.", "Det er den rette."),
        ("5-1 5-f", "trying", "The goal is still within reach.", "Målet er fortsatt innen"),
        ("5-1 5-f 5-f", "trying", "Only in English.", "Only in English."),
        ("5-1 5-f 5-f 5-f", "solved", "Solved! All clear.", "Løst! Alt er borte."),
        ("5-1 5-f 5-f 5-f draw draw", "solved", "Solved!", "Løst!"),
        ("3-1", "failed", "This one covered a king. Undo,", "Denne dekket en konge. Angre,"),
        ("draw", "failed", "This one is to be solved without drawing.", "Denne skal løses"),
    ],
)
def test_each_try_is_answered(sample, moves, state, en, nb):
    verdict = judge(sample, after(sample, moves))
    assert verdict.state == state
    assert verdict.text.startswith(en)
    assert translate(verdict.text, "nb").startswith(nb)


def test_the_verdict_is_for_the_cursor(sample):
    game = after(sample, "5-1 5-f 5-f 5-f")
    game.undo()
    assert judge(sample, game).state == "trying"


def test_any_line_that_reaches_the_goal_solves_it():
    lesson = taught("send AD home", "1-2 1-f")
    assert judge(lesson, after(lesson, "4-5 draw 1-9 1-f")).state == "solved"


def test_a_comment_is_found_by_another_order_of_moves_or_another_space():
    lesson = taught("send AD home", "4-5 1-6 {Parked.} 1-f")
    assert judge(lesson, after(lesson, "1-9 4-5")).text == "Parked."


def test_a_comment_is_found_inside_an_action():
    lesson = taught("send AH home", "1-2 {Free.} 1-f 1-f")
    assert judge(lesson, after(lesson, "1-2+1-f")).text == "Free."


def test_a_try_fails_as_soon_as_too_few_moves_are_left_and_is_not_praised():
    lesson = taught("send AD home within 2 moves", "1-2 {Good!} 1-f")
    assert judge(lesson, after(lesson, "1-6 6-2"))[:2] == (
        "failed",
        "The goal cannot be reached from here. Undo, and try another way.",
    )
    assert judge(lesson, after(lesson, "1-6 6-2 1-f")).text.startswith("That is more moves")


def test_hints_lead_on_or_back(sample):
    def hint(moves):
        hint = sample.hint(sample.try_in(after(sample, moves)))
        return hint and (hint.step, hint.move, hint.reason)

    assert hint("") == (0, "5-1", "Look under both.")
    assert hint("3-1 draw") == (0, "5-1", "The board has gone back to the start. Look under both.")
    assert hint("5-1")[:2] == (1, "5-f")
    assert "A♦" in hint("5-1")[2]
    assert hint("5-1 5-f draw draw")[:2] == (2, "5-f")
    assert hint("5-1 5-f draw draw")[2].startswith("The board has gone back 2 moves.")
    assert hint("5-1 5-f 5-f 5-f") is None


def test_a_whole_game_as_a_lesson_is_never_failed_without_proof():
    won = reference("games")[0]
    record = Game(won["number"])
    record.play(won["moves"])
    record.tags["Goal"] = "win"
    lesson = Lesson.load(record)
    game = after(lesson, "draw draw draw")
    assert game.deal == won["number"]
    assert judge(lesson, game)[:3] == ("trying", "Play on.", False)
    assert judge(lesson, after(lesson, won["moves"])).state == "solved"
    assert lesson.hint(lesson.try_in(game)).step == 1


def test_the_solution_has_its_comments_and_variations_in_one_language(sample):
    game = sample.solution("nb")
    assert (game.step, game.moves, game.variations) == (0, ("5-1", "5-f", "5-f", "5-f"), ["3-1"])
    assert game.redo()
    assert game.comment == "Det er den rette."
    game.comment = "Mine now."
    assert "That is the one." in sample.solution().to_text()


def test_the_solution_may_have_ended_up_as_a_variation():
    lesson = taught("send AD home without drawing", "draw {No.} ( 1-2 1-f )")
    assert lesson.solution().moves == ("1-2", "1-f")


def test_a_short_solution_is_found_if_the_record_has_none():
    lesson = taught("send AH home")
    assert (lesson.title, lesson.prompt) == ("Lesson", "")
    assert judge(lesson, after(lesson, lesson.solution().moves)).state == "solved"
    assert follow_hints(lesson, lesson.new_game()).position.foundations["H"] == (1, 0)


def test_a_lesson_keeps_its_own_copy_of_a_game():
    record = Game.load(SAMPLE)
    lesson = Lesson.load(record)
    record.prune()
    assert lesson.solution().variations == ["3-1"]


@pytest.mark.parametrize(
    ("tags", "cause"),
    [
        ("", "needs a Goal tag"),
        ('[Goal "be good"]', "is not a goal"),
        ('[Goal "win"] [Start "2"]', "Start tag is a step from 0 to 1, not '2'"),
        ('[Goal "win"] [Start "-1"]', "Start tag is a step"),
        ('[Goal "win without drawing"]', "No moves can reach"),
        ('[Goal "win"]', "play the solution before saving"),
    ],
)
def test_a_bad_lesson_is_refused_by_cause(tags, cause):
    with pytest.raises(GameError, match=cause):
        Lesson.load(Game.from_text(f'[Deal "1"] {tags} draw'))


@pytest.mark.parametrize(
    ("record", "cause"),
    [("", "no plan to find"), ('[Trap "1-2"] draw', "The Trap tag is moves from the lesson's")],
)
def test_a_bad_best_plan_is_refused_by_cause(record, cause):
    with pytest.raises(GameError, match=cause):
        Lesson.load(Game.from_text(f'[Deal "1"] [Goal "Find the best plan."] {record}'))


def test_what_cannot_be_loaded(tmp_path):
    with pytest.raises(GameError, match="neither a file nor one of our lessons: rules, empty-col"):
        Lesson.load("empty column")
    with pytest.raises(FileNotFoundError):
        Lesson.load(str(tmp_path / "missing.ft"))
    with pytest.raises(TypeError, match="a name, a path or a Game"):
        Lesson.load(3)
    (tmp_path / "bad.ft").write_text('[Deal "1"] [Goal "win"] 1-2')
    with pytest.raises(InvalidRecord):
        Lesson.load(tmp_path / "bad.ft")


def test_another_game_is_not_judged(sample):
    with pytest.raises(GameError, match="does not start where the lesson starts"):
        judge(sample, Game(1))
