"""The command that builds the web site."""

import signal
from pathlib import Path
from typing import Annotated

import typer

from cardlab.cli.options import EditionFile, chosen


def site(
    out: Annotated[Path, typer.Option("--out", "-o", help="A new folder, or an earlier site.")],
    edition: EditionFile = None,
) -> None:
    """Build the course as a static web site, which a learner needs nothing installed to use."""
    from cardlab.course.site import build, notebooks_for

    signal.signal(signal.SIGTERM, signal.default_int_handler)  # as good as Ctrl-C
    build(out, notebooks_for(chosen(None, edition)))
    print(f"Built the site in {out}. Put that folder on any web server, or try it with:")
    print(f'python -m http.server --bind 127.0.0.1 --directory "{out}"')
