"""The texts in a game's folder that are written anew for each edition."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined, Template

from cardlab.checking.assignment import Assignment


def template_of(assignment: Assignment, name: str) -> Template:
    """Return the template of that name in the folder of the assignment's game."""
    return _templates().get_template(f"{assignment.name.replace('-', '_')}/{name}")


@cache
def _templates() -> Environment:
    loader = PackageLoader("cardlab.assignments", ".")
    return Environment(loader=loader, trim_blocks=True, undefined=StrictUndefined)
