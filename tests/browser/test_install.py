"""A wheel and a git URL each install outside the checkout, with no Node or compiler, and play."""

import shutil
import subprocess
import sys
from pathlib import Path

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
    requirement = f"ft_widget[lab] @ {source(tmp_path / 'source')}"
    run(find_uv_bin(), "venv", "--quiet", "--python", sys.executable, venv)
    run(find_uv_bin(), "pip", "install", "--quiet", "--python", venv, requirement)

    with jupyter_lab(browser, python=venv / "bin" / "python") as lab:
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
