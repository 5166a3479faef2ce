"""Collecting the code that live functions need: their helpers, variables and imports.

All of it is what the learner wrote. A variable's present value is never used, since playing a
game may have changed it.
"""

import ast
import builtins
import inspect
import sys
from collections.abc import Iterable, Mapping
from types import FunctionType, ModuleType

from cardlab.checking.edition import EDITION_VARIABLE
from cardlab.errors import CardlabError
from cardlab.handin.excerpts import Excerpt, Section, in_order, with_openings
from cardlab.handin.notebook_code import NotebookCode, is_cardlab_tool, node_of, with_comments
from cardlab.reading.history import Home
from cardlab.reading.scopes import names_bound
from cardlab.reading.script import Statement
from cardlab.running import source


def gather(
    functions: Iterable[FunctionType], standard: Mapping[str, Excerpt], main: str
) -> list[Excerpt]:
    """Return those functions and all that they need, in an order in which they can run.

    `standard` has an excerpt for each name that is in the file whether or not it is needed.
    `main` is the function that plays a game. Raises CardlabError for what cannot be written.
    """
    needs = _Needs(standard, main)
    needs.add_functions(list(functions))
    own = with_openings(needs.found)
    kept = [each for each in standard.values() if not any(e.gives(each.name) for e in own)]
    places = {name: n for n, name in enumerate(standard)}
    return in_order(sorted([*kept, *own], key=lambda e: places.get(e.name, len(places))))


def cardlab_import(node: ast.AST) -> ast.stmt | None:
    """Return a statement inside node that imports cardlab, if there is one."""
    for part in ast.walk(node):
        if isinstance(part, ast.Import | ast.ImportFrom) and "cardlab" in _packages(part):
            return part
    return None


class _Needs:
    def __init__(self, standard: Mapping[str, Excerpt], main: str) -> None:
        self.found: list[Excerpt] = []
        self._standard, self._main = standard, main
        self._exercises = [n for n, e in standard.items() if e.section is Section.EXERCISE]
        self._settled = {n for n, e in standard.items() if e.section is Section.GIVEN}
        self._notebooks: dict[int, NotebookCode] = {}
        self._taken: set[Statement] = set()

    def add_functions(self, functions: list[FunctionType]) -> None:
        by_name = {function.__name__: function for function in functions}
        self._settled.update(by_name)
        for function in by_name.values():
            self._function(function)

    def _add(self, excerpt: Excerpt, home: Home, statement: Statement | None = None) -> None:
        name = excerpt.name
        if found := cardlab_import(excerpt.node):
            raise _foreign(name, f"`{ast.unparse(found)}`", "cardlab")
        self.found.append(excerpt)
        now = excerpt.reads(ever=False) if statement else []
        if statement and self._main in now:
            raise CardlabError(
                f"Your functions use {name}, which was made by playing a game, in "
                f"`{ast.unparse(excerpt.node)[:60]}`. Make {name} inside the function that uses "
                "it, or pass it in, and run that cell again."
            )
        for read in excerpt.reads():
            self._name(read, home, name, statement if read in now else None)

    def _function(self, function: FunctionType) -> None:
        found, home = source.source_of(function), function.__globals__
        name = found.node.name
        if set(function.__code__.co_freevars) - {name}:
            raise CardlabError(
                f"{name} was made inside another function, whose variables it uses, so it cannot "
                "be written to a file. Define it at the left margin of a cell."
            )
        section = self._standard[name].section if name in self._standard else Section.HELPER
        if _is_model(function):
            self._add(Excerpt(name, section, source.without_annotations(found.code), True), home)
            return
        code = with_comments(found.text, found.node)
        self._add(Excerpt(name, section, code, cell=found.text), home)
        self._statements(name, self._notebook(home).attributes_set(name), home, name)

    def _name(self, name: str, home: Home, user: str, before: Statement | None) -> None:
        """Add what gives name the value that user finds, when statement `before` runs or ever."""
        if name in self._settled or name in home and _is_built_in(name, home[name]):
            return
        value = home.get(name)
        inner = inspect.unwrap(value) if callable(value) else value
        if name == EDITION_VARIABLE or is_cardlab_tool(inner):
            raise _foreign(user, name, "cardlab")
        if isinstance(inner, FunctionType) and (inner.__globals__ is home or _is_model(inner)):
            if inner.__name__ == name:
                self._settled.add(name)
                self._function(inner)
                return
            if _is_model(inner):  # imported under another name
                self._settled.add(name)
                self._add(
                    Excerpt(name, Section.HELPER, f"{name} = {inner.__name__}\n"), inner.__globals__
                )
                return
        if name not in home and not before:
            return  # for the check to report, if it is ever reached
        makers = self._notebook(home).makers(name, before)
        if makers:
            self._statements(name, makers, home, user)
        elif name in home and not (before and name in names_bound(node_of(before))):
            self._settled.add(name)
            self._add(Excerpt(name, Section.IMPORT, _import_of(name, home, user)), home)

    def _statements(self, name: str, makers: list[Statement], home: Home, user: str) -> None:
        for statement in makers:
            node, text = node_of(statement), statement.cell.text
            if isinstance(node, ast.Import | ast.ImportFrom):
                if not sys.stdlib_module_names.issuperset(_packages(node)):
                    self._imported(name, node, home, user)
                    continue
                section = Section.IMPORT
            elif isinstance(node, source.Definition | ast.ClassDef):
                section = Section.HELPER
            else:
                section = Section.VARIABLE
            if statement not in self._taken:
                self._taken.add(statement)
                ran = None if section is Section.IMPORT else self._notebook(home).order[statement]
                code = with_comments(text, node)
                self._add(Excerpt(name, section, code, cell=text, ran=ran), home, statement)

    def _imported(
        self, name: str, node: ast.Import | ast.ImportFrom, home: Home, user: str
    ) -> None:
        """Add a name whose import statement cannot go in the file as it is."""
        module = sys.modules.get(getattr(node, "module", None) or "")
        value = home.get(name)
        if module and not callable(value) and vars(module).get(name, ...) is value:
            self._name(name, vars(module), user, None)  # a constant, as its own module wrote it
        else:
            self._add(Excerpt(name, Section.IMPORT, _import_of(name, home, user)), home)
        self._settled.add(name)

    def _notebook(self, home: Home) -> NotebookCode:
        if id(home) not in self._notebooks:
            self._notebooks[id(home)] = NotebookCode(home, self._exercises)
        return self._notebooks[id(home)]


