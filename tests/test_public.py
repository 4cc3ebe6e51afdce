"""The names that the manual shows. Programs count on them, so change these lists with care."""

import inspect
import subprocess
import sys

import pytest

import ft_widget as ft

TABLE = (
    "tableau waste foundations home stock_count status pile top legal_moves after to_dict view"
    " to_text from_text to_svg to_png rules spaces"
)
PICTURE = "marks='', *, caption='', theme='light', language='en'"
BOARD = (
    "play undo redo hint replay to_html game deal step strategy language auto_home four_color"
    " speed panel position moves length status sound clock tutor count statistics rules site"
)
CALLS = {
    "Board": "game=None, *, deal=None, position=None, rules=None, autosave=None, **traits",
    "Board.hint": "self, strategy=None",
    "Board.play": "self, moves",
    "Board.to_html": "self, path=None, *, moves=True",
    "Card": "text",
    "Game": "deal=None, *, position=None, rules=None",
    "Game.from_link": "address, *, language='en'",
    "Game.to_link": "self, site",
    "Game.from_text": "text",
    "Game.load": "path",
    "Game.load_all": "path",
    "Game.to_embed": "self, *, start=0, stop=None, moves=False, language='en'",
    "Game.to_gif": "self, path, *, start=0, stop=None, speed=1, width=900, theme='light',"
    " language='en', progress=True",
    "Game.play": "self, moves, *, by='player', language='en'",
    "Game.save": "self, path",
    "Game.view": "self, *, seed=0",
    "Hint": "move, line=(), reason=''",
    "Move": "text",
    "Position": "tableau, waste=(), stock=(), foundations=None, *, rules=None",
    "Position.after": "self, moves, *, language='en'",
    "Position.from_deal": "deal, *, rules=None",
    "Position.from_dict": "data",
    "Position.from_text": "text, *, rules=None, language='en'",
    "Position.to_png": f"self, path, {PICTURE}, width=1600",
    "Position.to_svg": f"self, {PICTURE}",
    "Rules": "columns=10, depth=4, runs=False, aces_home=False",
    "View.from_text": "text, *, rules=None, language='en'",
    "Position.view": "self, *, seed=0",
    "check_hand_in": "path, *, files=None, cell_timeout=60, load_timeout=300, language='en'",
    "compare": "strategies, deals=range(1, 1001), *, rules=None, workers=None, timeout=None,"
    " seed=0, max_moves=2000, progress=True, language='en'",
    "feedback": "folder, grades=None, tournament=None, *, progress=True, language=None",
    "course": "folder=None, *, autosave=None, **traits",
    "grade": "handins, course=None, *, students=None, progress=True, language='en'",
    "load_strategies": (
        "folder, *, files=None, cell_timeout=60, load_timeout=300, students=None, language='en'"
    ),
    "random_deals": "count, seed=None",
    "daily_deal": "date=None",
    "drills": "games, **traits",
    "practice": "autosave=None, *, principle=None, **traits",
    "guide": "name=None, *, language='en'",
    "hint": "game, strategy=None, *, seed=None, language='en'",
    "lesson": "name_or_path, **traits",
    "lessons": "*, language='en'",
    "look_ahead": "score, tables=60",
    "odds": "game, *, samples=300, seed=None, language='en'",
    "plans": "game, count=4, *, odds=True, seed=None, language='en'",
    "play_out": "start, strategy=None, *, rules=None, seed=0, max_moves=2000, language='en'",
    "progress": "games, *, progress=True, language='en'",
    "puzzle": "number=None, *, level=None, seed=None, theme=None, principle=None, **traits",
    "review": "game, *, seed=0, progress=True, language='en'",
    "solve": "start, nodes=500000, *, rules=None, seconds=None, language='en'",
    "why": "game, moves, *, seed=None, language='en'",
    "winnable_deal": "level='medium', *, seed=None, rules=None",
}
ERRORS = ["AmbiguousMove", "IllegalMove", "InvalidNotation", "InvalidPosition", "InvalidRecord"]
MEMBERS = {
    'ft.Card("AS")': "rank suit",
    'ft.Move("draw")': "source target",
    "ft.Position.from_deal(1)": f"{TABLE} stock from_deal from_dict",
    "ft.Game(1).view()": f"{TABLE} unseen card fresh_moves sample rng features",
    "ft.Game(1)": "play undo redo legal_moves position status moves step start deal variations"
    " prune comment tags copy view save load to_text from_text marks actions positions lines"
    " authors load_all to_gif to_embed rules to_link from_link",
    "ft.Rules()": "columns depth runs aces_home",
    "ft.Board(1)": BOARD,
    "ft.puzzle(1)": f"{BOARD} solved completed",
    'ft.Hint("draw")': "move line reason principle",
    "ft.solve(1, nodes=1)": "verdict moves nodes stopped_by home reason",
    'ft.compare(["random"], [1], progress=0)': "rows summary difference game to_csv interrupted"
    " mistakes to_html prints tracebacks moves save",
    "ft.course()": f"{BOARD} solved completed lesson",
    "ft.guide()": "principles rows",
    "ft.guide().principles[0]": "name title text detail exception lesson worth low high",
    "ft.odds(ft.Game(1), samples=1)": "chance low high",
    "ft.review(ft.puzzle(1).game, progress=False)": "notes luck curve hindsight annotated"
    " accuracy error_rate split falls turns takeaways conclusion",
    "ft.plans(ft.Game(1), odds=False)[0]": "title move line reason chance low high stages nudges"
    " view principle",
    'ft.why(ft.Game(1), "draw")': "chance best loss theme principle reason",
    "ft.progress([], progress=False)": "rows themes error_rate habits unexplained trend",
}


def test_names():
    names = {name for name in CALLS if "." not in name} | {"View", "GameError", *ERRORS}
    assert set(ft.__all__) == set(dir(ft)) == names


def test_errors_share_a_base():
    assert all(issubclass(getattr(ft, name), ft.GameError) for name in ERRORS)
    assert issubclass(ft.GameError, ValueError)


@pytest.mark.parametrize("name", CALLS)
def test_arguments(name):
    given = inspect.signature(eval(f"ft.{name}")).parameters.values()
    bare = inspect.Signature([each.replace(annotation=each.empty) for each in given])
    assert str(bare) == f"({CALLS[name]})"


@pytest.mark.parametrize("source", MEMBERS)
def test_members(source):
    assert set(MEMBERS[source].split()) <= set(dir(eval(source)))


def test_a_script_loads_neither_the_widget_stack_nor_the_core():
    script = (
        "import sys, ft_widget as ft; ft.play_out(1, 'greedy').to_text();"
        "print(*{'ipywidgets', 'traitlets', 'wasmtime', 'numpy', 'joblib'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == []
