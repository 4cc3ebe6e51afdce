"""All that is shown in Norwegian has only Norwegian words, and one way with cards and numbers."""

import html
import re
from pathlib import Path

import pytest
from IPython.core.formatters import DisplayFormatter

import ft_widget as ft
from ft_widget.board.panels import PANELS
from tests.board.page import Page
from tests.games import WON
from tests.texts.test_texts import FILES

PACKAGE = Path(ft.__file__).parent
# A card as a sign, a share without its no-break space, a decimal point, and a thousands comma.
ENGLISH_HABITS = re.compile(r"\w+[♣♠♥♦]|\S*[\d} ]%|\d\.\d+|[1-9]\d*,\d{3}\b")
TEXTS = [text for topic in FILES["nb"].values() for text in topic.values()]
# Placeholders, code, moves and whatever an error quotes are in no language. Nor are these names.
CODE = re.compile(r"\{\w+\}|\b\w+\(\S+|\[.*?\]|'.*?'|\".*?\"|\b\w+-[\dwf]+\b")
NAMES = re.compile(rf"\b({'|'.join(ft.lessons())}|forty-thieves|aces-home)\b")
LESSONS = [
    text
    for path in sorted(PACKAGE.glob("exercises/data/**/*.ft"))
    for text in re.findall(r'(?:\.nb "|\[nb\])([^"}]*)', path.read_text("utf-8"))
]


def words(text):
    return set(re.findall(r"[^\W\d_]{2,}", NAMES.sub(" ", CODE.sub(" ", text)).lower()))


NORWEGIAN = words("\n".join([*TEXTS, *LESSONS]))


def faults(texts):
    found = {it: [*(words(it) - NORWEGIAN), *ENGLISH_HABITS.findall(it)] for it in texts}
    return {text: fault for text, fault in found.items() if fault}


def prose_in(data):
    """The texts in what the page is sent. Keys and codes have no space and no capital first."""
    if isinstance(data, dict | list):
        parts = data.values() if isinstance(data, dict) else data
        return [text for part in parts for text in prose_in(part)]
    if isinstance(data, str) and data.startswith("<div"):  # the guide
        return [*text_of(re.sub(r"(?s)<(style|svg|pre).*?</\1>", "", data))]
    is_prose = isinstance(data, str) and re.search(r"^[A-ZÆØÅ][a-zæøå]| ", data)
    return [re.sub(r"\bdraw\b", "", data)] if is_prose else []


def shown_in_a_cell(value):
    """Its text and its HTML or SVG. The cards of a pictured table are left out."""
    data, _ = DisplayFormatter().format(value)
    if "image/svg+xml" in data:
        return [re.sub(r"\w+[♣♠♥♦]", "", text) for text in text_of(data["image/svg+xml"])]
    markup = re.sub(r"(?s)<(desc|style)>.*?</\1>", "", data.get("text/html", ""))
    return [data["text/plain"], *text_of(markup)]


def text_of(markup):
    return map(html.unescape, re.findall(r'(?:>|aria-label=")([^<>"]+)', markup))


def test_the_check_finds_each_kind_of_fault():
    wrong = ["Legg 5♣ på kløver 6", "vinner 40%", "vinner 40 %", "0.5 s", "1,000 kort", "The kort"]
    assert list(faults([*wrong, "Legg kløver 5 på 3-f: 0,5\xa0%"])) == wrong


def test_the_texts_and_the_lessons():
    prose = [it for it in TEXTS if "skriv" not in it.lower()]  # those show what may be typed
    assert faults([*prose, *LESSONS]) == {}
    assert not NORWEGIAN & {"the", "and", "is", "of", "you", "not", "card", "move", "won"}


def test_the_page_writes_no_share_by_itself():
    sources = PACKAGE.parent.glob("js/src/**/*.ts")
    lines = [line for path in sources for line in path.read_text("utf-8").splitlines()]
    assert [it for it in lines if re.search(r'\}%|"%"', it) and "style:" not in it] == []


@pytest.fixture(scope="module")
def game():
    """A few moves late in a game, where the search is quick."""
    whole = ft.Game(27)
    whole.play(WON[27])
    late = next(it for it in whole.positions() if len(it.stock) == 12)
    return ft.play_out(late, "greedy", max_moves=8)


def test_the_board(game, rough_reviews, monkeypatch):
    monkeypatch.setattr("ft_widget.search.MOST_SHUFFLES", 20)
    page = Page(board := ft.Board(27, language="nb", rules="12x4 runs aces-home"))
    for text in "0", "Streets 27", "7x4", "ms40000":
        page.do("deal", text=text)
    for text in "", '[Deal "27"] drwa', '[Deal "27"] 1-f', '[Deal "27"] [Game "Streets"]':
        page.do("load", text=text)
    page.do("load", text=game.to_text())
    for command in "nudge", "hint", "ask", "review":
        page.do(command)
        page.wait()
    for board.panel in PANELS:
        page.wait()
    page.do("keep review")
    page.do("hindsight")
    sent = [{**update, "_record": ""} for update in page.updates]
    texts = set(prose_in(sent))
    for sample in "mål: ", "legg ", "sjansen var ", "linje 1":
        assert any(sample in text.lower() for text in texts), sample
    assert any(it.get("_panel_data", {}).get("analysis", {}).get("plans") for it in sent)
    assert faults(texts) == {}


@pytest.mark.parametrize(
    "call",
    [
        lambda game, **nb: ft.plans(game.start, **nb),
        lambda game, **nb: ft.review(game, **nb),
        lambda game, **nb: ft.progress([game], **nb),
        lambda game, **nb: ft.solve(game, nodes=50, **nb),
        lambda game, **nb: ft.lessons(**nb),
    ],
    ids=["plans", "review", "progress", "solve", "lessons"],
)
def test_what_a_cell_shows(call, game, rough_reviews):
    assert faults(shown_in_a_cell(call(game, language="nb"))) == {}


@pytest.mark.parametrize(
    "call",
    [
        lambda board: board.play("1-f"),
        lambda board: board.hint(lambda view: "1-f"),
        lambda board: setattr(board, "step", 99),
        lambda board: ft.Board(deal=0, language="nb"),
        lambda board: board.game.play("1-f", language="nb"),
        lambda board: ft.hint(board.game, lambda view: 7, language="nb"),
        lambda board: ft.play_out(27, lambda view: [], language="nb"),
        lambda board: ft.play_out(27, lambda view: view.after("1-f"), language="nb"),
    ],
)
def test_a_students_errors(call):
    with pytest.raises(ft.GameError) as caught:
        call(ft.Board(27, language="nb"))
    assert faults([str(caught.value)]) == {}
