"""The command line: `python -m ft_widget site FOLDER`."""

import argparse
import sys
from pathlib import Path

from .site import BuildError, build_site


def main(words: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m ft_widget")
    about = "Build a web site with the board, the course and the notebooks."
    site = parser.add_subparsers(required=True).add_parser("site", help=about, description=about)
    site.add_argument("folder", type=_folder, metavar="FOLDER", help="where to write the site")
    site.add_argument("--course", type=_folder, help="a folder of lessons, in place of ours")
    site.add_argument("--files", type=_folder, help="a folder of more files to publish")
    try:
        build_site(**vars(parser.parse_args(words)))
    except (BuildError, OSError) as error:
        sys.exit(f"The site was not built. {error}")


def _folder(text: str) -> Path:
    return Path(text).expanduser().resolve()


if __name__ == "__main__":
    main()
