"""Which of a student's code is run."""

import marshal

import pytest

from ft_widget import GameError
from ft_widget.classroom.loader import read_script
from tests.classroom.students import hand_in, notebook

ANSWER = "def strategy(view):\n    return ANSWER"
FIRST = "def strategy(view): return W[0]"


def answer(folder, name, text):
    """Of a file that is known to be harmless, run here."""
    names = {"__name__": "mine"}
    for code in marshal.loads(read_script(hand_in(folder, {name: text}) / name).code):
        exec(code, names)
    return names["strategy"](None)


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


def test_a_huge_file_is_refused_unread(tmp_path):
    with (tmp_path / "a.ipynb").open("wb") as file:
        file.truncate(50 * 2**20 + 1)
    with pytest.raises(GameError, match="at most 50 MB"):
        read_script(tmp_path / "a.ipynb")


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
