import json
import subprocess
from pathlib import Path

import pytest

JS = Path(__file__).parents[3] / "js"


@pytest.fixture(scope="session")
def page_reads(tmp_path_factory):
    """Runs the site's own decoder on some links. It gives each one's game, or the error's name."""
    script = tmp_path_factory.mktemp("links") / "read.mjs"
    options = ["--bundle", "--platform=node", "--format=esm", f"--outfile={script}"]
    bundler = JS / "node_modules" / ".bin" / "esbuild"
    subprocess.run([bundler, JS / "tests" / "site" / "read-links.ts", *options], check=True)

    def read(links):
        hashes = json.dumps(["#" + link.partition("#")[2] for link in links]).encode()
        run = subprocess.run(["node", script], input=hashes, stdout=subprocess.PIPE, check=True)
        return json.loads(run.stdout)

    return read
