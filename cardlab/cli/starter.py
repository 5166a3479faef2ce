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
        typer.Option("--out", "-o", help="The new file: NAME.py, NAME.ipynb or NAME.html."),
    ] = None,
    edition: EditionFile = None,
) -> None:
    """Write the blank assignment: a .py file, an .ipynb workbook, or an .html handout."""
    from cardlab.course.handout import handout
    from cardlab.course.workbook import workbook

    assignment = chosen(game, edition)
    if assignment is None:
        raise CardlabError(f"Name a game, {' or '.join(GameName)}, or give --edition FILE.")
    path = out or Path(assignment.filename)
    match path.suffix.lower():
        case ".py" | ".pyw" | ".txt" | "":
            text, advice = (
                assignment.starter(),
                f"Fill it in, and try it with: cardlab check {path}",
            )
        case ".ipynb":
            text = json.dumps(workbook(assignment), indent=1, ensure_ascii=False) + "\n"
            advice = "It opens in any Jupyter that has cardlab, and needs no other file."
        case ".html" | ".htm":
            text, advice = handout(assignment), "Post it, or open it in a browser and print it."
        case ending:
            raise CardlabError(
                f"{path} was not written: cardlab cannot make a {ending} file. The name can end in "
                ".py, .ipynb or .html. For a PDF, print the .html from a browser."
            )
    if path.exists():
        raise CardlabError(f"{path} is there already, and stays as it is. Choose another name.")
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("x", encoding="utf-8") as file:
        file.write(text)
    print(f"Wrote {path}. {advice}")
