"""The book in a cell, in a console and on the site."""

import os
import re
import subprocess
import sys
from html import escape
from html.parser import HTMLParser

import pytest

import ft_widget as ft
from ft_widget.book import examples
from ft_widget.coach import describe_change, wrong_tips
from ft_widget.engine import View
from ft_widget.exercises import Lesson, example, guide_lessons
from ft_widget.pictures import CardArt, Diagram, Still, folded_principle, for_a_cell
from ft_widget.strategies import COUNT, PRINCIPLES, AnalysedPlan, count
from ft_widget.texts import LANGUAGES, number, say, translate


class Elements(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.all = []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.all.append((tag, dict(attributes)))

    def values(self, name):
        return [attributes[name] for _, attributes in self.all if name in attributes]


def html_of(book):
    return book._repr_mimebundle_()["text/html"]


def contents(book):
    return re.search("<table>.*</table>", html_of(book))[0]


def squeezed(text):
    return re.sub(r"\s", "", text)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_book_has_every_word_as_html_and_as_text(language):
    book = ft.guide(language=language)
    html, text = html_of(book), squeezed(repr(book))
    assert Elements(html).values("data-principle") == [it.name for it in book.principles]
    assert [row["name"] for row in book.rows] == list(PRINCIPLES)
    words = [*translate(say("principles.opening"), language).split("\n\n"), *wrong_tips(language)]
    for it in book.principles:
        figures = (translate(number(each, 1), language) for each in (it.worth, it.low, it.high))
        words += [it.title, it.text, it.detail, it.exception, *figures]
        assert f'ft.lesson("{it.lesson}"' in text
    assert [it for it in words if escape(it) not in html or squeezed(it) not in text] == []


def test_the_book_has_at_most_900_words_beside_its_examples():
    html = re.sub(r"(?s)<(style|form|svg).*?</\1>", "", html_of(ft.guide()))
    assert len(re.sub("<.*?>", " ", html).split()) <= 900


def test_the_book_opens_with_advice_that_needs_no_figures():
    book = ft.guide()
    for advice in re.search("</h1><p.*?>(.*?)<", html_of(book))[1], repr(book).split("\n\n")[1]:
        assert advice.startswith("Empty a column")
        assert not re.search(r"(?i)\d|count", advice)


def test_one_page_is_shown_alone():
    page = ft.guide(PRINCIPLES[1])
    assert Elements(html_of(page)).values("data-principle") == [PRINCIPLES[1]]
    assert say("principles.title") not in repr(page)


@pytest.mark.parametrize("title", ["Let it wait", " let it  WAIT.", "La det vente", "Wait"])
def test_a_principle_may_be_given_by_its_title(title):
    assert ft.guide(title) == ft.guide("wait")
    assert ft.puzzle(principle=title, seed=1).lesson == ft.puzzle(principle="wait", seed=1).lesson
    assert ft.practice(principle=title)._series.principle == "wait"


@pytest.mark.parametrize("name", ["nb", "", 3, ["spaces"]])
def test_an_unknown_page_is_refused_with_the_names(name):
    with pytest.raises(ft.GameError, match=f"no principle .*{PRINCIPLES[-1]}"):
        ft.guide(name)


def test_the_book_is_light_and_needs_nothing_else():
    html = html_of(ft.guide())
    page = Elements(html)
    assert len(html.encode()) < 200_000
    assert "script" not in dict(page.all)
    assert len(ids := page.values("id")) == len(set(ids))
    assert {*page.values("xlink:href"), *page.values("href")} == {f"#{it}" for it in ids}


def test_two_different_books_on_a_page_share_no_id():
    books = ft.guide(), ft.guide(language="nb"), ft.guide(PRINCIPLES[0]), ft.guide(PRINCIPLES[1])
    pages = [*map(html_of, books), books[0].html(str, four_color=True)]
    ids = [it for html in pages for it in Elements(html).values("id")]
    assert len(ids) == len(set(ids))


@pytest.mark.parametrize("name", PRINCIPLES)
def test_an_example_plays_its_lessons_answer_and_never_draws(name):
    view, answer, trap, _ = example(name)
    assert view.tableau == Lesson.load(guide_lessons()[name][-1]).start.tableau
    *gestures, end, tempting = steps = examples.slides_of(name)
    assert len(gestures) == len(AnalysedPlan(view, answer).gestures)
    assert end.still.table == AnalysedPlan(view, answer).end
    assert f"→ {number(count(View(end.still.table)))}" in end.change
    assert f"→ {number(count(View(AnalysedPlan(view, trap).end)))}" in tempting.change
    for step in steps:
        assert not isinstance(step.still.table, ft.Position)
        assert step.still.table.stock_count == view.stock_count


@pytest.mark.parametrize("name", PRINCIPLES)
def test_an_example_ends_with_the_draw_and_explains_a_count_that_does_not_favour_it(name):
    view, *lines, why = example(name)
    answer, trap = (AnalysedPlan(view, it) for it in lines)
    lead = count(View(answer.end)) - count(View(trap.end))
    *_, end, tempting = examples.slides_of(name)
    assert end.caption == f"{why} Now draw."
    assert ("a tie, so do less" in tempting.caption) == (lead == 0)
    assert ("waiting loses nothing" in tempting.caption) == (lead < 0)
    assert lead > 0 or len(answer.line) < len(trap.line)
    diagram = Diagram([end.still], CardArt("a"), "en")
    lit, plain = diagram.svg(end.still), diagram.svg(Still(end.still.table))
    assert re.sub("<rect [^>]*>", "", lit) == plain != lit  # no arrow covers the waste


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_contents_have_each_pages_own_numbers_and_lead_to_it(language):
    book = ft.guide(language=language)
    rows = re.findall(r'"#(.*?)".*?>(.*?)</a></td><td>(.*?)</td><td>(.*?)<', contents(book))
    for it, (page, title, points, worth) in zip(book.principles, rows, strict=True):
        assert f'id="{page}" data-principle="{it.name}"' in html_of(book)
        assert (title, worth) == (it.title, translate(number(it.worth, 1), language))
        assert re.findall(r"[+−]\d+", points) == re.findall(r"[+−]\d+", it.text)


def test_a_change_names_the_terms_that_change():
    before = ft.Position.from_deal(27).view()
    after = before.after("draw AS w-f")
    changed = [name for name, points in COUNT.items() if points(before) != points(after)]
    text = describe_change(before, after).lower()
    assert changed == [name for name in COUNT if say(f"principles.{name}_label").lower() in text]
    assert "(" not in describe_change(before, before)


@pytest.mark.parametrize("draws", [0, 15, 16, 64])
def test_a_diagram_shows_every_card_of_the_waste_in_a_place_of_its_own(draws):
    still, art = Still(ft.Position.from_deal(27).after(["draw"] * draws)), CardArt("a")
    Diagram([still], art, "en").svg(still)
    places = re.findall(r'<use [^>]* x="(\d+)" y="(\d+)"', art.defs)
    assert len(set(places)) == 1 + 8 + draws + 40


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_result_in_a_cell_leads_to_its_page(language):
    (page,) = ft.guide(PRINCIPLES[0], language=language).principles
    shown = for_a_cell(ft.Game(27).view(), language=language, principle=page.name)
    assert escape(page.text) in shown["text/html"]
    assert eval(re.search(r"ft\.guide\(.*\)", shown["text/plain"])[0]).principles == (page,)
    assert folded_principle(None, language) == ""


def test_it_prints_where_there_are_no_suit_signs_and_loads_no_widget():
    script = "import sys, ft_widget as ft; print(ft.guide(), 'ipywidgets' in sys.modules)"
    environment = {"PYTHONIOENCODING": "cp1252"}
    said = subprocess.check_output([sys.executable, "-c", script], env=os.environ | environment)
    assert said.split()[-1] == b"False"
    assert b"\\u" not in said
