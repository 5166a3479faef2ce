"""The statements that go into the file to hand in, taken from the cells that have run.

All of it is what the learner wrote. A variable's present value is never used, since playing a
game may have changed it.
"""

import ast
import io
import sys
import tokenize
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum, auto
from itertools import dropwhile, takewhile
from types import FunctionType, ModuleType

from cardlab.checking.assignment import Assignment
from cardlab.checking.edition import EDITION_VARIABLE
from cardlab.errors import CardlabError
from cardlab.reading.history import Home, script_that_ran
from cardlab.reading.needs import IMPORTS, Needed, Needs
from cardlab.reading.script import Script, Statement
from cardlab.running import source

_LONGEST_SIGNATURE = 5  # lines. A longer cell of nothing but comments is old code.


class Section(IntEnum):
    """The parts of a file, in their order."""

    SIGNATURE = auto()
    IMPORT = auto()
    SETUP = auto()  # variables and classes, and the functions that they call
    GIVEN = auto()
    HELPER = auto()
    EXERCISE = auto()


@dataclass(frozen=True)
class Excerpt:
    """One top-level statement, with its comments."""

    section: Section
    code: str
    names: frozenset[str] = frozenset()  # for which it is there
    is_model: bool = False  # it is one of cardlab's own answers


def excerpts_for(functions: Sequence[FunctionType], assignment: Assignment) -> list[Excerpt]:
    """Return functions, all that they need, and their notebook's given functions and signature.

    They are in an order in which they can run. Raises CardlabError for what cannot be written.
    """
    found: list[Excerpt] = []
    for home in {id(each.__globals__): each.__globals__ for each in functions}.values():
        own = [each for each in functions if each.__globals__ is home]
        script = script_that_ran(home, own)
        names = [each.__name__ for each in own]
        if nested := [name for name in names if name not in script.functions]:
            raise CardlabError(
                f"{nested[0]} was made inside another function, so it cannot be written to a "
                "file. Define it at the left margin of a cell."
            )
        names += [name for name in assignment.given if name in script.functions]
        if not _is_model(home):
            found.append(Excerpt(Section.SIGNATURE, _signature(script, names)))
        found += excerpts_in(script, names, assignment, home)
    written = {name for each in found if not each.is_model for name in each.names}
    return [e for e in found if e.code and not (e.is_model and e.names & written)]


def excerpts_in(
    script: Script, names: Iterable[str], assignment: Assignment, home: Home
) -> Iterator[Excerpt]:
    """Yield what names need from a script, whose variables are now those of home."""
    needs = Needs(script, assignment.exercises)
    needed = needs.of(names)
    _require_made(needed, script, home)
    setup = [s for s in script.statements if s in needed.statements and not s.defines]
    early: dict[Statement, None] = {}
    for statement in setup:
        called = needs.of([*statement.reads[0], *statement.reads[1]]).statements
        early |= dict.fromkeys([*(each for each in called if each.defines), statement])
    is_model = _is_model(home)
    for statement in dict.fromkeys([*early, *needed.statements]):
        for_names, name = frozenset(needed.statements.get(statement, ())), statement.defines
        if isinstance(statement.node, IMPORTS):
            for each in sorted(for_names):
                yield from _imported(each, needed.users[each], statement.node, assignment, home)
            continue
        if found := cardlab_import(statement):
            raise _foreign(min(for_names), f"`{ast.unparse(found)}`", "cardlab")
        section = Section.SETUP if statement in early else section_of(name, assignment)
        code = source.without_annotations(statement.code) if is_model else _commented(statement)
        yield Excerpt(section, code, for_names, is_model)


def section_of(function: str, assignment: Assignment) -> Section:
    if function in assignment.given:
        return Section.GIVEN
    return Section.EXERCISE if function in assignment.exercises else Section.HELPER


def joined(excerpts: Iterable[Excerpt]) -> str:
    """Return the code of excerpts, with the usual blank lines between them."""
    text, last, after_block = "", None, False
    for excerpt in excerpts:
        body = source.parse(excerpt.code).body
        is_block = any(isinstance(node, source.Definition | ast.ClassDef) for node in body)
        if last and (is_block or after_block):
            text += "\n\n"
        elif last and last != excerpt.section:
            text += "\n"
        text, last, after_block = text + excerpt.code, excerpt.section, is_block
    return text


def cardlab_import(statement: Statement) -> ast.stmt | None:
    """Return the part of a statement that imports cardlab, if there is one."""
    for part in ast.walk(statement.node) if isinstance(statement.node, ast.AST) else ():
        if isinstance(part, IMPORTS):
            modules = [getattr(part, "module", None) or alias.name for alias in part.names]
            if any(module.partition(".")[0] == "cardlab" for module in modules):
                return part
    return None


