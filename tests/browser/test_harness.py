"""The checks that every browser test leans on can really fail."""

import pytest

from tests.browser.harness import KernelError

FAULTY_WIDGET = """
import anywidget

class Faulty(anywidget.AnyWidget):
    _esm = '''export default { render({ el }) {
      el.innerHTML = "<button>Fail</button>";
      el.onclick = () => { throw new Error("a fault in a widget"); };
    } }'''

Faulty()
"""


def test_errors_in_the_kernel_and_in_a_widget_are_seen(lab, open_notebook):
    notebook = open_notebook(FAULTY_WIDGET)
    for run in (notebook.run, notebook.cell):
        with pytest.raises(KernelError, match="ZeroDivisionError"):
            run("1 / 0")

    with notebook.page.expect_event("pageerror"):
        notebook.page.get_by_role("button", name="Fail").click()
    assert "a fault in a widget" in lab.errors.pop()
