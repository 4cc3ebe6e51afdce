"""A folder of students' files, as strategies."""

import gc
import pickle
import unicodedata

import pytest

import ft_widget as ft
from tests.classroom.platforms import PLATFORMS, write_download, zipped
from tests.classroom.students import SOUND, hand_in, notebook, worker_processes


def errors(folder, files):
    result = ft.compare(ft.load_strategies(hand_in(folder, files)), [1], max_moves=5)
    return {row["strategy"]: row["error"] for row in result.rows}, result


def test_names_are_the_stems_and_nothing_is_run(tmp_path):
    decomposed = unicodedata.normalize("NFD", "Åse Ødegård (1).PY")
    names = [decomposed, "ola.py", "ola.ipynb", "._ola.py", "data.csv", "10.py", "9.py"]
    hand_in(tmp_path, dict.fromkeys(names, "raise SystemExit"))
    (tmp_path / "__pycache__").mkdir()
    assert list(ft.load_strategies(tmp_path, language="nb")) == [
        "9",
        "10",
        "ola.ipynb",
        "ola.py",
        "Åse Ødegård (1)",
    ]


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"a.ipynb": "", "notes.txt": ""}, "a.ipynb"),
        ({"a.ipynb.txt": ""}, "a.ipynb.txt"),
        ({"strategy.py": "from b import *", "b.py": SOUND}, "strategy.py"),
        ({"strategy.py": "# for my strategy", "main.ipynb": notebook(SOUND)}, "main.ipynb"),
        (
            {"bot.py": SOUND, "scratch.py": "def f(:", "test.py": "from bot import strategy"},
            "bot.py",
        ),
        ({"bot.py": SOUND, "a.ipynb": notebook("f(\n  strategy='a')"), "b.ipynb": "{"}, "bot.py"),
        ({"a.ipynb": notebook(f"%%writefile a.py{SOUND}"), "a.py": SOUND}, "a.py"),
        ({"bot.py": SOUND, "helpers.py": "", "old/strategy.py": SOUND}, "bot.py"),
        ({"play.ipynb": notebook("1"), "week3/mine.ipynb": notebook(SOUND)}, "mine.ipynb"),
        ({"a.ipynb": notebook(SOUND), "a.py": SOUND}, "a.ipynb"),
        ({"a.ipynb": notebook("from bot import strategy"), "bot.py": SOUND}, "a.ipynb"),
        (
            {"a.ipynb": notebook(SOUND), "b.py": SOUND},
            "Several files have a strategy: a.ipynb, b.py",
        ),
        ({"a.py": "", "b.py": ""}, "None of these files has a function named strategy"),
        ({"work.rar": ""}, "work.rar could not be read"),
        ({"essay.pdf": ""}, "What was handed in has no .py file or notebook"),
    ],
)
def test_the_file_that_plays_is_found_or_the_cause_is_named(tmp_path, files, words):
    work = {"Bo Li": {name: text.encode() for name, text in files.items()}, "Cy": {"a.py": b""}}
    found = ft.load_strategies(write_download("moodle", work, tmp_path / "all.zip"))["Bo Li"]
    assert repr(found).startswith(f"<Hand-in: {words}")


@pytest.mark.parametrize("platform", PLATFORMS)
def test_a_platforms_download_plays_under_the_names_of_the_class_list(tmp_path, platform):
    own = {"strategy.py": b"from helpers import strategy", "helpers.py": SOUND.encode()}
    work = {"Åse Nord": own, "Gjest Gran": {"code/a.py": b"strategy = lambda view: None"}}
    download = write_download(platform, work, tmp_path / "all.zip")
    strategies = ft.load_strategies(download, students=["Åse Nord", "Ola Li"])
    gc.collect()  # the temporary folder lives as long as the strategies
    result = ft.compare(strategies, [1], max_moves=5, workers=2)
    endings = {row["strategy"]: row["error"] or row["ending"] for row in result.rows}
    guest = "grangjest" if platform == "canvas" else "Gjest Gran"
    assert endings == {
        "Åse Nord": "limit",
        guest: "resigned",
        "Ola Li": "No hand-in was found under this name.",
    }
    assert result.notes[guest][0] == f"{guest}: This name is not on the class list."


def test_a_notebook_beside_a_students_zip_or_folder_is_the_same_students(tmp_path):
    files = {"Bo.zip": zipped({"a.ft": b""}), "Bo.ipynb": "", "Cy/a.ft": "", "Cy.py": ""}
    found = ft.load_strategies(hand_in(tmp_path, files), students=["Bo", "Cy"])
    assert {name: it.path.name for name, it in found.items()} == {"Bo": "Bo.ipynb", "Cy": "Cy.py"}


def test_what_may_be_a_hand_in_is_not_left_out_in_silence(tmp_path):
    hand_in(tmp_path, {"a.py.bak": "", "b/essay.pdf": ""})
    with (
        pytest.warns(UserWarning, match=r"will not play: a, b"),
        pytest.raises(ft.GameError, match=r"no \.py file or notebook"),
    ):
        ft.load_strategies(tmp_path)
    with pytest.raises(ft.GameError, match="no folder"):
        ft.load_strategies(tmp_path / "missing")
    with pytest.raises(ft.GameError, match="cell_timeout"):
        ft.load_strategies(tmp_path, cell_timeout=0)


