"""The site's first page, as a visitor over plain HTTP has it."""

import shutil
from contextlib import contextmanager

from .board import BoardDriver
from .browser import TIMEOUT, new_page

SHOWN = ".boards > :not([hidden])"


class Tab:
    def __init__(self, page, site):
        self.page, self.site = page, site

    def open(self, address=""):
        self.page.goto(self.site + address)
        return self

    def another(self, address=""):
        """In the same browser."""
        return Tab(self.page.context.new_page(), self.site).open(address)

    def go(self, name):
        self.page.locator("header").get_by_role("link", name=name).click()

    @property
    def sight(self):
        """The board that is shown, ready or not."""
        return BoardDriver(self.page.locator(f"{SHOWN} .ft-board"))

    @property
    def board(self):
        """The same, once Python has opened it."""
        self.page.locator(f"{SHOWN}[data-ready]").wait_for(timeout=3 * TIMEOUT)
        return self.sight

    @contextmanager
    def before_python(self):
        """Python's download waits until the block ends."""
        waiting = []
        self.page.context.route("**/site.json", lambda route: waiting.append(route))
        yield
        for route in waiting:
            route.continue_()
        self.page.context.unroute("**/site.json")

    def download(self, folder):
        with self.page.expect_download() as download:
            self.page.locator("header button").click()
        shutil.unpack_archive(download.value.path(), folder, "zip")
        return folder


@contextmanager
def visitor(browser, server, **options):
    """A new browser's first tab. The block fails if the site asks another server for anything."""
    site = server.replace("127.0.0.1", "school.test")
    with new_page(browser, **options) as page:
        requests, errors = [], []
        page.context.on("request", lambda request: requests.append(request.url))
        page.on("pageerror", lambda error: "start.js" in error.stack and errors.append(error))
        yield Tab(page, site)
    ours = (site.removesuffix("class/"), server.removesuffix("class/"), "blob:", "data:")
    assert [url for url in requests if not url.startswith(ours)] == []
    assert not errors
