"""Reading students' files."""

import gc
import marshal
import pickle
import unicodedata
from pathlib import Path

import pytest

import ft_widget as ft
from ft_widget.classroom.hand_ins.script import read_script
from tests.classroom.students import SOUND, hand_in, notebook, seats

ANSWER = "def strategy(view):\n    return ANSWER"
FIRST = "def strategy(view): return W[0]"


def answer(folder, name, text):
    """Of a file that is known to be harmless, run here."""
    names = {"__name__": "mine"}
    for code in marshal.loads(read_script(hand_in(folder, {name: text}) / name).code):
        exec(code, names)
    return names["strategy"](None)


def errors(folder, files):
    result = ft.compare(ft.load_strategies(hand_in(folder, files)), [1], workers=2)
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
    assert errors(tmp_path, {"a.ipynb": text})[0] == {"a": ""}


def test_what_may_be_a_hand_in_is_not_left_out_in_silence(tmp_path):
    hand_in(tmp_path, {"a.py.txt": "", "b.zip": ""})
    with (
        pytest.warns(UserWarning, match=r"a\.py\.txt, b\.zip"),
        pytest.raises(ft.GameError, match=r"no \.py file or notebook"),
    ):
        ft.load_strategies(tmp_path)
    with pytest.raises(ft.GameError, match="no folder"):
        ft.load_strategies(tmp_path / "missing")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_any_common_encoding_is_read(tmp_path, encoding, newline):
    text = f"%matplotlib inline\nANSWER = 'blåbær'\n{ANSWER}".replace("\n", newline)
    assert answer(tmp_path, "a.py", text.encode(encoding)) == "blåbær"


@pytest.mark.parametrize(
    "cells",
    [
        ["%pip install x\n!ls\nANSWER = 1", ANSWER, "strategy?"],
        ["%%time\nANSWER = 1", "%%bash\nANSWER=2", f"%%writefile a.py\n{ANSWER}"],
        ["%time ANSWER = 1", ANSWER, "%timeit strategy(view)"],
        ["import missing\nANSWER = 1\n1 / 0", f"{ANSWER}\ninput()", "while True: pass"],
        ["ANSWER = 1", "def strategy(view)\n  draft", ANSWER, "this is no Python"],
        [ANSWER, "ANSWER = 0", "ANSWER += 1"],
        ["W = []", "for n in (1,): W.append(n)", "def strategy(view): return W[0]"],
        ["W = {}", "W['a'] = 1", "def strategy(view): return W['a']", "missing.plot(W)"],
        ["def train():\n  global ANSWER\n  ANSWER = 1", "train()", ANSWER],
        ["W = []\ndef fill(it): it.append(1)", "fill(W)", "def strategy(view): return W[0]"],
        [
            "class M:\n  def fit(self): self.w = 1",
            "m = M()",
            "x = m.fit()",
            "strategy = lambda v: m.w",
        ],
        ["from math import *", "def strategy(view): return floor(1.5)", "view = missing()"],
        ["x = 1\nANSWER = x", ANSWER, "x = missing()"],
        [
            "import ft_widget as ft",
            "def strategy(view): return ft and 1",
            "ft.compare(strategy, 0)",
        ],
        ["ANSWER = 1", ANSWER, "def test(it): it.missing()", "test(strategy)"],
        ["W = [0]", "w = W", "w[0] = 1", FIRST],
        ["w = [0]", "W = w", FIRST, "w[0] = 1"],
        ["C = {'a': [0]}", "for w in C.values(): w[0] = 1", "strategy = lambda v: C['a'][0]"],
        ["import heapq\nW = [2, 1]", "heapq.heapify(W)", FIRST],
        ["import numpy as np\nW = np.zeros(1)", "np.exp(W, out=W)", FIRST],
        ["W = [1]", FIRST, "for strategy in strategy, 'cautious': missing(strategy)"],
        ["import missing, math", "def strategy(view): return math.floor(1.5)"],
    ],
)
def test_a_notebook_runs_only_what_its_strategy_needs(tmp_path, cells):
    assert answer(tmp_path, "a.ipynb", notebook(*cells)) == 1


def test_a_script_runs_without_its_trials(tmp_path):
    text = f"""import ft_widget as ft
from ft_widget import Board
START = ft.Game(1).position
ANSWER = START.stock_count
get_ipython().run_line_magic('matplotlib', 'inline')
{ANSWER}
result = ft.compare([strategy], 0)
print(result.missing)
Board(0)
if __name__ == "__main__":
    input()
"""
    assert answer(tmp_path, "a.py", text) == 64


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
    assert errors(tmp_path, files)[0]["mine"] == ""
    assert not (tmp_path / "__pycache__").exists()


def test_a_hand_in_gives_hints_from_its_own_process_and_follows_edits(tmp_path):
    text = "import ft_widget as ft\ndef strategy(view): return ft.Hint('draw', reason='Mine.')"
    before = seats()
    strategy = ft.load_strategies(hand_in(tmp_path, {"a.py": text}))["a"]
    assert ft.hint(ft.Game(1), strategy) == ft.Hint("draw", reason="Mine.")
    hand_in(tmp_path, {"a.py": SOUND})
    assert ft.play_out(1, strategy).moves == ft.compare([strategy], [1]).game("a", 1).moves
    assert pickle.loads(pickle.dumps(strategy)).path == strategy.path
    hand_in(tmp_path, {"a.py": "def strategy(view): 1 / 0"})
    with pytest.raises(ft.GameError, match=r"ZeroDivisionError.*a\.py, line 1"):
        ft.hint(ft.Game(1), strategy)
    assert len(seats() - before) == 1
    del strategy
    gc.collect()
    assert seats() <= before