def test_hand_ins_get_deals_that_cannot_be_looked_up(tmp_path):
    strategies = ft.load_strategies(hand_in(tmp_path, {"a.py": "strategy = lambda view: None"}))
    result = ft.compare(strategies)
    assert [row["deal"] for row in result.rows] == result.deals
    assert len(result.deals) == 1000
    assert min(result.deals) >= 10**14
    assert "result.deals" in repr(result)
    assert ft.compare(strategies, range(1, 1001)).deals[0] == 1
    assert ft.compare("random", max_moves=0).deals[0] == 1


def test_a_file_that_cannot_be_loaded_gets_the_cause_and_the_line(tmp_path):
    found, result = errors(
        tmp_path,
        {
            "typo.ipynb": notebook("%time 1\n\ndef strategy(view)\n  pass"),
            "fails.ipynb": notebook("\nW = 1 / 0", "strategy = W"),
            "late.ipynb": notebook("def f(v):\n  return v.top", "\ndef strategy(v): f(0)"),
            "cut.ipynb": notebook(SOUND)[:-9],
            "unnamed.py": "def mine(view): pass",
            "empty.py": "",
            "huge.py": "#" * 200_001,
            "binary.py": b"PK\3\4\0\0\x81\x8d",
            "stops.py": "def strategy(view): raise KeyboardInterrupt",
        },
    )
    assert found["typo"].endswith("expected ':' (while loading, typo.ipynb, cell 2, line 3)")
    assert found["fails"].endswith("by zero (while loading, fails.ipynb, cell 2, line 2)")
    assert found["late"].endswith("(at step 0, late.ipynb, cell 2, line 2)")
    assert "def strategy(v): f(0)" in result.tracebacks["late"]
    assert "not a whole notebook" in found["cut"]
    assert "no function named strategy" in found["unnamed"]
    assert "no function named strategy" in found["empty"]
    assert "at most 200,000 characters" in found["huge"]
    assert "typo could not be loaded" in repr(result)
    assert "late failed in 1 of 1" in repr(result)
    assert "Time a game  Failed" in repr(result)
    assert "binary.py" in found["binary"]
    assert found["stops"].startswith("KeyboardInterrupt")


def test_a_hand_in_gives_hints_from_its_own_process_and_follows_edits(tmp_path):
    text = "import ft_widget as ft\ndef strategy(view): return ft.Hint('draw', reason='Mine.')"
    before = worker_processes()
    strategy = ft.load_strategies(hand_in(tmp_path, {"a.py": text}))["a"]
    assert ft.hint(ft.Game(1), strategy) == ft.Hint("draw", reason="Mine.")
    hand_in(tmp_path, {"a.py": SOUND})
    assert ft.play_out(1, strategy).moves == ft.compare([strategy], [1]).game("a", 1).moves
    assert pickle.loads(pickle.dumps(strategy)).path == strategy.path
    hand_in(tmp_path, {"a.py": "def strategy(view): 1 / 0"})
    with pytest.raises(ft.GameError, match=r"ZeroDivisionError.*a\.py, line 1"):
        ft.hint(ft.Game(1), strategy)
    hand_in(tmp_path, {"a.py": "1 / 0\n" + SOUND})
    with pytest.warns(UserWarning, match="a: An error in line 1. ZeroDivisionError"):
        ft.play_out(1, strategy)
    assert len(worker_processes() - before) == 1
    del strategy
    gc.collect()
    assert worker_processes() <= before


def test_a_shared_module_is_no_entrant_but_a_file_with_no_strategy_is(tmp_path):
    files = {
        "åse.py": f"from helpers import x\nimport kari\n# from ola{SOUND}",
        "kari.py": SOUND,
        "ola.py": "def stratgy(view): ...",
        "helpers.py": "x = 1",
    }
    assert set(ft.load_strategies(hand_in(tmp_path, files))) == {"åse", "kari", "ola"}


def test_handed_out_files_lie_beside_each_hand_in_unless_the_student_has_them(tmp_path):
    given = {"data/a.csv": "given", "tools.py": "READ = open('data/a.csv').read()"}
    files = hand_in(tmp_path / "handouts", given)
    code = f"import tools\nprint(tools.READ)\nopen('data/a.csv', 'w').close()\n{SOUND}"
    work = {
        "Bo": {"week 1/task.ipynb": notebook(code).encode()},
        "Cy": {"a.py": code.encode(), "data/a.csv": b"own"},
    }
    download = write_download("moodle", work, tmp_path / "all.zip")
    result = ft.compare(ft.load_strategies(download, files=files), [1], max_moves=5)
    assert {name: it.strip() for name, it in result.prints.items()} == {"Bo": "given", "Cy": "own"}
    assert (files / "data" / "a.csv").read_text() == "given"
    assert ft.check_hand_in(hand_in(tmp_path / "Di", {"a.py": code}), files=files).ok
    with pytest.raises(ft.GameError, match=r"no folder .*nowhere"):
        ft.load_strategies(download, files="nowhere")
