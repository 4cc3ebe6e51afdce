"""Notebooks of many kinds. Each leaves an `answer()`, which its strategy gives as its reason.

`python -m benchmarks.classroom run_all` checks the answers against a real kernel's Run All.
"""

from typing import NamedTuple

from tests.classroom.students import notebook

STRATEGY = """import ft_widget as ft
def strategy(view):
    return ft.Hint("draw", reason=str(answer()))"""
AGENT = """class Agent:
    weight = 0
    def train(self):
        self.weight += 7
        return 0.5
agent = Agent()
answer = lambda: agent.weight"""
X = "answer = lambda: x"


class Kind(NamedTuple):
    answer: str
    cells: list[str]
    beside: dict[str, str] = {}  # noqa: RUF012

    def files(self, folder: str) -> dict[str, str]:
        files = {"strategy.ipynb": notebook(STRATEGY, *self.cells)} | self.beside
        return {f"{folder}/{name}": text for name, text in files.items()}


KINDS = {
    "assigned training": Kind("7", [AGENT, "loss = agent.train()"]),
    "printed training": Kind("14", [AGENT, "print(agent.train(), agent.train())"]),
    "training in a comprehension": Kind("21", [AGENT, "[agent.train() for _ in range(3)];"]),
    "keyword argument": Kind(
        "[1]", ["x = []\ndef tune(weights): weights.append(1)", "tune(weights=x)", X]
    ),
    "helper of a helper": Kind(
        "[2]", ["x = []\ndef add(it): it.append(2)\ndef tune(it): add(it)", "tune(x)", X]
    ),
    "decorator": Kind(
        "['a']", ["x = []\nrule = lambda f: x.append(f.__name__)", "@rule\ndef a(): 0", X]
    ),
    "learns from its own games": Kind(
        "[3, 3]",
        ["x = []", X, "for d in 1, 2: x.append(ft.play_out(d, strategy, max_moves=3).step)"],
    ),
    "own module": Kind("mine", ["from helpers import x", X], {"helpers.py": "x = 'mine'"}),
    "own package": Kind(
        "5", ["from lib.deep import x", X], {"lib/__init__.py": "", "lib/deep.py": "x = 5"}
    ),
    "module named as a package": Kind(
        "mine", ["from polars import x", X], {"polars.py": "x = 'mine'"}
    ),
    "module named as the library's": Kind(
        "True", ["import colorsys\nx = hasattr(colorsys, 'rgb_to_hls')", X], {"colorsys.py": ""}
    ),
    "data file": Kind("1,2", ["x = open('data/w.csv').read()", X], {"data/w.csv": "1,2"}),
    "await": Kind("4", ["import asyncio\nx = await asyncio.sleep(0, 4)", X]),
    "task": Kind(
        "4", ["import asyncio\nt = asyncio.create_task(asyncio.sleep(0.1, 4))", "x = await t", X]
    ),
    "task in the background": Kind(
        "[1]",
        [
            "import asyncio, time\nx = []\nasync def f(): x.append(await asyncio.sleep(0.01, 1))",
            "asyncio.ensure_future(f())",
            "time.sleep(0.3)",
            "time.sleep(0.1)",
            X,
        ],
    ),
    "kernel's magic": Kind("1", ["%autosave 60\nx = 1", X]),
    "run": Kind("6", ["%run train.py", X], {"train.py": "if __name__ == '__main__': x = 6"}),
    "run a notebook": Kind("8", ["%run more.ipynb", X], {"more.ipynb": notebook("x = 8")}),
    "main guard": Kind("2", ["x = 1", "if __name__ == '__main__':\n    x = 2", X]),
    "timeit draft": Kind("1", ["x = 1", "%%timeit -n1 -r1\nx = 2", X]),
    "writefile draft": Kind("1", ["x = 1", "%%writefile old.py\nx = 2", X]),
    "writefile and import": Kind("3", ["%%writefile new.py\nx = 3", "from new import x", X]),
    "time": Kind("14", [AGENT, "%%time\nagent.train()", "%time agent.train()"]),
    "capture": Kind("hi", ["%%capture said\nprint('hi')", "x = said.stdout.strip()", X]),
    "get_ipython": Kind("9", ["get_ipython().run_line_magic('time', 'x = 9')", X]),
    "future": Kind(
        "Later",
        [
            "from __future__ import annotations",
            "def f(a: Later): 0",
            "x = f.__annotations__['a']",
            X,
        ],
    ),
    "pickle": Kind(
        "7", [AGENT, "import pickle\nagent.train()\nagent = pickle.loads(pickle.dumps(agent))"]
    ),
    "saved model": Kind(
        "7",
        [
            AGENT,
            "import joblib\nagent.train()\njoblib.dump(agent, 'a')",
            "agent = joblib.load('a')",
        ],
    ),
    "joblib": Kind(
        "[0, 1, 4]",
        [
            "from joblib import *\ndef f(n): return n * n",
            "x = Parallel(2)(delayed(f)(n) for n in range(3))",
            X,
        ],
    ),
    "process pool": Kind(
        "[0, 2]",
        [
            "import multiprocessing\ndef f(n):\n    print(n)\n    return 2 * n",
            "with multiprocessing.get_context('fork').Pool(2) as pool: x = pool.map(f, [0, 1])",
            X,
        ],
    ),
    "thread": Kind(
        "7",
        [AGENT, "import threading\nt = threading.Thread(target=agent.train)\nt.start(); t.join()"],
    ),
    "compares with workers": Kind(
        "2", ["x = len(ft.compare('random', [1, 2], workers=2).rows)", X]
    ),
    "last output": Kind("42", ["6 * 7", "x = _", X]),
    "numbered output": Kind("42", ["6 * 7", "0", "x = Out[2]", X]),
    "shell": Kind("['a2']", ["n = 2\n!echo a{n} > out.txt", "x = !cat out.txt", X]),
    "bash": Kind("b", ["%%bash\nprintf b > out.txt", "x = open('out.txt').read()", X]),
    "cd": Kind("in", ["%cd data", "x = open('w').read()", X], {"data/w": "in"}),
    "env": Kind("3", ["%env DEPTH=3", "import os\nx = os.environ['DEPTH']", X]),
    "autoreload": Kind("1", ["%load_ext autoreload\n%autoreload 2", "x = 1", X]),
    "reset": Kind("False", ["x = 1", "%reset -f", STRATEGY, "answer = lambda: 'x' in globals()"]),
    "exec": Kind("5", ["exec('x = 5')", "globals()['answer'] = lambda: x"]),
    "redefined": Kind("2", ["answer = lambda: 1", "def answer(): return 2"]),
    "wrapped": Kind(
        "wrapped",
        [
            "answer = int",
            "inner = strategy\nstrategy = lambda v: ft.Hint(inner(v).move, reason='wrapped')",
        ],
    ),
    "dataclass": Kind(
        "W(a=2)",
        [
            "from dataclasses import *\n@dataclass\nclass W:\n    a: 'int' = 1",
            "x = replace(W(), a=2)",
            X,
        ],
    ),
    "own source": Kind(
        "def f(): 0", ["def f(): 0", "import inspect\nx = inspect.getsource(f).strip()", X]
    ),
    "seeded numpy": Kind(
        "[2 0 1]",
        ["import numpy as np\nx = np.arange(3)", "np.random.default_rng(0).shuffle(x)", X],
    ),
    "plot and progress": Kind(
        "3",
        [
            "%matplotlib inline\nimport matplotlib.pyplot as plt\nfrom tqdm.notebook import tqdm",
            "x = sum(tqdm(range(3)))\nplt.plot([x])\nplt.show()\nlen?",
            X,
        ],
    ),
    "board": Kind(
        "1",
        [
            "board = ft.Board(1)\ndisplay(board)\nboard.play('draw')\nboard",
            "x = board.game.step",
            X,
        ],
    ),
}
