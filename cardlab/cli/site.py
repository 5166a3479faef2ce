"""The command that builds the web site."""

import signal
from pathlib import Path
from typing import Annotated

import typer

from cardlab.cli.options import CourseSource


def site(
    out: Annotated[Path, typer.Option("--out", "-o", help="A new folder, or an earlier site.")],
    edition: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="FILE",
            help="A TOML file with an instructor's own rules and names. One for each game.",
        ),
    ] = None,
    source: CourseSource = None,
) -> None:
    """Build the course as a static web site, which a learner needs nothing installed to use."""
    from cardlab.assignments.catalogue import read_edition
    from cardlab.course.site import build

    signal.signal(signal.SIGTERM, signal.default_int_handler)  # as good as Ctrl-C
    build(out, source, [read_edition(path) for path in edition or ()])
    print(f"Built the site in {out}. Put that folder on any web server, or try it with:")
    print(f'python -m http.server --bind 127.0.0.1 --directory "{out}"')
