"""The first page of the site, in each language: the board, the course and the notebooks.

The guide has a page of its own, which needs no Python.
"""

import html
import json
import shutil
import subprocess
from pathlib import Path
from string import Template
from urllib.parse import quote, urlencode

from ft_widget.book import guide
from ft_widget.coach import Principle
from ft_widget.texts import LANGUAGES, say, translate

SOURCE = Path(__file__).parents[1] / "js" / "site"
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
FIRST = ("play.ipynb", "teaching.ipynb", "spill.ipynb", "en_skoletime.ipynb")


def write_start_pages(site: Path, notebooks: dict[Path, str | None], course: str | None) -> None:
    """`notebooks` has the language of each, or None for a teacher's, which every page lists.

    `course` is a folder of lessons among the site's files, or None for ours.
    """
    build = ["npm", "run", "--silent", "build-site", "--", f"--outdir={site}"]
    subprocess.run(build, cwd=SOURCE.parent, check=True)
    shutil.copy(SOURCE / "icon.svg", site)
    template = Template((SOURCE / "start.html").read_text(encoding="utf-8"))
    in_order = sorted(notebooks, key=lambda it: ((*FIRST, it.name).index(it.name), it.name))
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
            links="".join(item(it) for it in in_order if notebooks[it] in (language, None)),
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
    return Template((SOURCE / "guide.html").read_text(encoding="utf-8")).substitute(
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


def item(notebook: Path) -> str:
    """A link with the notebook's heading, if it starts with one."""
    cells = json.loads(notebook.read_bytes())["cells"]
    text = "".join(cells[0]["source"]) if cells and cells[0]["cell_type"] == "markdown" else ""
    title = text.partition("\n")[0].lstrip("# ") if text.startswith("#") else notebook.stem
    # A tab of its own, since JupyterLite leaves no way back.
    opening = f'<a href="notebooks/index.html?path={quote(notebook.name)}" target="_blank">'
    name = html.escape(notebook.name)
    return f'<li>{opening}{html.escape(title)}</a><span class="aside">{name}</span></li>'


def page_of(language: str) -> str:
    return "index.html" if language == LANGUAGES[0] else f"{language}.html"


def guide_page_of(language: str) -> str:
    return "guide.html" if language == LANGUAGES[0] else f"guide-{language}.html"


def word(key: str, language: str) -> str:
    return html.escape(translate(say(key), language))
