"""The cardlab command. Each command imports what it needs, so that all of them start quickly."""

import codecs
import io
import json
import random
import re
import signal
import sys
import traceback
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cardlab.errors import CardlabError

if TYPE_CHECKING:
    from cardlab.checking.assignment import Assignment

app = typer.Typer(
    help="Learn, check and mark two card-game assignments: twenty-one and Old Maid.",
    epilog="Exit status: 0 fine, 1 the work has faults, 2 could not run.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)

_COURSE_FOLDER = "cardlab-course"
# JupyterLab's options that take no value: a word after one of them is the folder.
_FLAGS = {"--no-browser", "--allow-root", "--debug", "--collaborative", "-y"}
_PLAIN = dict(zip("♠♡♢♣✓✗○“”‘’–", "SHDC+xo\"\"''-", strict=True)) | {"…": "..."}


class Game(StrEnum):
    TWENTY_ONE = "twenty-one"
    OLD_MAID = "old-maid"


CodeFile = Annotated[Path, typer.Argument(metavar="FILE", help="A .py file or a notebook.")]
Which = Annotated[
    Game | None,
    typer.Option(help="The assignment, if it should not be told from the functions there."),
]
EditionFile = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="A TOML file with an instructor's own rules and names."),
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


class Labels(StrEnum):
    CODE = "code"
    COMMENTS = "comments"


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


@app.command(context_settings={"ignore_unknown_options": True})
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
    folder = _COURSE_FOLDER
    for at, word in enumerate(options):
        before = options[at - 1] if at else "="
        if not word.startswith("-") and ("=" in before or before in _FLAGS or before[:1] != "-"):
            folder = options.pop(at)
            break
    raise typer.Exit(launch(Path(folder), options))


@app.command()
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

    usual = Path("cardlab-course")
    found = progress_in(folder or (usual if usual.is_dir() else Path()))
    if found.notice:
        print(found.notice, file=sys.stderr)
    if as_json:
        print(json.dumps([asdict(each) for each in found.activities], indent=1))
    else:
        print(replace(found, notice=""))


@app.command()
def notebooks(
    folder: Annotated[Path, typer.Argument(help="Your own folder.")] = Path(_COURSE_FOLDER),
) -> None:
    """Copy the course into a folder of your own, or bring it up to date, and start nothing."""
    from cardlab.course.folder import update

    print(update(folder))


@app.command()
def site(
    out: Annotated[Path, typer.Option("--out", "-o", help="A new folder, or an earlier site.")],
    edition: EditionFile = None,
) -> None:
    """Build the course as a static web site, which a learner needs nothing installed to use."""
    from cardlab.course.site import build, notebooks_for

    signal.signal(signal.SIGTERM, signal.default_int_handler)  # as good as Ctrl-C
    build(out, notebooks_for(_chosen(None, edition)))
    print(f"Built the site in {out}. Put that folder on any web server, or try it with:")
    print(f'python -m http.server --bind 127.0.0.1 --directory "{out}"')


@app.command()
def play(
    game: Game,
    seed: Annotated[int | None, typer.Option(help="The same seed deals the same cards.")] = None,
) -> None:
    """Play a game in the terminal."""
    from cardlab import old_maid

    random.seed(seed)
    if game is Game.TWENTY_ONE:
        print(_game_of_twenty_one())
        return
    try:
        old_maid.play()
    except (KeyboardInterrupt, EOFError):
        print("\nThanks for playing. Goodbye!")


def _game_of_twenty_one() -> str:
    """Return both hands of a new game, and why the winner won."""
    from cardlab.cards import hand_text
    from cardlab.twenty_one import generate_deck, play, score_hand, shuffle

    winner, winning, losing = play(shuffle(generate_deck()))
    loser = "dealer" if winner == "player" else "player"
    won, lost = score_hand(winning), score_hand(losing)
    if lost > 21:
        why = f"the {loser} went over 21"
    elif won == lost:
        why = f"both have {won}, and a tie goes to the dealer"
    else:
        why = f"{won} beats {lost}"
    shown = {winner: f"{hand_text(winning)}  ({won})", loser: f"{hand_text(losing)}  ({lost})"}
    return f"Player: {shown['player']}\nDealer: {shown['dealer']}\nThe {winner} wins: {why}."


