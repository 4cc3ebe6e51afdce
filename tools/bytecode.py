"""Adds bytecode to the site's archives, or each visitor's browser would compile them at each start.

tools/build_site.py runs this in Pyodide, with their folder last on its path.
"""

import marshal
import sys
import warnings
from contextlib import suppress
from importlib.util import MAGIC_NUMBER, cache_from_source, source_hash
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

HEADER = MAGIC_NUMBER + (3).to_bytes(4, "little")  # flags: valid while the source has this hash
SELDOM_USED = ("pygments/lexers/", "numpy/", "jedi/third_party/", "joblib/test/")


def add_bytecode(path: Path) -> None:
    with ZipFile(path, "a", ZIP_DEFLATED) as archive:
        for name in archive.namelist():
            if name.endswith(".py") and not name.startswith(SELDOM_USED):
                with suppress(SyntaxError), warnings.catch_warnings(action="ignore"):
                    code = compile(source := archive.read(name), name, "exec", dont_inherit=True)
                    # A wheel is unpacked, but the standard library is imported from its archive.
                    cached = cache_from_source(name) if path.suffix == ".whl" else f"{name}c"
                    archive.writestr(cached, HEADER + source_hash(source) + marshal.dumps(code))


if __name__ == "__main__":
    folder = Path(sys.path[-1])
    for path in (*folder.glob("*.whl"), folder / "python_stdlib.zip"):
        add_bytecode(path)
