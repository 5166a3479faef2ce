"""The flowchart of something in a saved file. Nothing in the file is run."""

from cardlab.assignments.catalogue import BUILT_IN
from cardlab.charts import Flowchart, chart_of, subjects
from cardlab.charts.input_output import io_names, uses_in
from cardlab.charts.labels import Labels
from cardlab.errors import CardlabError
from cardlab.handin.recognition import edition_in
from cardlab.reading.script import Script
from cardlab.running.source import Source


def chart_in(script: Script, name: str | None = None, labels: Labels = "code") -> Flowchart:
    """Return the chart of the function, method or inner function with that name.

    With no name it is that of the function that plays a game, or else of the only function, or
    else of the whole script.
    """
    if name is not None and name in script.functions:
        return _chart(script, script.source_of(name), labels)
    cells = [cell.text for cell in script.cells]
    definitions = subjects.definitions_in(cells)
    names = list(dict.fromkeys([*script.functions, *definitions]))
    if name is None:
        carried = edition_in(script)
        games = (each.main.name for each in ([carried] if carried else BUILT_IN))
        found_games = (subjects.names_matching(game, names) for game in games)
        fitting = next(filter(None, found_games), None) or subjects.outermost(names)
        if not fitting or len(fitting) > 1 and subjects.does_something(cells):
            return script_chart(script, labels)
        refusal = "Say which function to draw, after the file's name."
    else:
        fitting = subjects.names_matching(name, names)
        refusal = f"The file has {'more than one' if fitting else 'no'} function called {name}."
    if len(fitting) != 1:
        there = ", ".join(fitting or names)
        there = f"The functions there are: {there}." if there else "It defines no functions."
        raise CardlabError(f"{refusal} {there}")
    (found,) = fitting
    source = script.source_of(found) if found in script.functions else definitions[found]
    return _chart(script, source, labels)


def script_chart(script: Script, labels: Labels = "code") -> Flowchart:
    """Return the chart of all the code in a file, with each def as one statement."""
    if errors := [s.syntax_error for s in script.statements if s.syntax_error]:
        raise CardlabError(f"The script cannot be read. {errors[0]}")
    source = subjects.whole_script([cell.text for cell in script.cells], "the script")
    if not source.node.body:
        raise CardlabError("The file has no code to draw.")
    return _chart(script, source, labels)


def _chart(script: Script, source: Source, labels: Labels) -> Flowchart:
    return chart_of(source, labels, io_names(*(uses_in(cell.text) for cell in script.cells)))
