"""A wheel and a git URL each install outside the checkout, with no Node or compiler, and play."""

import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest
from uv import find_uv_bin

from tests.browser.harness import jupyter_lab

ROOT = Path(__file__).parents[2]


def run(*command):
    subprocess.run(command, check=True)


def wheel(folder):
    """Built by way of the source archive, so that is tested too."""
    run(find_uv_bin(), "build", "--quiet", "--python", sys.executable, "--out-dir", folder, ROOT)
    return next(folder.glob("*.whl")).as_uri()


def git_url(folder):
    """A new repository of the files as they are now, so that uncommitted work is tested too."""
    run("git", "init", "--quiet", folder)
    git = ("git", "-C", folder, "-c", "user.name=test", "-c", "user.email=test@example.invalid")
    run(*git, "--work-tree", ROOT, "add", "--all")
    run(*git, "commit", "--quiet", "--no-gpg-sign", "--no-verify", "--message", "Test")
    return f"git+{folder.as_uri()}"


def install(requirement, venv):
    run(find_uv_bin(), "venv", "--quiet", "--python", sys.executable, venv)
    run(find_uv_bin(), "pip", "install", "--quiet", "--python", venv, requirement)
    return venv / "bin" / "python"


def files(package):
    paths = (path.relative_to(package) for path in package.rglob("[!.]*.*"))
    return {path for path in paths if "__pycache__" not in path.parts}


@pytest.fixture
def without_node(tmp_path, monkeypatch):
    """Leaves nothing on PATH but git, and what its scripts call."""
    (tmp_path / "bin").mkdir()
    for program in ("git", "basename", "sed", "uname"):
        (tmp_path / "bin" / program).symlink_to(shutil.which(program))
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.delenv("PYTHONPATH", raising=False)  # it could lead to the checkout
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("source", [wheel, git_url])
def test_a_newcomer_installs_and_plays(browser, tmp_path, without_node, source):
    venv = tmp_path / "venv"
    python = install(f"ft_widget[lab] @ {source(tmp_path / 'source')}", venv)

    with jupyter_lab(browser, python=python) as lab:
        notebook = lab.open(file=ROOT / "examples" / "play.ipynb")
        for _ in range(2):  # As the notebook's first lines say.
            notebook.page.keyboard.press("Shift+Enter")
        board = notebook.board()
        assert board.hint()
        assert "expert" in board.root.locator(".ft-by").inner_text()
        board.play("draw")
        assert notebook.run("board.position.waste") == board.piles()["waste"] != []
        package = Path(notebook.run("ft.__file__")).parent
        assert not lab.errors

    assert package.is_relative_to(venv)
    assert files(package) == files(ROOT / "ft_widget")


@pytest.mark.hosts
def test_a_wheel_builds_the_site_with_nothing_else_installed(tmp_path, without_node):
    python = install(f"ft_widget[site] @ {wheel(tmp_path / 'source')}", tmp_path / "venv")
    (tmp_path / "more" / "lib").mkdir(parents=True)
    (tmp_path / "more" / "lib" / "blå.py").write_text("x = 1")
    run(python, "-m", "ft_widget", "site", "min side", "--files", "more")
    built = tmp_path / "min side"
    assert {"spill.ipynb", "blå.py"} <= {it.name for it in built.glob("files/**/*")}
    assert {it.parent.name for it in built.glob("extensions/**/package.json")} == {
        "anywidget",
        "jupyterlab-manager",
        "pyodide-kernel-extension",
    }
    with ZipFile(next(built.rglob("ft_widget-*.whl"))) as ours:
        assert ours.read("ft_widget/search/core.wasm")[:4] == b"\0asm"
        assert any(name.endswith(".pyc") for name in ours.namelist())
