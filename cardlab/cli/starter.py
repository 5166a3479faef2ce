"""The command that writes a blank assignment."""

import json
from pathlib import Path
from typing import Annotated

import typer

from cardlab.cli.options import EditionFile, GameName, chosen
from cardlab.errors import CardlabError


def starter(
    game: Annotated[GameName | None, typer.Argument(help="Not needed with --edition.")] = None,
    out: Annotated[
        Path | None,
        typer.Option("--out", "-o", help="The new file: twenty_one.py or a3Part2.py if not given."),
    ] = None,
    edition: EditionFile = None,
) -> None:
    """Write the blank assignment: a .py file for an editor, or an .ipynb workbook."""
    from cardlab.course.workbook import workbook

    assignment = chosen(game, edition)
    if assignment is None:
        raise CardlabError(f"Name a game, {' or '.join(GameName)}, or give --edition FILE.")
    path, text = out or Path(assignment.filename), assignment.starter()
    advice = f"Fill it in, and try it with: cardlab check {path}"
    if path.suffix.lower() == ".ipynb":
        text = json.dumps(workbook(assignment), indent=1, ensure_ascii=False) + "\n"
        advice = "It opens in any Jupyter that has cardlab, and needs no other file."
    if path.exists():
        raise CardlabError(f"{path} is there already, and stays as it is. Choose another name.")
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("x", encoding="utf-8") as file:
        file.write(text)
    print(f"Wrote {path}. {advice}")
