"""The command that lists saved answers."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from cardlab.cli.options import COURSE_FOLDER


def progress(
    folder: Annotated[
        Path | None,
        typer.Argument(help="Your own folder: cardlab-course if it is here, or else this one."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, for a program.")] = False,
) -> None:
    """List every activity of the lessons, and whether it is done."""
    from dataclasses import asdict, replace

    from cardlab.practice.overview import progress_in

    usual = Path(COURSE_FOLDER)
    found = progress_in(folder or (usual if usual.is_dir() else Path()))
    if found.notice:
        print(found.notice, file=sys.stderr)
    if as_json:
        print(json.dumps([asdict(each) for each in found.activities], indent=1))
    else:
        print(replace(found, notice=""))
