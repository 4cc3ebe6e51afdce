import pytest

from tests.browser.harness import chromium, jupyter_lab


@pytest.fixture(scope="package")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="package")
def lab(browser):
    with jupyter_lab(browser, lean=True) as lab:
        yield lab


@pytest.fixture
def open_notebook(lab, request):
    """`Lab.open`. The test fails if our code leaves an error in the browser's console."""
    failures = request.session.testsfailed
    yield lab.open
    if request.session.testsfailed > failures:
        lab.close_page()  # A failed test may leave the page and the kernel in any state.
    else:
        lab.clear_notebook()
    errors = lab.errors.copy()
    lab.errors.clear()
    assert not errors
