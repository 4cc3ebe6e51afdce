"""VS Code cannot run here, so JupyterLab's page takes on the ways of its notebook's page."""

from playwright.sync_api import expect

from tests.browser.checks import START

THEMES = {
    "vscode-light": "light",
    "vscode-dark": "dark",
    "vscode-high-contrast": "dark",
    "vscode-high-contrast vscode-high-contrast-light": "light",
}


def test_its_themes_its_white_background_and_its_keys(open_notebook):
    board = open_notebook(START).board()
    page, body = board.page, board.page.evaluate("document.body.className")
    for classes, theme in THEMES.items():
        page.evaluate("names => { document.body.className = names; }", f"{body} {classes}")
        expect(board.root).to_have_attribute("data-theme", theme)
    page.evaluate("names => { document.body.className = names; }", body)

    page.add_style_tag(content=".cell-output-ipywidget-background {background: white !important}")
    output = page.locator(".jp-OutputArea-output:has(.ft-board)")
    output.evaluate("output => output.classList.add('cell-output-ipywidget-background')")
    expect(output).to_have_css("background-color", "rgba(0, 0, 0, 0)")

    # It hears only keys that bubble up, and does the copying and pasting in a field itself.
    heard = output.evaluate_handle("""(output) => {
      const heard = [];
      output.addEventListener("keydown", ({ key }) => key.length > 1 || heard.push(key));
      return heard;
    }""")
    board.click("stock")
    for keys in "d", "Meta+p":
        page.keyboard.press(keys)
    board.wait_for_step(2)
    board.root.locator('[data-field="deal"]:visible').click()
    for keys in "7", "Meta+c", "Meta+v":
        page.keyboard.press(keys)
    assert heard.json_value() == ["p", "c", "v"]
