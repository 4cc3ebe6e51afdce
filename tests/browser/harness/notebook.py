"""An open notebook and its kernel, in JupyterLab, Notebook 7 or JupyterLite."""

import ast
import json
import re
import textwrap
from contextlib import contextmanager

from .board import BoardDriver
from .browser import TIMEOUT

PANEL = "window.jupyterapp?.shell.currentWidget"
KERNEL = f"{PANEL}?.sessionContext?.session?.kernel"
# The status can say idle before there is a kernel, so ask the kernel itself.
READY = f"""async () => {{
  const panel = {PANEL};
  await panel.revealed;
  await panel.sessionContext.ready;
  await panel.sessionContext.session.kernel.info;
}}"""
EXECUTE = f"""([code, expression]) => {{
  const future = {KERNEL}.requestExecute({{
    code, user_expressions: {{ value: expression }}, store_history: false, stop_on_error: false,
  }});
  const job = {{}};
  future.onIOPub = (message) => {{ job.started ||= message.header.msg_type === "execute_input"; }};
  future.done.then(
    (reply) => {{ job.reply = reply.content; }},
    (error) => {{ job.reply = {{ status: "error", traceback: [String(error)] }}; }},
  );
  return job;
}}"""
RUN_CELL = f"""(source) => {{
  const {{ content }} = {PANEL};
  const {{ sharedModel }} = content.model;
  const index = sharedModel.cells.length - (sharedModel.cells.at(-1)?.source === "" ? 1 : 0);
  sharedModel.insertCell(index, {{ cell_type: "code", source, metadata: {{ trusted: true }} }});
  content.deselectAll();
  content.activeCellIndex = index;
  const job = {{ cell: sharedModel.cells[index] }};
  window.jupyterapp.commands.execute("notebook:run-cell").finally(() => {{ job.done = true; }});
  return job;
}}"""
CLEAR_CELLS = f"""() => {{
  const {{ sharedModel }} = {PANEL}.content.model;
  sharedModel.insertCell(0, {{ cell_type: "code", source: "" }});
  sharedModel.deleteCellRange(1, sharedModel.cells.length);
}}"""


class KernelError(Exception):
    """Code raised in the kernel. The message is its traceback."""

    def __init__(self, error):
        lines = error.get("traceback") or [str(error)]
        super().__init__(re.sub(r"\x1b\[[\d;]*m", "", "\n".join(lines)))


class Notebook:
    """The notebook that `page` shows. Its server must expose the application in the browser."""

    def __init__(self, page, folder=None):
        self.page = page
        self.folder = folder
        self._wait_for_kernel()

    def board(self, index=0):
        """A driver for one of the boards on the page, once it is drawn."""
        return BoardDriver(self.page.locator(".jp-Notebook .ft-board").nth(index))

    def cell(self, source, *, wait=True):
        """Adds a cell at the end and runs it, as a user would."""
        job = self.page.evaluate_handle(RUN_CELL, textwrap.dedent(source).strip())
        if wait:
            self.page.wait_for_function("job => job.done", arg=job)
            _raise_errors(job.evaluate("job => job.cell.getOutputs()"))

    def run_all(self, timeout=TIMEOUT):
        """Runs the cells that the notebook already has."""
        job = self.page.evaluate_handle("""() => {
          const job = {};
          window.jupyterapp.commands.execute("notebook:run-all-cells")
            .finally(() => { job.done = true; });
          return job;
        }""")
        self.page.wait_for_function("job => job.done", arg=job, timeout=timeout)
        for cell in self.cells():
            _raise_errors(cell.get("outputs", []))

    def clear(self, folder):
        """Removes every cell, widget and variable, and moves the kernel to another folder."""
        self.run(f"""
            import os, ipywidgets
            ipywidgets.Widget.close_all()
            os.chdir({str(folder)!r})
            get_ipython().reset(new_session=False)
        """)
        self.page.evaluate(CLEAR_CELLS)
        self.folder = folder

    def cells(self):
        """The cells as they would be saved."""
        return self.page.evaluate(f"{PANEL}.content.model.toJSON().cells")

    def run(self, code):
        """Runs code in no cell, and gives the value of its last expression, by way of JSON.

        JupyterLite's kernel cannot answer this. Assert in a `cell` there.
        """
        return self.start(code)()

    def start(self, code):
        """Like `run`, but returns once the kernel has begun. Call the result to get the value."""
        statements = ast.parse(textwrap.dedent(code)).body
        last = ast.unparse(statements.pop()) if isinstance(statements[-1], ast.Expr) else "None"
        script = "\n".join([*map(ast.unparse, statements), f"_value = {last}"])
        as_json = "__import__('json').dumps(globals().pop('_value'), default=str)"
        job = self.page.evaluate_handle(EXECUTE, [script, as_json])
        self.page.wait_for_function("job => job.started || job.reply", arg=job, polling=10)

        def result():
            self.page.wait_for_function("job => job.reply", arg=job, polling=10)
            reply = job.evaluate("job => job.reply")
            value = reply["user_expressions"]["value"] if reply["status"] == "ok" else reply
            if value["status"] != "ok":
                raise KernelError(value)
            return json.loads(ast.literal_eval(value["data"]["text/plain"]))

        return result

    def wait_until(self, expression):
        """Waits for a Python expression to be true in the kernel."""
        for _ in range(TIMEOUT // 100):
            if self.run(f"bool({expression})"):
                return
            self.page.wait_for_timeout(100)
        raise TimeoutError(f"Never true: {expression}")

    def delay(self, milliseconds):
        """Adds this much to each round trip to the kernel, half each way."""
        self.page.evaluate("delay => { wire.delay = delay; wire.flush(); }", milliseconds)

    @contextmanager
    def hold(self):
        """No message passes to or from the kernel until the block ends. Then they all do."""
        self.page.evaluate("wire.held = true")
        try:
            yield
        finally:
            self.page.evaluate("wire.held = false; wire.flush()")

    def interrupt(self):
        self.page.evaluate(f"{KERNEL}.interrupt()")

    def restart(self):
        """Restarts the kernel, and leaves the outputs on the page."""
        self.page.evaluate(f"{PANEL}.sessionContext.restartKernel()")
        self._wait_for_kernel()

    def reload(self):
        """Saves the notebook and reloads the page. The kernel lives on."""
        self.page.evaluate(f"{PANEL}.context.save()")
        path = self.page.evaluate(f"{PANEL}.context.path")
        self.page.goto(f"{self.page.url.split('/lab')[0]}/lab/tree/{path}?reset")
        self._wait_for_kernel()

    def command(self, name, **arguments):
        """Runs one of JupyterLab's commands, such as "notebook:create-output-view"."""
        self.page.evaluate(
            "async ([name, args]) => { await jupyterapp.commands.execute(name, args); }",
            [name, arguments],
        )

    def _wait_for_kernel(self):
        self.page.wait_for_function(f"{KERNEL}?.connectionStatus === 'connected'")
        self.page.evaluate(READY)


def _raise_errors(outputs):
    for output in outputs:
        if output["output_type"] == "error":
            raise KernelError(output)
