"""A page for each student. tests/browser/test_feedback.py opens one."""

import html
import json
import re
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import ft_widget as ft
from ft_widget.board import replay_script
from ft_widget.coach import advice_on
from ft_widget.student_pages import mistakes, writing
from ft_widget.student_pages.page import _without_folders
from tests.classroom.students import hand_in, resigns

DEAL = 956766499050875  # `greedy` wastes a space in moves 35 and 43


def words(path):
    """What the page says, apart from its boards."""
    page = re.sub(r"<(script|style)\b.*?</\1>", "", path.read_text("utf-8"), flags=re.S)
    return " ".join(html.unescape(re.sub("<.*?>", " ", page)).split())


def tournament_of(homes):
    """Hand-ins that get so many cards home on one deal, with no moves to review."""
    tournament = ft.compare(dict.fromkeys(homes, resigns), [1])
    for name, home in homes.items():
        result = tournament.results[name]
        result.is_hand_in = True
        result.games[1] = result.games[1]._replace(
            ending="won" if home == 104 else "lost", home=home
        )
    return tournament


def greedy(reason):
    def strategy(view):
        hint = ft.hint(view, "greedy")
        return ft.Hint(hint.move, hint.line, reason)

    return strategy


@pytest.fixture
def handins(tmp_path):
    folder = tmp_path / "secret class"
    for name in "Åse Nord", "Bjørn Vik":
        board = ft.course(autosave=folder / name, lesson="empty-column")
        board.play("7-1 7-4 7-3 7-3" if name == "Åse Nord" else "7-1")
        board.close()
    (folder / "Cato Lund").mkdir()
    hand_in(folder / "Cato Lund", {"my-work.zip": "not a zip"})
    return folder


def test_lessons_alone_tell_apart_solved_unread_and_missing(handins, tmp_path):
    names = ["Åse Nord", "Bjørn Vik", "Cato Lund", "Dina Moe"]
    paths = ft.feedback(tmp_path / "new" / "pages", ft.grade(handins, students=names))
    assert paths == {name: tmp_path / "new" / "pages" / f"{name}.html" for name in names}
    solved, tried, unread, missing = (words(paths[name]) for name in names)
    assert "You solved 1 of 8." in solved
    assert "✓ Solved 1 0" in solved
    assert "Not solved 1 0" in tried
    assert "my-work.zip cannot be read" in unread
    assert not re.search("solved|Not tried", unread)
    assert "No hand-in was found" in missing
    assert "tournament" not in solved


def test_a_try_that_may_go_on_in_an_unread_file_is_not_called_a_failure(handins, tmp_path):
    hand_in(handins / "Bjørn Vik", {"more.ft": "no record"})
    page = words(ft.feedback(tmp_path, ft.grade(handins))["Bjørn Vik"])
    assert "You solved at least 0 of 8." in page
    assert "Not solved in what could be read" in page
    assert "Not tried" not in page


def test_no_page_holds_anything_of_another_student_or_the_teachers_folders(handins, tmp_path):
    code = """import ft_widget as ft
def strategy(view):
    if view.stock_count < 45:
        print("print-of-{0}", ft.__file__)
        open({1!r})
    hint = ft.hint(view, "greedy")
    return ft.Hint(hint.move, hint.line, "reason-of-{0}")
"""
    names = {"Åse Nord": "aase", "Bjørn Vik": "bjoern", "Cato Lund": "cato"}
    for name, mark in names.items():
        missing = str(handins / f"error-of-{mark}")
        hand_in(handins / name, {"strategy.py": code.format(mark, missing)})
    tournament = ft.compare(ft.load_strategies(handins), [DEAL])
    paths = ft.feedback(tmp_path / "pages", ft.grade(handins), tournament)
    assert paths.keys() == names.keys()
    for name, path in paths.items():
        page = path.read_text("utf-8")
        words = page.replace(replay_script(), "")  # base64 can spell a short name
        assert [it for it in names if it.split()[1] in words] == [name]
        assert set(re.findall(r"(print|error|reason)-of-(\w+)", page)) == {
            (kind, names[name]) for kind in ("print", "error", "reason")
        }
        assert 'class="ft-replay"' in page
        for folder in "secret class", tmp_path.name, str(Path(ft.__file__).parent):
            assert folder not in page


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ('File "/srv/Kari Lie/class 3/a.py", line 2', 'File "…/a.py", line 2'),
        (r"in C:\Users\Kari O'Hara\a.py now", "in …/a.py now"),
        (r"file: 'C:\\Users\\Kari\\a.json'", "file: '…/a.json'"),
        (r"\\school\kari\a.py and file:///srv/kari/b.py", "…/a.py and …/b.py"),
        (f"{Path.home() / 'class' / 'a.py'}:3, /srv/x/b.py", "…/a.py:3, …/b.py"),
        *((it, it) for it in ("a / b / c", "1/2/3 3-7/4", "data/a.csv", "https://a.test/b/c")),
        *((it, it) for it in ("</b></i>", r"'\n\n'", "f(x)/y/z", "x /2")),
    ],
)
def test_only_the_folders_of_whole_paths_are_left_out(text, shown):
    assert _without_folders(text) == shown


def test_equal_results_share_a_place(tmp_path):
    homes = {"a": 104, "b": 90, "c": 90, "d": 80, "e": 80, "f": 80}
    homes |= {str(place): 80 - place for place in range(7, 24)}
    paths = ft.feedback(tmp_path, tournament=tournament_of(homes))
    places = {name: re.search(r"You came (.*?)\.", words(it))[1] for name, it in paths.items()}
    assert places["a"] == "1st of 23"
    assert places["b"] == places["c"] == "joint 2nd of 23, with one other"
    assert places["f"] == "joint 4th of 23, with 2 others"
    ordinals = [places[it].split()[0] for it in ("7", "11", "12", "13", "21", "22", "23")]
    assert ordinals == ["7th", "11th", "12th", "13th", "21st", "22nd", "23rd"]
    assert "Yours 100.0% 20.7–100.0% 104.0" in words(paths["a"])


