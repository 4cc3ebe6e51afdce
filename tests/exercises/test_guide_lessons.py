"""The guide's lessons: each position shows its principle, or is its one exception."""

import random
import re
import zlib

import pytest

import ft_widget as ft
from ft_widget.coach import deciding_principle, misleading_principle, pattern_of
from ft_widget.coach.contrasts import obvious_plans
from ft_widget.exercises import Lesson, example, guide_lessons
from ft_widget.exercises.built_in import GUIDE_DATA, built_in_record, guide_positions
from ft_widget.exercises.lesson_record import LessonRecord
from ft_widget.strategies import COUNT, AnalysedPlan, ask, resolve
from ft_widget.texts import translate
from tests.exercises.proof import follow_hints, judge

each_principle = pytest.mark.parametrize("principle", ft.guide().principles, ids=lambda it: it.name)
each_position = pytest.mark.parametrize("name", guide_positions())
SUITS = {"kløver": "♣", "spar": "♠", "hjerter": "♥", "ruter": "♦"}
RANKS = {"ess": "A", "knekt": "J", "dame": "Q", "konge": "K"}


def plans_of(name):
    read = LessonRecord(built_in_record(name))
    return [AnalysedPlan(read.start.view(), line) for line in (read.plan, read.trap)]


def is_exception(principle, answer, trap):
    """A term of the count misleads. A pattern is in the trap, and not in the answer."""
    if principle in COUNT:
        return misleading_principle(answer, trap) == principle
    if principle == "wait":
        return trap.only_draws and answer.gestures[0].source != "w"
    ours, theirs = ({pattern_of(it) for it in plan.gestures} for plan in (answer, trap))
    return principle in theirs - ours


def verdict_on(lesson, moves):
    (game := lesson.new_game()).play(moves)
    return judge(lesson, game, patient=True)


def test_every_file_is_a_position_and_each_has_a_start_of_its_own():
    assert sorted(path.stem for path in GUIDE_DATA.iterdir()) == sorted(guide_positions())
    assert len({Lesson.load(it).start for it in guide_positions()}) == len(guide_positions())
    assert ft.lessons()[8:] == tuple(it.lesson for it in ft.guide().principles)
    assert len(set(ft.lessons())) == len(ft.lessons())


def test_the_starts_are_those_that_students_work_is_stored_by():
    starts = "".join(name + Lesson.load(name).start.to_text() for name in sorted(guide_positions()))
    assert zlib.crc32(starts.encode()) == 4126645012


@each_principle
def test_the_principle_decides_in_all_positions_but_one_where_it_misleads(principle):
    plans = list(map(plans_of, guide_lessons()[principle.lesson]))
    holds = [deciding_principle(*it) == principle.name for it in plans]
    misleads = [is_exception(principle.name, *it) for it in plans]
    assert 3 <= len(plans) <= 5
    assert misleads == [not it for it in holds]
    assert (sum(misleads), holds[-1]) == (1, True)
    assert example(principle.name)[1:3] == tuple(it.line for it in plans[-1])


def test_the_exception_is_not_known_by_its_place_and_a_draw_seldom_solves():
    places = {
        [is_exception(it.name, *plans_of(name)) for name in guide_lessons()[it.lesson]].index(True)
        for it in ft.guide().principles
    }
    assert len(places) >= 3
    draws = [plans_of(name)[0].only_draws for name in guide_positions()]
    assert sum(draws) <= 0.3 * len(draws)


@each_position
def test_it_comes_from_a_real_deal_with_cards_still_to_draw(name):
    record = built_in_record(name)
    deal, stock = int(record.tags["Source"].removeprefix("Deal ")), record.start.stock
    assert len(stock) >= 6
    assert ft.Position.from_deal(deal).stock[-len(stock) :] == stock


@each_position
@pytest.mark.parametrize("tag", ["Prompt", "Conclusion"])
def test_both_languages_name_the_same_cards_and_columns(name, tag):
    text = LessonRecord(built_in_record(name)).tag(tag)
    english, norwegian = translate(text, "en"), translate(text, "nb")
    named = re.findall(rf"({'|'.join(SUITS)}) (\d+|{'|'.join(RANKS)})\b", norwegian.lower())
    cards = {RANKS.get(rank, rank) + SUITS[suit] for suit, rank in named}
    assert english != norwegian
    assert set(re.findall(r"\w+[♣♠♥♦]", english)) == cards
    columns = [set(re.findall(r"(?i)(?:column|kolonne) (\d+)", it)) for it in (english, norwegian)]
    assert columns[0] == columns[1]


@each_position
def test_the_answer_solves_it_and_hints_lead_there(name):
    lesson, conclusion = Lesson.load(name), built_in_record(name).tags["Conclusion"]
    verdict = verdict_on(lesson, plans_of(name)[0].line)
    assert verdict.state == "solved"
    assert verdict.text.startswith(f"Solved! {conclusion}")
    assert lesson.explain().endswith(conclusion)
    assert judge(lesson, follow_hints(lesson, lesson.new_game())).state == "solved"


@each_principle
def test_whoever_follows_the_guide_passes_where_its_principle_holds(principle):
    for name in guide_lessons()[principle.lesson]:
        answer, trap = plans_of(name)
        if not is_exception(principle.name, answer, trap):
            line = ask(resolve("principled"), answer.table).line
            assert verdict_on(Lesson.load(name), line).state == "solved"


@each_position
def test_the_trap_and_the_obvious_plans_fail_whatever_the_order_of_the_stock(name):
    answer, trap = plans_of(name)
    record, lesson = built_in_record(name), Lesson.load(name)
    stock = random.Random(0).sample(record.start.stock, len(record.start.stock))
    shuffled = ft.Game(position=ft.Position.from_table(answer.table, tuple(stock)))
    shuffled.tags.update(record.tags)
    shuffled.play(answer.line)
    others = (it for it in obvious_plans(answer.table) if it.outcome != answer.outcome)
    for plan in trap, *others:
        verdict = verdict_on(lesson, plan.line)
        assert verdict.state == "failed"
        assert verdict_on(Lesson(shuffled), plan.line) == verdict
