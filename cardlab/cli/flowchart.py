"""The command that draws a function in a file."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from cardlab.cli.options import CodeFile
from cardlab.errors import CardlabError


class LabelKind(StrEnum):
    CODE = "code"
    COMMENTS = "comments"


class Page(StrEnum):
    A4 = "a4"
    LETTER = "letter"
    SLIDE = "slide"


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
    page: Annotated[
        Page | None, typer.Option(case_sensitive=False, help="Fit it on pages of this size.")
    ] = None,
    title: Annotated[str | None, typer.Option(help="The title of each page.")] = None,
    name: Annotated[str, typer.Option(help="Your name, to go under the title.")] = "",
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
    written = chart.save(out, page=page, title=title, name=name) or [str(out)]
    if not function and not whole and chart.name != "play":
        print(f"Note: The file has no play, so this is the chart of {chart.name}.", file=sys.stderr)
    for fault in script.faults:
        print(f"Note: {fault}", file=sys.stderr)
    print(f"Wrote {', '.join(written)}.")
