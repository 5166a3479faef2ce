"""The commands that make and deliver a course."""

from pathlib import Path
from typing import Annotated

import typer

from cardlab.cli.options import COURSE_FOLDER, CourseSource
from cardlab.errors import CardlabError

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
    source: CourseSource = None,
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
    raise typer.Exit(launch(Path(folder), options, source))


def notebooks(
    folder: Annotated[Path, typer.Argument(help="Your own folder.")] = Path(COURSE_FOLDER),
    source: CourseSource = None,
) -> None:
    """Copy the course into a folder of your own, or bring it up to date, and start nothing."""
    from cardlab.course.folder import update

    print(update(folder, source))


def new(folder: Annotated[Path, typer.Argument(help="A new or empty folder.")]) -> None:
    """Make a course repository of your own, in which pytest runs every notebook."""
    from cardlab.course.repository import create

    create(folder)
    print(f"Made a course in {folder}. Run pytest there. Its README.md lists the other commands.")


def refresh(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="[NOTEBOOK]...",
            help="Notebooks or folders. If not given: all of this course repository.",
        ),
    ] = None,
) -> None:
    """Run notebooks and store their outputs, for pytest to compare with."""
    from cardlab.course import outputs, record

    if not paths and not (Path(record.NAME).exists() and not outputs.is_generated(Path())):
        raise CardlabError("This folder was not made by cardlab new. Name the notebooks to run.")
    found = [
        notebook
        for path in paths or [Path()]
        for notebook in (outputs.notebooks_under(path) if path.is_dir() else [path])
    ]
    if not found:
        raise CardlabError("There are no notebooks there.")
    status = 0
    for path in found:
        try:
            print(f"{path}: {'refreshed' if outputs.refresh(path) else 'unchanged'}", flush=True)
        except outputs.NotRefreshed as error:
            print(f"{path}: not changed. {error}", flush=True)
            status = 1
    raise typer.Exit(status)
