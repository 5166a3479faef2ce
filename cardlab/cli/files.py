"""The commands for one file of work: starter, flowchart and check."""

import json
import re
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from cardlab.cli.options import CodeFile, EditionFile, GameName, Seconds, Weights, Which, chosen
from cardlab.errors import CardlabError


class LabelKind(StrEnum):
    CODE = "code"
    COMMENTS = "comments"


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


def flowchart(
    file: CodeFile,
    out: Annotated[Path, typer.Option("--out", "-o", help="A .svg, .png, .pdf or .dot file.")],
    function: Annotated[
        str | None,
        typer.Argument(
            metavar="[FUNCTION]",
            help="Such as play or Hand.total. If not given: play, the only one, or the script.",
        ),
    ] = None,
    labels: Annotated[
        LabelKind, typer.Option(help="What to write in the symbols.")
    ] = LabelKind.CODE,
    whole: Annotated[bool, typer.Option("--script", help="Draw the whole script.")] = False,
) -> None:
    """Draw the flowchart of a function in a file, or of a script. Nothing in the file is run."""
    from cardlab.handin.file_chart import chart_in, script_chart
    from cardlab.reading.script import read_script

    script = read_script(file)
    if out.exists() and out.samefile(file):
        raise CardlabError(f"The chart would replace {file}. Choose another name.")
    if whole and function:
        raise CardlabError(f"Give {function} or --script, not both.")
    chart = (
        script_chart(script, labels.value) if whole else chart_in(script, function, labels.value)
    )
    chart.save(out)
    if not function and not whole and chart.name != "play":
        print(f"Note: The file has no play, so this is the chart of {chart.name}.", file=sys.stderr)
    for fault in script.faults:
        print(f"Note: {fault}", file=sys.stderr)
    print(f"Wrote {out}.")


def check(
    file: CodeFile,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print Gradescope's results.json.")
    ] = False,
    thorough: Annotated[
        bool, typer.Option("--thorough", help="Try twenty-one's play on every ending.")
    ] = False,
    assignment: Which = None,
    weight: Weights = None,
    timeout: Seconds = 10,
    edition: EditionFile = None,
) -> None:
    """Check every function in a file."""
    from cardlab.marking.scheme import weights_for
    from cardlab.marking.submission import check_file

    try:
        found = check_file(file, chosen(assignment, edition), thorough, timeout)
        weights = weights_for(found.assignment, weight or ())
    except CardlabError as error:
        if as_json:  # Gradescope needs a result to show, even so
            result = {"score": 0, "output": str(error), "output_format": "text", "tests": []}
            print(json.dumps(result, indent=2))
        raise
    # What a learner's code printed is quoted in reports, and must not steer the terminal.
    text = re.sub(r"[\0-\x08\x0b-\x1f\x7f-\x9f]", lambda m: ascii(m[0])[1:-1], str(found))
    print(json.dumps(found.gradescope(weights), indent=2) if as_json else text)
    raise typer.Exit(0 if found.fine else 1)
