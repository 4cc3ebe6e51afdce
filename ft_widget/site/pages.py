"""The first page of the site in each language, with what it shows before Python is there.

The guide also has a page of its own, which needs no script.
"""

import html
import json
import shutil
import tempfile
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from string import Template
from urllib.parse import quote

from .. import board
from ..book import guide
from ..coach import Principle
from ..strategies import winnable_deal
from ..texts import LANGUAGES, say, translate
from .files import Listed
from .visitor import traits_of

TEMPLATES = Path(__file__).with_name("templates")
STATIC = Path(__file__).with_name("static")  # built from js/site by `make bundle`
DEALS = 32  # a newcomer gets one of so many
_WORDS = ("no_scripts", "no_start", "files", "new_tab", "storage", "playing_on", "to_replay")
_RUNTIME = ("pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json")
_FOR_NOTEBOOKS = ("jedi", "micropip", "numpy", "parso")


def write_start_pages(site: Path, listed: list[Listed], course: str | None) -> None:
    """`course` is a folder of lessons among the site's files, or None for ours."""
    shutil.copytree(STATIC, site, dirs_exist_ok=True)
    shutil.copy(TEMPLATES / "icon.svg", site)
    (site / "first-sight").mkdir(exist_ok=True)
    for language in LANGUAGES:
        (site / page_of(language)).write_text(start_page(language, listed, course), "utf-8")
        (site / guide_page_of(language)).write_text(guide_page(language), "utf-8")
        for name, first in _first_boards(site / "files" / course if course else None, language):
            _write_json(site / "first-sight" / f"{name}.{language}.json", traits_of(first))
            first.close()
    _write_json(site / "site.json", _manifest(site))
    _use_our_storage(site / "jupyter-lite.json")
    _add_stop(site)
    _skip_caches(site)


def start_page(language: str, listed: list[Listed], course: str | None) -> str:
    config = {
        "pages": {it: page_of(it) for it in LANGUAGES},
        "guides": {it: guide_page_of(it) for it in LANGUAGES},
        "lessons": [it.lesson for it in guide().principles],
        "deals": DEALS,
    } | ({"course": course} if course else {})
    own = "".join(_item(it, language) for it in listed if not it.language)
    headings = (_worded("h2", it, language) for it in ("from_teacher", "examples"))
    main = _fill(
        "start.html",
        own=f"<ul>{own}</ul>".join(headings) if own else "",
        notebooks="".join(_item(it, language) for it in listed if it.language),
        build=f"{zlib.crc32(ascii((config, listed, _checksum(STATIC.iterdir()))).encode()):08x}",
        config=json.dumps(config).replace("<", "\\u003c"),
        **{name: _word(f"site.{name}", language) for name in _WORDS},
    )
    return _page(language, main, is_guide=False)


def guide_page(language: str) -> str:
    def to_lesson(it: Principle) -> str:
        label = _word("guide.try_lesson", language)
        return f'<a href="{page_of(language)}?lesson={it.lesson}#course">{label}</a>'

    book = guide(language=language).html(to_lesson)
    return _page(language, f'<main><section class="guide">{book}</section></main>', is_guide=True)


def page_of(language: str) -> str:
    return "index.html" if language == LANGUAGES[0] else f"{language}.html"


def guide_page_of(language: str) -> str:
    return "guide.html" if language == LANGUAGES[0] else f"guide-{language}.html"


def _page(language: str, main: str, *, is_guide: bool) -> str:
    def worded(tag: str, word: str, attributes: str = "") -> str:
        return _worded(tag, word, language, attributes)

    def to_language(code: str) -> str:
        address = guide_page_of(code) if is_guide else page_of(code)
        shown = _shown_in([it for it in LANGUAGES if it != code], language)
        return f'<a href="{address}" hreflang="{code}" {shown}>{_word("site.language", code)}</a>'

    parts = ("play", "course", "guide", "notebooks")
    menu = {it: f'href="{page_of(language)}#{it}"' for it in parts}
    menu["guide"] = f'href="{guide_page_of(language)}"' + ' aria-current="page"' * is_guide
    return _fill(
        "page.html",
        language=language,
        title=_word("principles.title" if is_guide else "site.title", language),
        name=worded("strong" if is_guide else "h1", "title"),  # the guide has its own heading
        menu="".join(worded("a", *it) for it in menu.items()),
        download="" if is_guide else worded("button", "download", 'type="button" disabled'),
        languages="".join(map(to_language, LANGUAGES)),
        main=main,
    )


def _worded(tag: str, word: str, language: str, attributes: str = "") -> str:
    return f'<{tag} data-word="{word}" {attributes}>{_word(f"site.{word}", language)}</{tag}>'


