"""Adds bytecode to the site's archives, or each visitor's browser would compile them at each start.

packages.py runs this in Pyodide, with their folder as /archives.
"""

import marshal
import warnings
from contextlib import suppress
from importlib.util import MAGIC_NUMBER, cache_from_source, source_hash
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

HEADER = MAGIC_NUMBER + (3).to_bytes(4, "little")  # flags: valid while the source has this hash
SELDOM_USED = ("pygments/lexers/", "numpy/", "jedi/third_party/", "joblib/test/")


def add_bytecode(path: Path) -> None:
    with ZipFile(path, "a") as archive:
        for name in archive.namelist():
            if name.endswith(".py") and not name.startswith(SELDOM_USED):
                with suppress(SyntaxError), warnings.catch_warnings(action="ignore"):
                    code = compile(source := archive.read(name), name, "exec", dont_inherit=True)
                    # A wheel is unpacked, but the standard library is imported from its archive.
                    cached = cache_from_source(name) if path.suffix == ".whl" else f"{name}c"
                    data = HEADER + source_hash(source) + marshal.dumps(code)
                    # With no date, so that a wheel keeps its address from one build to the next.
                    archive.writestr(ZipInfo(cached), data, ZIP_DEFLATED)


if __name__ == "__main__":
    folder = Path("/archives")
    for path in (*folder.glob("*.whl"), folder / "python_stdlib.zip"):
        add_bytecode(path)