def last_line(statement: Statement) -> int:
    """Return the line on which a statement ends, with the indented comments that close it."""
    lines, end = statement.cell.lines, statement.span[-1]
    below = range(end + 1, statement.room.stop if statement.room else 0)
    inside = takewhile(lambda number: not lines[number - 1][:1].strip(), below)
    return max((number for number in inside if lines[number - 1].strip()), default=end)


def _is_model(home: Home) -> bool:
    return str(home.get("__name__")).startswith("cardlab.")


def _require_made(needed: Needed, script: Script, home: Home) -> None:
    """Raise CardlabError if the functions use a variable that the statements do not make."""
    made = {name for names in needed.statements.values() for name in names}
    for statement in needed.statements:
        parts = ast.walk(statement.node) if isinstance(statement.node, ast.AST) else ()
        made.update(*(part.names for part in parts if isinstance(part, ast.Global)))
    for name, user in needed.users.items():
        if name == EDITION_VARIABLE:
            raise _foreign(user, name, "cardlab")
        # A notebook has an exit, a quit and an open of its own.
        if name in made or name not in home or name in ("exit", "quit", "open") or name[:2] == "__":
            continue
        if script.setters(name):
            raise CardlabError(
                f"{user} uses {name}, which was made by playing a game. Make {name} inside the "
                "function that uses it, or pass it as an argument, and run that cell again."
            )
        raise CardlabError(
            f"{user} uses {name}, and the code that made {name} cannot be found. "
            f"Give it its value in a cell, as in `{name} = ...`, and run that cell."
        )


def _imported(
    name: str, user: str, node: ast.Import | ast.ImportFrom, assignment: Assignment, home: Home
) -> Iterator[Excerpt]:
    """Yield an import of name from Python's library, or else the code that it imports."""
    bound = (a for a in node.names if name in (a.asname, a.name.partition(".")[0]))
    alias = next(bound, node.names[0])  # or else the star
    within = getattr(node, "module", None)
    module, original = within or alias.name, alias.name if alias.name != "*" else name
    theirs = vars(sys.modules.get(module, ModuleType(module)))
    is_learners = not source.in_library(theirs.get("__file__") or "<frozen>")
    if module.partition(".")[0] in sys.stdlib_module_names:
        if alias.name != "*":
            node = ast.ImportFrom(within, [alias], 0) if within else ast.Import([alias])
        yield Excerpt(Section.IMPORT, ast.unparse(node) + "\n", frozenset([name]))
    elif name not in home or alias.name == "*" and not hasattr(sys.modules.get(module), name):
        return  # the import failed, or is a star that did not bring this name
    elif within and (module == assignment.module.__name__ or is_learners):
        yield from excerpts_in(script_that_ran(theirs), [original], assignment, theirs)
        if original != name:
            yield Excerpt(Section.EXERCISE, f"{name} = {original}\n", frozenset([name]))
    else:
        raise _foreign(user, name, module.partition(".")[0])


def _foreign(user: str, name: str, module: str) -> CardlabError:
    return CardlabError(
        f"{user} uses {name}, which comes from {module}. The file that you hand in must "
        f"run with Python alone. Remove {name} from {user}, and run its cell again."
    )


def _commented(statement: Statement) -> str:
    """Return a statement as it was written, with the comments above, beside and below it."""
    lines, room = statement.cell.lines, statement.room
    if not room:
        return statement.code
    # An indented comment at the top of its room closes the statement above.
    above = dropwhile(lambda line: not line[:1].strip(), lines[room[0] - 1 : statement.span[0] - 1])
    last = len(lines) if room[-1] == len(lines) else last_line(statement)
    return "\n".join([*above, *lines[statement.span[0] - 1 : last]]).rstrip() + "\n"


def _signature(script: Script, names: Collection[str]) -> str:
    """Return the comments and strings in which a learner may have put their name.

    They are in a short cell of their own, or beside the imports of a cell that imports cardlab
    or defines one of names. Of each cell, only the newest version counts.
    """
    found: dict[object, str] = {}
    for cell in script.cells:
        own = [each for each in script.statements if each.cell is cell]
        if not source.parse(cell.text).body and len(cell.lines) <= _LONGEST_SIGNATURE:
            found["a cell of comments"] = cell.text.strip() + "\n"
        imports = [each for each in own if isinstance(each.node, IMPORTS)]
        if any(map(cardlab_import, imports)) or any(script.functions[n] in own for n in names):
            key = tuple(name for each in imports for name in each.binds) or cell
            found[key] = "".join(map(_remarks, own))
    return "".join(dict.fromkeys(found.values()))


def _remarks(statement: Statement) -> str:
    """Return a string that stands by itself, or the comments of an import; or else ''."""
    match statement.node:
        case ast.Expr(ast.Constant(str())):
            return _commented(statement)
        case ast.Import() | ast.ImportFrom():
            tokens = tokenize.generate_tokens(io.StringIO(_commented(statement)).readline)
            return "".join(f"{each.string}\n" for each in tokens if each.type == tokenize.COMMENT)
    return ""
