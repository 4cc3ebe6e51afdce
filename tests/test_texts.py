"""Every text exists in both languages, and the Norwegian keeps to the glossary."""

import json
import pickle
import re
from pathlib import Path
from string import Formatter

import pytest

from ft_widget import Card, GameError, texts
from ft_widget.texts import LANGUAGES, Phrase, check_language, join, say, translate

FOLDER = Path(texts.__file__).parent
TOPICS = {path.stem: json.loads(path.read_text("utf-8")) for path in sorted(FOLDER.glob("*.json"))}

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
    return re.sub(r"\{\w*\}|`.*?`|\bft\.\w+", "", template).lower()


def off_glossary(en, nb):
    en, nb = words(en), words(nb)
    missing = [term for word, term in GLOSSARY.items() if re.search(rf"\b{word}", en)]
    return [term for term in missing if term not in nb] + re.findall(SHUNNED, nb)


@pytest.mark.parametrize("topic", TOPICS)
def test_both_languages_have_the_same_placeholders(topic):
    for key, text in TOPICS[topic].items():
        assert sorted(text) == sorted(LANGUAGES), key
        assert all(text.values()), key
        assert placeholders(text["en"]) == placeholders(text["nb"]), key


@pytest.mark.parametrize("topic", TOPICS)
def test_the_glossary_holds(topic):
    faults = {key: off_glossary(**text) for key, text in TOPICS[topic].items()}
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
    assert phrase.nb == "Spar dame ligger allerede i kolonne 3"


def test_join():
    phrase = join([Card("AS"), "{mine}"], say("rules.or"))
    assert (phrase, phrase.nb) == ("A♠ or {mine}", "spar ess eller {mine}")


def test_an_error_keeps_its_norwegian_through_a_pickle():
    error = pickle.loads(pickle.dumps(GameError(Phrase("No", "Nei"))))
    assert [translate(error, language) for language in LANGUAGES] == ["No", "Nei"]


def test_an_unknown_language_is_refused():
    with pytest.raises(ValueError, match='"en" or "nb", not \'no\''):
        check_language("no")
