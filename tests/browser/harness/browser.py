"""Starts Chromium, and tells our errors from the host's."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

# Generous, since it only bounds a wait on a condition, and machines are slow and busy.
TIMEOUT = 60_000
# No test may lean on the network. school.test is this machine, without the trust of that address.
ADDRESSES = "MAP school.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
# The shell has no window to draw, which saves a quarter of the time.
SHELL = "chromium-headless-shell"
NAMES = (SHELL, "chromium", "chromium-browser", "google-chrome", "google-chrome-stable")


@contextmanager
def chromium():
    """The Chromium or Chrome on PATH, or else the one that Playwright has downloaded."""
    expect.set_options(timeout=TIMEOUT / 2)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=next(filter(None, map(shutil.which, NAMES)), None),
            args=["--disable-quic", "--no-proxy-server", f"--host-resolver-rules={ADDRESSES}"],
        )
        try:
            yield browser
        finally:
            browser.close()


@contextmanager
def new_page(browser, **options):
    """A page of its own, whose block fails if our code leaves an error in the console."""
    with browser.new_context(viewport={"width": 1280, "height": 900}, **options) as context:
        context.set_default_timeout(TIMEOUT)
        page = context.new_page()
        errors = watch_errors(page)
        yield page
        assert not errors, errors


def watch_errors(page):
    """A list that grows with the errors of our code, which hosts load from blob: or /@file/."""
    errors = []

    def keep(text):
        if any(mark in text for mark in ("blob:", "/@file/", "[anywidget]")):
            errors.append(text)

    def on_console(message):
        if message.type == "error":
            keep(f"{message.text} ({message.location['url']})")

    page.on("console", on_console)
    page.on("pageerror", lambda error: keep(f"{error.message}\n{error.stack}"))
    return errors
