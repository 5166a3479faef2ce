"""The commands that deliver the course: lab and notebooks."""

from pathlib import Path
from typing import Annotated

import typer

from cardlab.cli.options import COURSE_FOLDER

# JupyterLab's options that take no value: a word after one of them is the folder.
_FLAGS = {"--no-browser", "--allow-root", "--debug", "--collaborative", "-y"}


def lab(
    words: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[FOLDER] [JUPYTERLAB'S OPTIONS]",
            help="Your own folder (cardlab-course), and options such as --port 9000.",
        ),
    ] = None,
) -> None:
    """Copy the course into a folder of your own, and open it in JupyterLab."""
    from cardlab.course import launch

    options = list(words or [])
    folder = COURSE_FOLDER
    for at, word in enumerate(options):
        before = options[at - 1] if at else "="
        if not word.startswith("-") and ("=" in before or before in _FLAGS or before[:1] != "-"):
            folder = options.pop(at)
            break
    raise typer.Exit(launch(Path(folder), options))


def notebooks(
    folder: Annotated[Path, typer.Argument(help="Your own folder.")] = Path(COURSE_FOLDER),
) -> None:
    """Copy the course into a folder of your own, or bring it up to date, and start nothing."""
    from cardlab.course.folder import update

    print(update(folder))
