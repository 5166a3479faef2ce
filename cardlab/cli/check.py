"""The command that checks one file."""

import json
import re
from typing import Annotated

import typer

from cardlab.cli.options import CodeFile, EditionFile, Seconds, Weights, Which, chosen
from cardlab.errors import CardlabError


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
    """Check every function in a file or a workbook. The status is 0 only if all of them pass."""
    from cardlab.marking.check_file import check_file
    from cardlab.marking.scheme import weights_for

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
