"""Runs a server on the loopback address for as long as a `with` block lasts."""

import os
import secrets
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

HOST = "127.0.0.1"
START_SECONDS = 180


@contextmanager
def serve(command, folder):
    """Runs `command` in `folder`, apart from the user's own settings, and gives its address.

    `{port}` in the command stands for a free port.
    """
    with socket.create_server((HOST, 0)) as probe:
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory(prefix="ft-server-", ignore_cleanup_errors=True) as home:
        settings = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR", "XDG_CONFIG_HOME")
        _decline_news(Path(home, "jupyter_config_dir"))
        log = Path(home, "server.log")
        with log.open("w") as output:
            process = subprocess.Popen(
                [str(word).replace("{port}", str(port)) for word in command],
                cwd=folder,
                env=os.environ | {name: str(Path(home, name.lower())) for name in settings},
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
            )
        try:
            _wait_until_listening(process, port, log)
            yield f"http://{HOST}:{port}"
        finally:
            process.terminate()
            try:
                process.wait(30)
            except subprocess.TimeoutExpired:
                process.kill()


@contextmanager
def serve_jupyter(app, folder, *options, python=sys.executable):
    """Runs a Jupyter application, such as "jupyterlab", and gives its address and token."""
    token = secrets.token_hex(16)
    command = [
        *(python, "-m", app, "--no-browser", "--allow-root", "--expose-app-in-browser"),
        *(f"--ip={HOST}", "--port={port}", "--ServerApp.port_retries=0"),
        f"--IdentityProvider.token=t{token}",
        # These three would ask the internet.
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
        *options,
    ]
    with serve(command, folder) as url:
        yield url, f"t{token}"


@contextmanager
def serve_site():
    """What `make site` built, in a folder of a plain web server."""
    with tempfile.TemporaryDirectory(prefix="ft-www-") as folder:
        Path(folder, "class").symlink_to(Path(__file__).parents[3] / "site")
        with serve([sys.executable, "-m", "http.server", "--bind", HOST, "{port}"], folder) as url:
            yield f"{url}/class/"


def _decline_news(config):
    """Or JupyterLab asks about it, in a box that covers the last columns."""
    folder = config / "lab/user-settings/@jupyterlab/apputils-extension"
    folder.mkdir(parents=True)
    (folder / "notification.jupyterlab-settings").write_text('{"fetchNews": "false"}')


def _wait_until_listening(process, port, log):
    deadline = time.monotonic() + START_SECONDS
    while process.poll() is None and time.monotonic() < deadline:
        try:
            socket.create_connection((HOST, port)).close()
        except ConnectionRefusedError:
            time.sleep(0.1)
        else:
            return
    raise RuntimeError(f"The server did not start:\n{log.read_text()}")
