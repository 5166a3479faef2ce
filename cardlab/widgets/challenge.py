"""The last cell of a workbook, which offers the same game under new rules."""

from inspect import isfunction
from pathlib import Path

from cardlab.assignments.catalogue import assignment_of, exercise_for, parse_edition
from cardlab.assignments.checks import check
from cardlab.cards import Picture
from cardlab.checking.assignment import Assignment
from cardlab.course.shipped import as_text
from cardlab.course.workbook import workbook
from cardlab.handin.saving import save
from cardlab.practice.challenges import CHALLENGES, Challenge
from cardlab.practice.staged_help import HelpStep, saved_help
from cardlab.practice.store import course_store
from cardlab.running.source import Function, plain_function
from cardlab.widgets.pictures import line, notice, prose, stack


def next_challenge(play: Function) -> Picture:
    """Once all of play's workbook passes, return a link to the same game under new rules.

    That notebook is written beside this one, unless it is there already. An instructor's edition
    has rules of its own, so it is offered no others.
    """
    assignment, home = assignment_of(exercise_for(play)), plain_function(play).__globals__
    for name in assignment.exercises:
        if not isfunction(home.get(name)) or check(home[name]).status != "passed":
            return prose(
                f"`{name}` does not pass yet. When all functions pass, run this cell again."
            )
    challenge, text = CHALLENGES[assignment.name], assignment.edition.text
    if not text:
        return stack(_mark_done(challenge.workbook, assignment), _offer(challenge))
    if text == challenge.edition.strip():
        well_done = "✓ You wrote the whole game under new rules. This challenge is done."
        return stack(_mark_done(challenge.name, assignment), line(well_done, bold=True))
    return line("✓ All your functions pass.", bold=True)


def _mark_done(name: str, assignment: Assignment) -> Picture:
    """Save that a workbook passed, and return any notice about the file of answers."""
    store = course_store()
    entry = store.entry(name)
    if any(saved_help(e).highest is HelpStep.SOLUTION for e in assignment.exercises.values()):
        entry = entry.after_showing()
    store.save(name, entry.tried(None, True, ""))
    return notice(store.notices())


def _offer(challenge: Challenge) -> Picture:
    path = Path(f"{challenge.name}.ipynb")
    if not path.exists():
        save(path, as_text(workbook(parse_edition(challenge.edition), challenge=True)).encode())
    passed = line("✓ All your functions pass.", bold=True)
    offer = line(
        "Now write the same game under new rules, which no lesson solves. It is practice, in a "
        "notebook of its own. This workbook and the files that you hand in do not change."
    )
    link = Picture(f'<p><b><a href="{path}">Open {path}</a></b></p>', f"Open {path}")
    return stack(passed, offer, link)
