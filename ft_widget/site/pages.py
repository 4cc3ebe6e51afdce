"""The first page of the site, in each language: the board, the course and the notebooks.

The guide has a page of its own, which needs no Python.
"""

import html
import shutil
from pathlib import Path
from string import Template
from urllib.parse import quote, urlencode

from ..book import guide
from ..coach import Principle
from ..texts import LANGUAGES, say, translate
from .files import Notebook

TEMPLATES = Path(__file__).with_name("templates")
STATIC = Path(__file__).with_name("static")  # built from js/site by `make bundle`
WORDS = (
    "play",
    "course",
    "notebooks",
    "starting",
    "first_visit",
    "trouble",
    "storage",
    "download",
    "files",
)


def write_start_pages(site: Path, notebooks: list[Notebook], course: str | None) -> None:
    """`course` is a folder of lessons among the site's files, or None for ours."""
    shutil.copytree(STATIC, site, dirs_exist_ok=True)
    shutil.copy(TEMPLATES / "icon.svg", site)
    template = Template((TEMPLATES / "start.html").read_text(encoding="utf-8"))
    for language in LANGUAGES:
        words = {name: word(f"site.{name}", language) for name in WORDS}
        others = (
            f'<a href="{page_of(it)}">{word("site.language", it)}</a>'
            for it in LANGUAGES
            if it != language
        )
        page = template.substitute(
            words,
            language=language,
            title=word("board.forty-thieves", language),
            languages=" ".join(others),
            guide=word("board.guide", language),
            guide_page=guide_page_of(language),
            python=html.escape(console(language, repr(course))),
            python_for_lesson=html.escape(console(language, "ft.guide(), lesson='LESSON'")),
            links="".join(item(it) for it in notebooks if it.language in (language, None)),
        )
        (site / page_of(language)).write_text(page, encoding="utf-8")
        (site / guide_page_of(language)).write_text(guide_page(language), encoding="utf-8")


def guide_page(language: str) -> str:
    start = page_of(language)

    def to_lesson(it: Principle) -> str:
        label = word("guide.try_lesson", language)
        return f'<a href="{start}?lesson={it.lesson}#course">{label}</a>'

    others = "".join(
        f'<a href="{guide_page_of(it)}">{word("site.language", it)}</a>'
        for it in LANGUAGES
        if it != language
    )
    return Template((TEMPLATES / "guide.html").read_text(encoding="utf-8")).substitute(
        language=language,
        title=word("principles.title", language),
        name=word("board.forty-thieves", language),
        start=start,
        languages=others,
        guide=word("board.guide", language),
        book=guide(language=language).html(to_lesson),
        **{name: word(f"site.{name}", language) for name in ("play", "course", "notebooks")},
    )


def console(language: str, course: str) -> str:
    """`course` is the code of the first arguments to `ft.course`."""
    cells = [
        f"import ft_widget as ft\nft.Board(autosave='my-games', language={language!r})",
        f"ft.course({course}, autosave='my-work', language={language!r})",
    ]
    options = {"kernel": "python", "code": cells, "hideCodeInput": 1, "showBanner": 0}
    return f"repl/index.html?{urlencode(options, doseq=True, quote_via=quote)}"


def item(notebook: Notebook) -> str:
    # A tab of its own, since JupyterLite leaves no way back.
    opening = f'<a href="notebooks/index.html?path={quote(notebook.path)}" target="_blank">'
    title, name = html.escape(notebook.title), html.escape(notebook.path)
    return f'<li>{opening}{title}</a><span class="aside">{name}</span></li>'


def page_of(language: str) -> str:
    return "index.html" if language == LANGUAGES[0] else f"{language}.html"


def guide_page_of(language: str) -> str:
    return "guide.html" if language == LANGUAGES[0] else f"guide-{language}.html"


def word(key: str, language: str) -> str:
    return html.escape(translate(say(key), language))
