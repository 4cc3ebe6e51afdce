"""Every text exists in every language, and the Norwegian keeps to the glossary."""

import json
import pickle
import re
import shutil
import subprocess
import sys
from pathlib import Path
from string import Formatter

import pytest

from ft_widget import Card, GameError, texts
from ft_widget.texts import (
    LANGUAGES,
    check_language,
    in_every_language,
    join,
    number,
    say,
    translate,
)

FOLDER = Path(texts.__file__).parent
FILES = {
    code: json.loads((FOLDER / f"languages/{code}.json").read_text("utf-8")) for code in LANGUAGES
}
TOPICS = {
    topic: {key: {code: FILES[code][topic].get(key) for code in FILES} for key in english}
    for topic, english in FILES["en"].items()
    if topic != "language"  # which says how a language writes cards and numbers
}

# Where the English has the first word, the Norwegian has the second.
GLOSSARY = {
    "forty thieves": "førti røvere",
    "tableau": "tablå",
    r"columns?\b": "kolonne",
    "foundation": "grunnbunke",
    r"stock\b": "håndstokk",
    r"waste\b": "kastebunke",
    r"suits?\b": "sort",
    r"undo\b": "angre",
    r"redo\b": "gjenopprett",
    r"deals?\b": "utdeling",
}
# Other words for the same things.
SHUNNED = r"\b(talong|søyle|fundament|avkast|trekkbunke|kortstokken|solitaire|trekke? (et )?kort)"


def placeholders(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name is not None}


def words(template):
    """The prose of a text, without its placeholders and code."""
    return re.sub(r"\{\w*\}|`.*?`|\bft\.\w+(\(.*?\))?", "", template).lower()


def off_glossary(en, nb):
    en, nb = words(en), words(nb)
    missing = [term for word, term in GLOSSARY.items() if re.search(rf"\b{word}", en)]
    return [term for term in missing if term not in nb] + re.findall(SHUNNED, nb)


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_language_has_every_text_and_no_other(language):
    assert {topic: set(texts) for topic, texts in FILES[language].items()} == {
        topic: set(texts) for topic, texts in FILES["en"].items()
    }


@pytest.mark.parametrize("topic", TOPICS)
def test_all_languages_have_the_same_placeholders(topic):
    for key, text in TOPICS[topic].items():
        assert all(text.values()), key
        assert all(placeholders(each) == placeholders(text["en"]) for each in text.values()), key


@pytest.mark.parametrize("topic", TOPICS)
def test_the_glossary_holds(topic):
    faults = {key: off_glossary(text["en"], text["nb"]) for key, text in TOPICS[topic].items()}
    assert {key: fault for key, fault in faults.items() if fault} == {}


def test_every_text_that_the_code_names_exists():
    named = re.compile(rf'say\(\s*"({"|".join(TOPICS)})\.(\w+)"')
    sources = [path.read_text("utf-8") for path in FOLDER.parent.rglob("*.py")]
    keys = {key for source in sources for key in named.findall(source)}
    assert ("rules", "build") in keys
    assert [(topic, name) for topic, name in keys if name not in TOPICS[topic]] == []


def test_cards_and_phrases_among_the_values_are_translated():
    phrase = say("rules.same_column", card=Card("QS"), pile=say("rules.column", number=3))
    assert phrase == "Q♠ is already in column 3"
    assert translate(phrase, "nb") == "Spar dame ligger allerede i kolonne 3"


def test_join():
    phrase = join([Card("AS"), "{mine}"], say("rules.or"))
    assert (phrase, translate(phrase, "nb")) == ("A♠ or {mine}", "spar ess eller {mine}")


def test_an_error_keeps_its_norwegian_through_a_pickle():
    error = pickle.loads(
        pickle.dumps(GameError(in_every_language(lambda code: "No" if code == "en" else "Nei")))
    )
    assert [translate(error, language) for language in ("en", "nb")] == ["No", "Nei"]


def test_an_unknown_language_is_refused():
    with pytest.raises(ValueError, match='"en" or "nb", not \'no\''):
        check_language("no")


def test_numbers_are_written_as_each_language_writes_them():
    written = [translate(number(-12345.67, 1), language) for language in ("en", "nb")]
    assert written == ["−12,345.7", "−12\xa0345,7"]


SWEDISH = """
import ft_widget as ft
print(ft.hint(ft.Game(27), lambda view: "5-2", language="sv").reason)
lesson = '[Deal "4502"] [Goal "empty a column"] [Title.se "Damer"] 5-1 {Yes [sv] Jo [nb] Ja}'
board = ft.lesson(ft.Game.from_text(lesson + " 5-f 5-f 5-f"), language="sv")
board.play("5-1")
print(board._frame["lesson"]["title"], board._frame["lesson"]["text"])
print(ft.Board(27, rules="lucas", language="sv")._frame["rules"]["title"])
"""


def test_a_new_language_is_one_file_which_may_be_incomplete(tmp_path):
    shutil.copytree(FOLDER.parent, tmp_path / "ft_widget")
    swedish = json.loads(json.dumps(FILES["nb"]).replace("Legg ", "Flytta "))
    swedish["language"]["other_codes"] = "se"
    del swedish["tables"], swedish["board"]["lucas"]
    (tmp_path / "ft_widget/texts/languages/sv.json").write_text(json.dumps(swedish))
    said = subprocess.check_output([sys.executable, "-X", "utf8", "-c", SWEDISH], cwd=tmp_path)
    assert said.decode().splitlines() == ["Flytta ruter 5 på ruter 6.", "Damer Jo", "Lucas"]
