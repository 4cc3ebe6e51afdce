"""The core's source, built natively with the address and undefined-behaviour sanitizers."""

import struct
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

from ft_widget.search import workspace

CORE = Path(__file__).parents[2] / "core"
SOURCES = [it for it in CORE.glob("*/*.c") if it.name != "heap.c"]  # the harness has its own
SANITIZE = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
# GCC 12's sanitizer fails at random if a newer kernel chooses the program's address.
LINK = ["-rdynamic", "-no-pie"]
OPTIONS = {"ASAN_OPTIONS": "detect_leaks=0:max_malloc_fill_size=1000000"}  # new memory is garbage


class Native:
    """Takes the place of an instance of the WebAssembly module."""

    size = 0

    def __init__(self, process):
        self._process = process

    def call(self, job, request):
        self._process.stdin.write(struct.pack("28sI", job.encode(), len(request)) + request)
        self._process.stdin.flush()
        length = self._process.stdout.read(4)
        assert length, self._process.stderr.read().decode()
        return self._process.stdout.read(4 * struct.unpack("i", length)[0])


@pytest.fixture(scope="session")
def natively(tmp_path_factory):
    """Within `with natively():`, every search runs under the sanitizers."""
    program, harness = tmp_path_factory.mktemp("core") / "core", Path(__file__).parent
    command = ["cc", "-std=gnu17", "-O1", "-g", *SANITIZE, *LINK, f"-I{CORE}", "-o", program]
    subprocess.run([*command, harness / "harness.c", *SOURCES], check=True)
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)

    @contextmanager
    def natively():
        with pytest.MonkeyPatch.context() as patch, ExitStack() as processes:

            def start():
                process = subprocess.Popen(program, env=OPTIONS, **pipes)
                return Native(processes.enter_context(process))

            patch.setattr(workspace, "new_instance", start)
            patch.setattr(workspace, "_pool", type(workspace._pool)(list))
            yield

    return natively


@pytest.fixture(scope="module")
def sanitized(natively):
    with natively():
        yield
