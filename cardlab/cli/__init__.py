"""The cardlab command. Each command imports what it needs, so that all of them start quickly."""

import codecs
import io
import sys
import traceback
from typing import Annotated

import typer

from cardlab.cli import check, course, flowchart, grade, play, progress, site, starter
from cardlab.errors import CardlabError, InternalError

app = typer.Typer(
    help="Learn, check and mark two card-game assignments: twenty-one and Old Maid.",
    epilog="Exit status: 0 fine, 1 the work has faults, 2 could not run.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command(context_settings={"ignore_unknown_options": True})(course.lab)
for _command in (
    *(progress.progress, course.notebooks, course.new, course.refresh, site.site, play.play),
    *(starter.starter, flowchart.flowchart, check.check, grade.grade),
):
    app.command()(_command)

_PLAIN = dict(zip("♠♡♢♣✓✗○◐“”‘’–", "SHDC+xo~\"\"''-", strict=True)) | {"…": "..."}


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"cardlab {version('cardlab')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Take the options that come before a command."""


def _spelt_out(error: UnicodeError) -> tuple[str, int]:
    """Return what to print in place of characters that the terminal does not have."""
    assert isinstance(error, UnicodeEncodeError)
    missing = error.object[error.start : error.end]
    return "".join(_PLAIN.get(c) or ascii(c)[1:-1] for c in missing), error.end


def main() -> None:
    """Run the command line, and exit with its status."""
    codecs.register_error("cardlab", _spelt_out)
    for stream, errors in (sys.stdin, "replace"), (sys.stdout, "cardlab"), (sys.stderr, "cardlab"):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=errors)
    try:
        app(prog_name="cardlab")
    except (CardlabError, InternalError) as error:
        said = str(error)
    except OSError as error:
        said = f"{error.filename}: {error.strerror}." if error.filename else str(error)
    except Exception:
        traceback.print_exc()  # Python's own status, 1, would blame the learner's work
        said = "That was a fault in cardlab itself."
    print(f"cardlab: {said}", file=sys.stderr)
    sys.exit(2)
