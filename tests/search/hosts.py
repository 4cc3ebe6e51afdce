"""The two engines that run the core."""

import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
HOSTS = {
    "wasmtime": [sys.executable],
    "Pyodide": [shutil.which("node") or "node", ROOT / "js" / "pyodide.mjs"],
}


def run_tool(host, tool, *arguments):
    command = [*HOSTS[host], ROOT / "tools" / tool, *arguments]
    return subprocess.check_output(command, text=True).splitlines()