def _packages(node: ast.Import | ast.ImportFrom) -> set[str]:
    modules = (
        [node.module or ""] if isinstance(node, ast.ImportFrom) else [a.name for a in node.names]
    )
    return {module.partition(".")[0] for module in modules}


def _is_model(function: FunctionType) -> bool:
    return str(function.__module__).startswith("cardlab.") and not is_cardlab_tool(function)


def _is_built_in(name: str, value: object) -> bool:
    # A notebook has an exit, a quit and an open of its own.
    of_notebook = name in ("exit", "quit", "open") and (
        not inspect.isfunction(value) or value.__code__.co_name != name
    )
    return name.startswith("__") or of_notebook or getattr(builtins, name, ...) is value


def _import_of(name: str, home: Home, user: str) -> str:
    """Return the statement that imports name from the standard library, or raise CardlabError."""
    value = home.get(name)
    if isinstance(value, ModuleType):
        module, own = value.__name__, value.__name__
        code = f"import {module}"
    else:
        own = getattr(value, "__name__", None) or name
        module = _library_of(value, own, home)
        code = f"from {module} import {own}"
    if not module:
        raise CardlabError(
            f"{user} uses {name}, and the code that made {name} cannot be found. "
            f"Give it its value in a cell, as in `{name} = ...`, and run that cell."
        )
    if module.partition(".")[0] not in sys.stdlib_module_names:
        raise _foreign(user, name, module)
    return f"{code}\n" if own == name else f"{code} as {name}\n"


def _library_of(value: object, own: str, home: Home) -> str:
    """Return the name of the module that has value under the name own, or ''."""
    # random.randint is a method of an object that the module keeps.
    owner = getattr(value, "__module__", None) or type(getattr(value, "__self__", 0)).__module__
    for module in (str(owner).lstrip("_"), str(owner), "math", "string"):
        if module != home.get("__name__") and getattr(sys.modules.get(module), own, ...) is value:
            return module
    return ""


def _foreign(user: str, name: str, module: str) -> CardlabError:
    return CardlabError(
        f"{user} uses {name}, which comes from {module}. The file that you hand in has "
        f"to run with Python alone, so take {name} out of {user}, and run its cell again."
    )
