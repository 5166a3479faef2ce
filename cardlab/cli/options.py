"""The arguments and options that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cardlab.errors import CardlabError

if TYPE_CHECKING:
    from cardlab.checking.assignment import Assignment

COURSE_FOLDER = "cardlab-course"


class GameName(StrEnum):
    TWENTY_ONE = "twenty-one"
    OLD_MAID = "old-maid"


CodeFile = Annotated[Path, typer.Argument(metavar="FILE", help="A .py file or a notebook.")]
Which = Annotated[
    GameName | None,
    typer.Option(help="The assignment, if it should not be told from the functions there."),
]
EditionFile = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="A TOML file with an instructor's own rules and names."),
]
CourseSource = Annotated[
    Path | None,
    typer.Option("--from", metavar="FOLDER", help="An instructor's own course: see cardlab new."),
]
Weights = Annotated[
    list[str] | None,
    typer.Option(
        "--weight", "-w", metavar="NAME=N", help="A function's highest mark, if not 1. Repeatable."
    ),
]
Seconds = Annotated[
    float, typer.Option(min=0.1, max=3600, help="Seconds of processor time for each function.")
]


def chosen(game: GameName | None, edition: Path | None) -> "Assignment | None":
    """Return the assignment that a game's name, an edition, or both of them ask for."""
    from cardlab.assignments.catalogue import ASSIGNMENTS, read_edition

    if edition is None:
        return ASSIGNMENTS[game] if game else None
    assignment = read_edition(edition)
    if game and game != assignment.name:
        raise CardlabError(f"{edition} is an edition of {assignment.name}, and not of {game}.")
    return assignment