def test_the_teachers_own_strategies_get_no_page_and_take_no_place(handins, tmp_path):
    strategies = {"Åse Nord": resigns, "Answer key": resigns, "greedy": "greedy", "Eli": "random"}
    paths = ft.feedback(tmp_path, ft.grade(handins), ft.compare(strategies, [1]))
    assert set(paths) == {"Åse Nord", "Bjørn Vik", "Cato Lund"}
    page = words(paths["Åse Nord"])
    assert "1st of 1." in page
    assert "Built in: greedy" in page
    assert not re.search("Answer key|Eli", page)
    assert "No strategy played under your name" in words(paths["Bjørn Vik"])


def test_a_strategy_that_may_be_anothers_gets_a_page_of_its_own(handins, tmp_path):
    tournament = tournament_of({"Nord Åse": 9, "Åse Nord": 5, "vikbjorn": 7})
    paths = ft.feedback(tmp_path, ft.grade(handins), tournament)
    assert "3rd of 3" in words(paths["Åse Nord"])
    assert "2nd of 3" in words(paths["Bjørn Vik"])
    assert "No work on the lessons was found" in words(paths["Nord Åse"])


def test_mistakes_open_before_the_move_and_share_the_script(tmp_path, monkeypatch):
    looked_through, turn_steps = [], mistakes.turn_steps
    monkeypatch.setattr(
        mistakes, "turn_steps", lambda nodes: looked_through.append(nodes) or turn_steps(nodes)
    )
    strategies = {"a": greedy("<i>Mine"), "b": greedy("Copied"), "c": resigns}
    paths = ft.feedback(tmp_path, tournament=ft.compare(strategies, [DEAL], max_moves=36))
    assert len(looked_through) == 1
    page, said = paths["a"].read_text("utf-8"), words(paths["a"])
    assert "Better to" in said
    assert "Your strategy said: <i>Mine" in said
    name = ft.review(ft.play_out(DEAL, "greedy", max_moves=36)).notes[-1].principle
    habits = said.split("What to do differently")[1]
    assert advice_on(name) in habits
    assert f"deal {DEAL}, move 35" in habits
    assert page.count("<script>") == 1
    shown = json.loads(html.unescape(re.search("data-game='(.*?)'", page)[1]))
    game = ft.Game.from_text(shown["traits"]["_record"])
    assert f"Deal {DEAL}, move {game.step + 1}." in said
    assert game.marks
    assert game.variations
    assert "<script" not in paths["c"].read_text("utf-8")


def test_the_language_is_that_of_the_grades_or_else_of_the_tournament(handins, tmp_path):
    grades, tournament = ft.grade(handins), ft.compare({"Åse Nord": resigns}, [1], language="nb")

    def page(*given, **options):
        return words(ft.feedback(tmp_path, *given, **options)["Åse Nord"])

    assert "Du kom på 1. plass av 1." in page(None, tournament)
    assert "resigned" in page(grades, tournament)
    assert "Du løste 1 av 8." in page(grades, language="nb")


def test_any_name_gets_a_file_of_its_own_and_stays_text(tmp_path):
    names = ["Ola", "ola", "Ola (2)", "CON", "nul ", "../up", r"a\b", "a/b", "..", "", "ø" * 300]
    names += ["Åse", "A\u030ase", "<script>x</script>", "a\ud800"]
    tournament = tournament_of(dict.fromkeys(names, 0))
    paths = ft.feedback(tmp_path, tournament=tournament)
    assert ft.feedback(tmp_path, tournament=tournament) == paths
    assert sorted(tmp_path.iterdir()) == sorted(paths.values())
    assert len({unicodedata.normalize("NFC", it.name).lower() for it in paths.values()}) == 15
    assert [paths[it].stem for it in names[:5]] == ["Ola", "ola (3)", "Ola (2)", "CON_", "nul_"]
    assert "<script" not in paths["<script>x</script>"].read_text("utf-8")


@given(st.text(st.characters() | st.sampled_from(". /\\")))
def test_a_files_name_suits_every_system(name):
    stem = writing._file_stem(name)
    assert re.fullmatch(r'(?!\.)[^\x00-\x1f<>:"/\\|?*]+', stem)
    assert len(stem.encode()) <= 101


def test_an_interrupt_keeps_the_pages_that_are_written(tmp_path, monkeypatch):
    def find(_, result):
        if result.name == "b":
            raise KeyboardInterrupt
        return [], [], 0

    monkeypatch.setattr(mistakes.MistakeFinder, "find", find)
    with pytest.raises(KeyboardInterrupt):
        ft.feedback(tmp_path, tournament=tournament_of({"a": 1, "b": 2}))
    assert [it.name for it in tmp_path.iterdir()] == ["a.html"]


def test_what_is_wrong_is_named_and_nothing_is_written(tmp_path):
    built_in, folder = ft.compare(["random"], [1]), tmp_path / "pages"
    for arguments, cause in [
        ((), "Give the grades, the tournament or both"),
        ((built_in,), "Give a tournament as tournament="),
        ((None, {}), "ft.compare gives, not a dict"),
        ((None, built_in), "only built-in strategies"),
    ]:
        with pytest.raises(ft.GameError, match=cause):
            ft.feedback(folder, *arguments)
    with pytest.raises(ft.GameError, match="Oppgi"):
        ft.feedback(folder, language="nb")
    assert not folder.exists()