def _chosen(game: Game | None, edition: Path | None) -> "Assignment | None":
    """Return the assignment that a game's name, an edition, or both of them ask for."""
    from cardlab.assignments.catalogue import ASSIGNMENTS, read_edition

    if edition is None:
        return ASSIGNMENTS[game] if game else None
    assignment = read_edition(edition)
    if game and game != assignment.name:
        raise CardlabError(f"{edition} is an edition of {assignment.name}, and not of {game}.")
    return assignment


@app.command()
def starter(
    game: Annotated[Game | None, typer.Argument(help="Not needed with --edition.")] = None,
    out: Annotated[
        Path | None,
        typer.Option("--out", "-o", help="The new file: twenty_one.py or a3Part2.py if not given."),
    ] = None,
    edition: EditionFile = None,
) -> None:
    """Write the blank assignment: a .py file for an editor, or an .ipynb workbook."""
    from cardlab.course.workbook import workbook

    assignment = _chosen(game, edition)
    if assignment is None:
        raise CardlabError(f"Name a game, {' or '.join(Game)}, or give --edition FILE.")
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


@app.command()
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
    labels: Annotated[Labels, typer.Option(help="What to write in the symbols.")] = Labels.CODE,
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


@app.command()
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
        found = check_file(file, _chosen(assignment, edition), thorough, timeout)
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


@app.command()
def grade(
    download: Annotated[
        Path, typer.Argument(metavar="FOLDER|ZIP", help="The submissions, as downloaded.")
    ],
    out: Annotated[Path, typer.Option("--out", "-o", help="The folder for the results.")],
    assignment: Which = None,
    weight: Weights = None,
    timeout: Seconds = 10,
    edition: EditionFile = None,
    by_hand: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME=N", help="Add a criterion that you mark in adjustments.csv. Repeatable."
        ),
    ] = None,
    gradebook: Annotated[
        Path | None,
        typer.Option(
            metavar="EXPORT.csv", help="A Canvas, Moodle or Brightspace sheet to fill in."
        ),
    ] = None,
    column: Annotated[
        str | None,
        typer.Option(metavar="HEADER", help="The gradebook's column, if it has several."),
    ] = None,
    workers: Annotated[
        int | None,
        typer.Option(min=1, help="Submissions at a time; one for each core if not given."),
    ] = None,
) -> None:
    """Mark a whole class: marks.csv, a page for each student, and index.html."""
    from cardlab.marking.processes import Pool

    if column is not None and not gradebook:
        raise CardlabError("--column chooses a column of a sheet. Give the sheet with --gradebook.")
    with Pool() as pool:  # its worker gets ready while the rest is imported
        from cardlab.marking import grading, terminal
        from cardlab.marking.exports import read_export

        which = _chosen(assignment, edition)
        export = read_export(gradebook, column) if gradebook else None
        with terminal.progress() as show:
            graded = grading.grade(
                download,
                out,
                which,
                weights=weight or (),
                by_hand=by_hand or (),
                export=export,
                seconds=timeout,
                workers=workers,
                progress=show,
                stopped=terminal.interruptions(),
                pool=pool,
            )
    terminal.tell(graded, out)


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
    except CardlabError as error:
        said = str(error)
    except OSError as error:
        said = f"{error.filename}: {error.strerror}." if error.filename else str(error)
    except Exception:
        traceback.print_exc()  # Python's own status, 1, would blame the learner's work
        said = "That was a fault in cardlab itself."
    print(f"cardlab: {said}", file=sys.stderr)
    sys.exit(2)
