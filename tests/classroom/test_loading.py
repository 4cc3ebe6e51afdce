"""How a student's notebook or script is run, and what is said of it."""

import sys
from pathlib import Path

import pytest

import ft_widget as ft
from ft_widget.running import copying, installs
from tests.classroom.notebooks import KINDS, STRATEGY, X
from tests.classroom.platforms import zipped
from tests.classroom.students import DEAF_LOOP, LOOP, SOUND, hand_in, hangs_take_an_hour, notebook

EXAMPLES = Path(__file__).parents[2] / "examples"
LONG = {"cell_timeout": 600, "load_timeout": 10**6}


def play(folder, files, language="en", **limits):
    strategies = ft.load_strategies(hand_in(folder, files), **LONG | limits)
    with hangs_take_an_hour():
        return ft.compare(strategies, [10**14], max_moves=1, workers=2, language=language)


def answer(result, name="a"):
    return result.game(name, 10**14).nodes[-1].comment


def remarks(result, name="a"):
    prefix = f"{name}: "
    return [it.removeprefix(prefix) for it in result.notes[name] if it.startswith(prefix)]


def test_notebooks_play_as_after_run_all(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(hand_in(tmp_path / "teacher", {"helpers.py": "x = 'teacher'"}))
    files = {name: text for kind in KINDS for name, text in KINDS[kind].files(kind).items()}
    result = play(tmp_path / "class", files)
    assert {kind: (answer(result, kind), remarks(result, kind)) for kind in KINDS} == {
        kind: (it.answer, []) for kind, it in KINDS.items()
    }
    assert result.prints["board"] == result.prints["plot and progress"] == ""
    left = (it for it in (tmp_path / "class").rglob("*") if it.is_file())
    assert {it.relative_to(tmp_path / "class").as_posix() for it in left} == set(files)


def test_cells_that_fail_are_reported_and_later_ones_go_on(tmp_path):
    cells = [
        "x = [1]",
        "\nx.append(2)\n1 / 0\nx.append('never')",
        "input('Name? ')",
        f"x.append(3)\n{LOOP}",
        "def draft(:",
        "%%capture\nx.nothing",
        "exit()",
        "%no_such_magic",
        X,
        STRATEGY,
    ]
    result = play(tmp_path, {"a.ipynb": notebook(*cells)})
    assert answer(result) == "[1, 2, 3]"
    where = "(while loading, a.ipynb, cell"
    assert remarks(result) == [
        f"An error in cell 3. ZeroDivisionError: division by zero {where} 3, line 3)",
        f"An error in cell 4. EOFError: nobody is there to answer input() {where} 4, line 1)",
        f"Stopped in cell 5. It took more than 600 s {where} 5, line 2)",
        f"An error in cell 6. SyntaxError: invalid syntax {where} 6, line 1)",
        "An error in cell 7. AttributeError: 'list' object has no attribute 'nothing'"
        f" {where} 7, line 1)",
        "It failed in cells 8, 9 too.",
    ]
    assert "7 errors" in repr(result)
    assert "IPython" not in result.to_html()


def test_a_cell_that_ends_the_process_is_left_out(tmp_path):
    hangs = f"x.append(0); {DEAF_LOOP}"
    cells = ["x = [1]", "x.append(0); import os; os._exit(3)", hangs, "x.append(2)", X, STRATEGY]
    result = play(tmp_path, {"a.ipynb": notebook(*cells)})
    assert answer(result) == "[1, 2]"
    crash, hang = remarks(result)
    assert crash == "Run again without cell 3. Its process died, with exit code 3"
    assert hang.startswith("Run again without cell 4. It took more than 600 s")


def test_the_file_has_a_time_limit(tmp_path):
    files = {"a.ipynb": notebook("x = 1", X, STRATEGY, LOOP, "x = 2"), "b.py": LOOP + SOUND}
    files["c.ipynb"] = notebook("x = 1", X, STRATEGY, DEAF_LOOP, "x = 2")
    result = play(tmp_path, files, load_timeout=500)
    assert answer(result) == answer(result, "c") == "1"
    assert remarks(result) == [
        "Stopped in cell 5. The whole file took more than 500 s",
        "Nothing was run from cell 6 on, since the file’s time was up.",
    ]
    assert result.rows[1]["ending"] == "timeout"
    assert "b could not be loaded" in repr(result)


def test_a_game_that_takes_too_long_does_not_cost_another_loading(tmp_path):
    text = f"print('loaded')\ndef strategy(view):\n    {LOOP}"
    with hangs_take_an_hour():
        result = ft.compare(ft.load_strategies(hand_in(tmp_path, {"a.py": text})), [1, 2])
    assert [row["ending"] for row in result.rows] == ["timeout"] * 2
    assert result.prints["a"] == "loaded\n"


def test_a_slow_file_that_keeps_crashing_is_not_loaded_for_ever(tmp_path):
    text = f"import os\nprint('loaded')\n{LOOP}\nstrategy = lambda view: os._exit(1)"
    strategies = ft.load_strategies(hand_in(tmp_path, {"a.py": text}), load_timeout=5000)
    with hangs_take_an_hour():
        result = ft.compare(strategies, range(1, 5))
    assert [row["ending"] for row in result.rows] == ["crashed"] * 4
    assert result.prints["a"] == "loaded\n" * 2
    assert "used up its 5,000 s" in result.rows[-1]["error"]


def test_installs_and_trials_are_skipped_and_said_to_be(tmp_path, monkeypatch):
    log = tmp_path / "log"
    tools = hand_in(tmp_path / "bin", dict.fromkeys(["pip", "conda"], f"#!/bin/sh\ntouch {log}"))
    for tool in tools.iterdir():
        tool.chmod(0o755)
    monkeypatch.setenv("PATH", str(tools), prepend=":")
    cells = [
        "%pip install a\nx = [1]",
        "%conda install a",
        "!pip install a\nx.append(2)",
        "pip install a",
        "out = !pip install a",
        "%%bash\npip install \\\n  a\nprintf 3 > out",
        "x.append(int(open('out').read()))",
        "# trial\nx.append('never')",
        "import os\nx.append(os.environ['PIP_DRY_RUN'])",
    ]
    script = """!pip install a
import os, subprocess, sys
subprocess.check_call([sys.executable, "-m", "pip", "install", "a"])
os.system("pip install a")
"""
    script += f"x = 4\n{X}\n{STRATEGY}"
    result = play(tmp_path / "class", {"a.ipynb": notebook(*cells, X, STRATEGY), "b.py": script})
    assert (answer(result), answer(result, "b")) == ("[1, 2, 3, '1']", "4")
    assert remarks(result) == [
        "Skipped the installing in cells 2, 3, 4, 5, 6, 7.",
        "Skipped cell 9, tagged trial.",
    ]
    assert remarks(result, "b") == ["Skipped the installing in lines 1, 3, 4."]
    assert not log.exists()


@pytest.mark.parametrize(
    ("command", "rest"),
    [
        (f"{sys.executable} -m pip install a", "cd ."),
        ('"C:\\My Python\\python.exe" -m pip install a', "cd ."),
        (
            "cd lib && pip3.11 install 'a; b' 2>&1 && python train.py",
            "cd lib && cd . && python train.py",
        ),
        ("if true; then sudo apt-get install a; fi", "if true; then cd . ; fi"),
        ("/opt/conda/bin/mamba install a", "cd ."),
        ("X=1 uv pip install a", "cd ."),
        ("echo pip install a > notes.txt", None),
        ("echo 'a; pip b'", None),
        ("python pipeline.py", None),
        ("cat data/pip", None),
    ],
)
def test_only_the_installers_own_command_is_skipped(command, rest):
    assert installs.without_installs(command, lambda: None).strip() == (rest or command)


def test_a_cell_that_waits_too_long_does_not_go_on_later(tmp_path):
    waits = "event = asyncio.Event()\nprint('HANGS')\nawait event.wait()\nx = 'late'"
    cells = "import asyncio\nx = 1", waits, "event.set()", "await asyncio.sleep(0)", X, STRATEGY
    result = play(tmp_path, {"a.ipynb": notebook(*cells)})
    assert answer(result) == "1"
    assert [it[:17] for it in remarks(result)] == ["Stopped in cell 3"]


def test_nothing_that_a_hand_in_leaves_about_stays(tmp_path, monkeypatch):
    (temporary := tmp_path / "temporary").mkdir()
    monkeypatch.setenv("TMPDIR", str(temporary))
    code = """import joblib, os, tempfile
open("../../x", "w").close()
tempfile.mkdtemp()
joblib.Parallel(2)([joblib.delayed(int)()])
x = os.getpid()"""
    result = play(tmp_path / "class", {"a.ipynb": notebook(code, X, STRATEGY)})
    assert not remarks(result)
    assert not [*temporary.iterdir(), *Path("/dev/shm").glob(f"*{answer(result)}[-_]*")]


def test_a_script_is_imported_a_statement_at_a_time(tmp_path):
    text = f"""from __future__ import annotations
import functools, pickle
x = [__name__]; x.append(1)
@functools.cache
def f(a: Later): return 2
x.append(f(0)); x.nothing
class Mine: pass
x.append(type(pickle.loads(pickle.dumps(Mine()))).__name__)
{X}
{STRATEGY}
for deal in [1]: x.append(ft.play_out(deal, strategy, max_moves=3).step)
if __name__ == "__main__":
    x.append("never")
"""
    result = play(tmp_path, {"a.py": text})
    assert answer(result) == "['a', 1, 2, 'Mine', 3]"
    (remark,) = remarks(result)
    assert remark.startswith("An error in line 6. AttributeError")


def test_any_common_encoding_is_read(tmp_path):
    text = f"%matplotlib inline\nx = 'blåbær'\n{X}\n{STRATEGY}".replace("\n", "\r\n")
    encodings = ["utf-8-sig", "utf-16", "cp1252"]
    result = play(tmp_path, {f"{it}.py": text.encode(it) for it in encodings})
    assert [answer(result, it) for it in encodings] == ["blåbær"] * 3


def test_loose_files_share_scripts_and_data_but_not_each_others_work(tmp_path):
    text = f"import colorsys, os, polars, helper\nx = sorted(os.listdir())\n{X}\n{STRATEGY}"
    files = {"a.py": text, "helper.py": "", "colorsys.py": "1 / 0", "polars.py": "1 / 0"}
    files |= {"b.ipynb": notebook(), "c/c.py": "", "d.zip": zipped({"d.py": b""}), "data/w.txt": ""}
    with pytest.warns(UserWarning, match="will not play: data$"):
        result = play(tmp_path, files)
    kept = answer(result).replace("'__pycache__', ", "")
    assert kept == str(["a.py", "colorsys.py", "data", "helper.py", "polars.py"])
    assert not (tmp_path / "__pycache__").exists()


def test_a_folder_too_large_to_copy_is_left_behind(tmp_path, monkeypatch):
    monkeypatch.setattr(copying, "MAX_FILES", 2)
    files = {"a.py": f"import os\nx = os.listdir()\n{X}\n{STRATEGY}", "b": "", "c": ""}
    result = play(tmp_path, files)
    assert answer(result) == "['a.py']"
    assert "without the files beside it" in remarks(result)[0]


def test_a_huge_file_is_refused_unread(tmp_path):
    with (tmp_path / "a.ipynb").open("wb") as file:
        file.truncate(50 * 2**20 + 1)
    assert "at most 50 MB" in play(tmp_path, {}).rows[0]["error"]


def test_a_norwegian_report_has_norwegian_errors(tmp_path):
    files = {"a.ipynb": notebook("input()", "strategy = lambda view: '1-1'"), "b.py": ""}
    result = play(tmp_path, files, "nb")
    assert remarks(result) == [
        "Feil i celle 2. EOFError: ingen er der til å svare på input()"
        " (under lasting, a.ipynb, celle 2, linje 1)"
    ]
    illegal, empty = (row["error"] for row in result.rows)
    assert illegal.endswith("ligger allerede i kolonne 1 (ved steg 0, a.ipynb)")
    assert illegal == answer(result)
    assert empty.startswith("Den har ingen funksjon")


def test_a_student_checks_our_notebook_before_handing_it_in():
    name = "write_a_strategy.ipynb"
    check = ft.check_hand_in(EXAMPLES / name)
    assert check.ok
    assert repr(check).startswith(f"{name} is ready to hand in")
    assert "tagged trial" in check.notes[0]


def test_a_check_says_what_the_teacher_will_see(tmp_path):
    cells = "import ft_widget as ft\nassert ft.check_hand_in('a.ipynb').ok", "1 / 0", SOUND
    folder = hand_in(tmp_path, {"a.ipynb": notebook(*cells)})
    check = ft.check_hand_in(folder / "a.ipynb")
    assert not check
    assert "cell 2" not in repr(check)
    teachers = ft.compare(ft.load_strategies(folder), ft.random_deals(3, seed=0)).notes["a"]
    assert check.notes == [it.replace("a", "a.ipynb", 1) for it in teachers]
    with pytest.raises(ft.GameError, match="finnes ikke"):
        ft.check_hand_in(folder / "b.py", language="nb")


def test_a_strategy_that_is_left_in_a_trial_is_pointed_out(tmp_path):
    text = notebook("def strategy(view): pass", f"# trial{SOUND}")
    check = ft.check_hand_in(hand_in(tmp_path, {"a.ipynb": text}) / "a.ipynb")
    assert not check.ok
    assert "The last strategy is in cell 3, which is tagged trial" in check.notes[1]


def test_a_check_takes_a_students_zip(tmp_path):
    files = {"strategy.py": b"from mine import strategy", "mine.py": SOUND.encode()}
    hand_in(tmp_path, {"work.zip": zipped(files), "cut.zip": b"PK"})
    assert ft.check_hand_in(tmp_path / "work.zip").ok
    assert "cut.zip could not be read" in repr(ft.check_hand_in(tmp_path / "cut.zip"))
