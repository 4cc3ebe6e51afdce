"""A folder of students' files, as strategies."""

import gc
import pickle
import unicodedata
from pathlib import Path

import pytest

import ft_widget as ft
from tests.classroom.students import SOUND, hand_in, notebook, worker_processes


def errors(folder, files):
    result = ft.compare(ft.load_strategies(hand_in(folder, files)), [1], max_moves=5)
    return {row["strategy"]: row["error"] for row in result.rows}, result


def test_names_are_the_stems_and_nothing_is_run(tmp_path):
    decomposed = unicodedata.normalize("NFD", "Åse Ødegård (1).PY")
    names = [decomposed, "ola.py", "ola.ipynb", "._ola.py", "data.csv", "10.py", "9.py"]
    hand_in(tmp_path, dict.fromkeys(names, "raise SystemExit"))
    (tmp_path / "__pycache__").mkdir()
    assert list(ft.load_strategies(tmp_path)) == [
        "9",
        "10",
        "ola.ipynb",
        "ola.py",
        "Åse Ødegård (1)",
    ]


def test_a_students_folder_plays_under_its_name(tmp_path):
    for name, files in {
        "A. Li": ["a.ipynb"],
        "Bo": ["strategy.py", "b.py"],
        "Cy": ["a.py", "b.py"],
    }.items():
        (tmp_path / name).mkdir()
        hand_in(tmp_path / name, dict.fromkeys([*files, "notes.txt"], ""))
    with pytest.warns(UserWarning, match="will not play: Cy$"):
        found = {name: it.path.name for name, it in ft.load_strategies(tmp_path).items()}
    assert found == {"A. Li": "a.ipynb", "Bo": "strategy.py"}


def test_the_notebook_that_teaches_strategies_can_be_handed_in(tmp_path):
    text = (Path(__file__).parents[2] / "examples" / "write_a_strategy.ipynb").read_bytes()
    short = text.replace(b"DEALS = range(1, 61)", b"DEALS = [1]")  # it compares as it loads
    assert short != text
    assert errors(tmp_path, {"a.ipynb": short})[0] == {"a": ""}


def test_what_may_be_a_hand_in_is_not_left_out_in_silence(tmp_path):
    hand_in(tmp_path, {"a.py.txt": "", "b.zip": ""})
    with (
        pytest.warns(UserWarning, match=r"a\.py\.txt, b\.zip"),
        pytest.raises(ft.GameError, match=r"no \.py file or notebook"),
    ):
        ft.load_strategies(tmp_path)
    with pytest.raises(ft.GameError, match="no folder"):
        ft.load_strategies(tmp_path / "missing")


def test_a_file_that_cannot_be_loaded_gets_the_cause_and_the_line(tmp_path):
    found, result = errors(
        tmp_path,
        {
            "typo.ipynb": notebook(SOUND, "%time 1\n\ndef strategy(view)\n  pass"),
            "fails.ipynb": notebook("%%time\nW = 1 / 0", "def strategy(view): return W"),
            "late.ipynb": notebook("def f(v):\n  return v.top", "\ndef strategy(v): f(0)"),
            "cut.ipynb": notebook(SOUND)[:-9],
            "unnamed.py": "def mine(view): pass",
            "empty.py": "",
            "huge.py": "#" * 200_001,
            "binary.py": b"PK\3\4\0\0\x81\x8d",
            "stops.py": "def strategy(view): raise KeyboardInterrupt",
        },
    )
    assert found["typo"] == "SyntaxError: expected ':' (while loading, typo.ipynb, cell 3, line 3)"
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


def test_a_hand_in_finds_its_own_files_and_shadows_no_module(tmp_path):
    mine = "import colorsys, helper\ncolorsys.rgb_to_hls\nopen('weights.txt').close()\n" + SOUND
    files = {"mine.py": mine, "helper.py": "", "colorsys.py": "1 / 0", "weights.txt": ""}
    strategy = ft.load_strategies(hand_in(tmp_path, files))["mine"]
    assert ft.compare([strategy], [1], max_moves=5).rows[0]["error"] == ""
    assert not (tmp_path / "__pycache__").exists()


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
    assert len(worker_processes() - before) == 1
    del strategy
    gc.collect()
    assert worker_processes() <= before
