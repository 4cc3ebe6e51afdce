"""Builds site/: JupyterLite with ft_widget and the example notebooks. Run it with `make site`.

Python and every package are part of the site, so it asks no other server for anything. They are
loaded as the kernel starts, so the notebooks need no install cell.
"""

import argparse
import hashlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

from jupyterlite_pyodide_kernel.constants import PYODIDE_KERNEL_PLUGIN_ID, PYODIDE_VERSION
from packaging.requirements import Requirement
from packaging.utils import parse_wheel_filename
from start_page import write_start_pages

from ft_widget.exercises import Course

ROOT = Path(__file__).parents[1]
SITE = ROOT / "site"
EXAMPLES = {"en": ROOT / "examples", "nb": ROOT / "examples" / "norsk"}
LANGUAGE_OF = {path: code for code, folder in EXAMPLES.items() for path in folder.glob("*.ipynb")}
TOO_HEAVY = ["learn_a_strategy.ipynb", "laer_en_strategi.ipynb"]  # they need scikit-learn
NOT_HERE = "needs-extras"  # a tag on cells that need pandas or the extra pictures
KERNEL = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}
KERNEL_NEEDS = ["micropip", "ipython", "comm"]
ON_IMPORT = ["numpy"]  # for a class's own notebooks; fetched only by a cell that imports it
# These hold only a front end, which JupyterLite takes from the environment that builds it.
FRONT_ENDS = ["widgetsnbextension", "jupyterlab_widgets"]


def run(*command: str | Path, cwd: Path) -> None:
    subprocess.run(command, cwd=cwd, check=True)


def requirements() -> list[str]:
    """Ours in a browser. pip would judge their markers by the machine that it runs on."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    return [
        f"{needed.name}{needed.specifier}"
        for needed in map(Requirement, project["dependencies"])
        if not needed.marker or needed.marker.evaluate({"sys_platform": "emscripten"})
    ]


def add_pyodide(folder: Path) -> None:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        run("npm", "pack", "--silent", f"pyodide@{PYODIDE_VERSION}", cwd=scratch)
        run("tar", "xzf", next(scratch.glob("*.tgz")), cwd=scratch)
        # Its demo consoles load scripts from other servers.
        shutil.copytree(scratch / "package", folder, ignore=shutil.ignore_patterns("*.html"))


def add_wheels(pyodide: Path) -> list[str]:
    """Makes our wheels the only packages that Pyodide knows, and names those to load at once."""
    lock_file = pyodide / "pyodide-lock.json"
    lock = json.loads(lock_file.read_text(encoding="utf-8"))
    pip = (sys.executable, "-m", "pip", "--quiet")
    run(*pip, "wheel", "--no-deps", ROOT, cwd=pyodide)
    run(
        *(*pip, "download", "--only-binary=:all:"),
        f"--python-version={lock['info']['python']}",
        f"--platform=pyemscripten_{lock['info']['abi_version']}_wasm32",
        *KERNEL_NEEDS,
        *ON_IMPORT,
        *requirements(),
        cwd=pyodide,
    )
    for name in FRONT_ENDS:
        next(pyodide.glob(f"{name}-*.whl")).unlink()
    in_pyodide = ("node", ROOT / "js" / "pyodide.mjs", ROOT / "tools" / "bytecode.py")
    subprocess.run(in_pyodide, env=os.environ | {"PYTHONPATH": str(pyodide)}, check=True)
    entries = map(lock_entry, sorted(pyodide.glob("*.whl")))
    lock["packages"] = {entry["name"]: entry for entry in entries}
    lock_file.write_text(json.dumps(lock), encoding="utf-8")
    return [name for name in lock["packages"] if name not in ON_IMPORT]


def lock_entry(wheel: Path) -> dict[str, object]:
    name, version, *_ = parse_wheel_filename(wheel.name)
    return {
        "name": name,
        "version": str(version),
        "file_name": wheel.name,
        "sha256": hashlib.sha256(wheel.read_bytes()).hexdigest(),
        "package_type": "package",
        "install_dir": "site",
        "depends": [],
        "imports": [name] if name in ON_IMPORT else [],
    }


def add_files(folder: Path, course: Path | None, own: Path | None) -> None:
    """Our notebooks, and a teacher's lessons and files."""
    folder.mkdir()
    for notebook in LANGUAGE_OF:
        if notebook.name not in TOO_HEAVY:
            shutil.copy(notebook, folder)
    if own:
        shutil.copytree(own, folder, ignore=shutil.ignore_patterns(".*"), dirs_exist_ok=True)
    if course:  # under its own name, by which a try knows this week's course from the next
        (copy := folder / course.resolve().name).mkdir(exist_ok=True)
        for lesson in Course(course).files.values():  # a faulty one fails now, and not in class
            shutil.copy(lesson, copy)
    for path in folder.rglob("*"):
        if signs := set(path.name) & set("#?%"):
            raise ValueError(f"JupyterLite cannot open {path.name}, whose name has {min(signs)}")
        if path.suffix == ".ipynb":
            adapt_notebook(path)


def adapt_notebook(path: Path) -> None:
    try:
        notebook = json.loads(path.read_bytes())
        cells = notebook["cells"]
    except (ValueError, KeyError, TypeError):
        raise ValueError(f"{path.name} is not a notebook") from None
    notebook["cells"] = [it for it in cells if NOT_HERE not in it["metadata"].get("tags", ())]
    notebook["metadata"]["kernelspec"] = KERNEL  # or each student is asked to choose one
    path.write_text(json.dumps(notebook), encoding="utf-8")


def main(course: Path | None, files: Path | None) -> None:
    with tempfile.TemporaryDirectory() as name:
        lite = Path(name)
        try:
            add_files(lite / "files", course, files)
        except (ValueError, OSError) as error:
            sys.exit(f"The site was not built: {error}")
        pyodide = lite / "static" / "pyodide"
        add_pyodide(pyodide)
        kernel = {
            "disablePyPIFallback": True,
            "loadPyodideOptions": {"packages": add_wheels(pyodide)},
        }
        settings = {
            "appName": "Forty Thieves",
            "exposeAppInBrowser": True,
            "litePluginSettings": {PYODIDE_KERNEL_PLUGIN_ID: kernel},
        }
        config = {"jupyter-lite-schema-version": 0, "jupyter-config-data": settings}
        (lite / "jupyter-lite.json").write_text(json.dumps(config), encoding="utf-8")

        shutil.rmtree(SITE, ignore_errors=True)
        build = (sys.executable, "-m", "jupyterlite_core", "build", "--no-sourcemaps")
        run(*build, "--output-dir", SITE, cwd=lite)
        ours = {path.name: language for path, language in LANGUAGE_OF.items()}
        notebooks = {path: ours.get(path.name) for path in lite.glob("files/*.ipynb")}
        write_start_pages(SITE, notebooks, course.resolve().name if course else None)
    print("Built site/. Try it with: python -m http.server --bind 127.0.0.1 --directory site")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    for option, meaning in (
        ("--course", "lessons, in place of ours"),
        ("--files", "more to publish"),
    ):
        parser.add_argument(option, type=lambda text: Path(text).expanduser(), help=meaning)
    main(**vars(parser.parse_args()))