def _item(file: Listed, language: str) -> str:
    shown = _shown_in([file.language] if file.language else list(LANGUAGES), language)
    address = f"files/{quote(file.path)}?v={file.checksum:08x}"
    if file.path.endswith(".ipynb"):
        address = f"notebooks/index.html?path={quote(file.path)}"
    # A tab of its own, since JupyterLite leaves no way back.
    link = f'<a href="{address}" target="_blank">{html.escape(file.title)}</a>'
    name = f'<span class="aside">{html.escape(file.path)}</span>' * (file.path != file.title)
    return f"<li {shown}>{link}{name}</li>"


def _shown_in(languages: list[str], language: str) -> str:
    """Attributes, by which the page can change its language in place."""
    return f'data-languages="{" ".join(languages)}"' + " hidden" * (language not in languages)


def _first_boards(course: Path | None, language: str) -> Iterator[tuple[str, board.Board]]:
    """Each board as a newcomer finds it."""
    with tempfile.TemporaryDirectory() as name:
        for number in range(DEALS):
            deal, folder = winnable_deal("easy", seed=number), Path(name, str(number))
            yield f"deal-{number}", board.Board(deal, autosave=folder, language=language)
        yield "course", board.course(course, autosave=Path(name, "course"), language=language)
        for lesson in (it.lesson for it in guide().principles):
            folder = Path(name, f"lesson-{lesson}")
            yield (
                folder.name,
                board.course(guide(), lesson=lesson, autosave=folder, language=language),
            )


def _manifest(site: Path) -> dict[str, object]:
    """As js/site/python/manifest.ts describes it."""
    pyodide, files = next(site.glob("static/pyodide*")), site / "files"
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes())["packages"]
    wheels = {name: it["file_name"] for name, it in lock.items() if name not in _FOR_NOTEBOOKS}
    published = sorted(it for it in files.rglob("*") if it.is_file())
    return {
        "folder": f"{pyodide.relative_to(site).as_posix()}/",
        "version": _checksum([pyodide / "pyodide-lock.json"]),
        "packages": list(wheels),
        "bytes": sum((pyodide / name).stat().st_size for name in (*_RUNTIME, *wheels.values())),
        "files": {it.relative_to(files).as_posix(): it.stat().st_size for it in published},
    }


def _use_our_storage(path: Path) -> None:
    """The notebooks' kernel gets its Pyodide through js/site/python/kernel.ts."""
    config = json.loads(path.read_bytes())
    for plugin in config["jupyter-config-data"]["litePluginSettings"].values():
        if "pyodideUrl" in plugin:
            plugin["pyodideUrl"] = f"./kernel.js?v={_checksum(STATIC.iterdir())}"
    _write_json(path, config)
    # That script imports the worker's module. WebKit would run it twice if it were the first.
    for worker in path.parent.glob("extensions/@jupyterlite/*/static/co*.worker.*.js"):
        if not (module := worker.with_name(f"module.{worker.name}")).exists():
            worker.rename(module)
            worker.write_text(f'export * from "./{module.name}";', "utf-8")


def _add_stop(site: Path) -> None:
    """js/site/stop makes the Stop button of JupyterLite's pages end a cell."""
    script = f'<script type="module" src="../stop.js?v={_checksum(STATIC.iterdir())}"></script>'
    for page in (site / app / "index.html" for app in ("consoles", "lab", "notebooks", "repl")):
        page.write_text(page.read_text("utf-8").replace("</head>", f"{script}</head>"), "utf-8")


def _skip_caches(site: Path) -> None:
    """Or JupyterLite would take its list of files, and a corrected handout, from the cache."""
    script = """<script>{
      const plain = fetch;
      window.fetch = (address, options) => plain(address, { cache: "no-cache", ...options });
    }</script>"""
    for page in site.glob("*/index.html"):
        if page.with_name("jupyter-lite.json").exists():
            page.write_text(page.read_text("utf-8").replace("<head>", f"<head>{script}"), "utf-8")


def _fill(template: str, **values: str) -> str:
    text = (TEMPLATES / template).read_text("utf-8")
    return Template(text).substitute(values, version=_checksum(STATIC.iterdir()))


def _checksum(files: Iterable[Path]) -> str:
    """For an address, so that a browser takes no older file from its cache."""
    return f"{zlib.crc32(b''.join(map(Path.read_bytes, sorted(files)))):08x}"


def _write_json(path: Path, data: object) -> None:
    path.write_text(json.dumps(data, separators=(",", ":")), "utf-8")


def _word(key: str, language: str) -> str:
    return html.escape(translate(say(key), language))
