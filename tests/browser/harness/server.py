"""Runs a server on the loopback address for as long as a `with` block lasts."""

import json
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
SITE = Path(__file__).parents[3] / "site"
START_SECONDS = 180
# Each redraws a part of JupyterLab at every message from the kernel, which slows the tests down.
# test_install.py plays in a JupyterLab that has them all.
BUSY_PLUGINS = (
    "@jupyterlab/application-extension:faviconbusy",
    "@jupyterlab/apputils-extension:kernel-status",
    "@jupyterlab/debugger-extension",
    "@jupyterlab/lsp-extension",
    "@jupyterlab/notebook-extension:execution-indicator",
    "@jupyterlab/running-extension",
)


@contextmanager
def serve(command, folder, lean=False):
    """Runs `command` in `folder`, apart from the user's own settings, and gives its address.

    `{port}` in the command stands for a free port. A `lean` JupyterLab lacks `BUSY_PLUGINS`.
    """
    with socket.create_server((HOST, 0)) as probe:
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory(prefix="ft-server-", ignore_cleanup_errors=True) as home:
        settings = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR", "XDG_CONFIG_HOME")
        _configure_lab(Path(home, "jupyter_config_dir"), lean)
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
def serve_jupyter(app, folder, *options, python=sys.executable, lean=False):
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
    with serve(command, folder, lean) as url:
        yield url, f"t{token}"


@contextmanager
def serve_site(site=SITE):
    """What `make site` built, in a folder of a plain web server."""
    with tempfile.TemporaryDirectory(prefix="ft-www-") as folder:
        Path(folder, "class").symlink_to(site)
        with serve([sys.executable, "-m", "http.server", "--bind", HOST, "{port}"], folder) as url:
            yield f"{url}/class/"


def _configure_lab(config, lean):
    def write(name, settings):
        (config / name).parent.mkdir(parents=True, exist_ok=True)
        (config / name).write_text(json.dumps(settings))

    user = "lab/user-settings/@jupyterlab"
    # Without an answer, JupyterLab asks about news in a box that covers the last columns.
    write(f"{user}/apputils-extension/notification.jupyterlab-settings", {"fetchNews": "false"})
    if lean:
        disabled = dict.fromkeys(BUSY_PLUGINS, True)
        write("labconfig/page_config.json", {"disabledExtensions": disabled})
        toolbar = [{"name": "executionProgress", "disabled": True}]
        write(f"{user}/notebook-extension/panel.jupyterlab-settings", {"toolbar": toolbar})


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
