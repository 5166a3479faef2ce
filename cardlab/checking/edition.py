"""An edition of an assignment: its rules, and what its functions are called.

A function's role is its name in the standard edition. An edition is the one place where roles
meet the names, and the order of parameters, that a learner's handout uses.
"""

import ast
import builtins
import dataclasses
import inspect
import keyword
import re
import unicodedata
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from types import ModuleType
from typing import Any, TypeVar

from cardlab.errors import CardlabError
from cardlab.running.source import Function, codes_in, parse

T = TypeVar("T")

# The variable that carries an edition's TOML in a workbook, a starter or a file to hand in.
EDITION_VARIABLE = "CARDLAB_EDITION"

# A workbook imports these.
_OUR_NAMES = "random cardlab check hint solution hand_in flowchart show step_through widgets"
_OUR_NAMES += f" activity progress help_with typed {EDITION_VARIABLE}"


@dataclass(frozen=True)
class Header:
    """A def line. `order` gives each parameter's position in the standard edition."""

    name: str
    parameters: tuple[str, ...]
    order: tuple[int, ...]

    @classmethod
    def of(cls, function: Function) -> "Header":
        parameters = tuple(inspect.signature(function).parameters)
        return cls(function.__name__, parameters, tuple(range(len(parameters))))

    def __str__(self) -> str:
        return f"{self.name}({', '.join(self.parameters)})"

    @property
    def reordered(self) -> bool:
        return list(self.order) != sorted(self.order)

    def arranged(self, standard: Sequence[T]) -> list[T]:
        """Return arguments that are in the standard order, in this header's."""
        return [standard[position] for position in self.order]

    def restored(self, arguments: Sequence[T]) -> Sequence[T]:
        """Return arguments that are in this header's order, in the standard one."""
        if len(arguments) != len(self.order):
            return arguments  # for the function itself to refuse
        return [arguments[self.order.index(position)] for position in range(len(arguments))]


@dataclass(frozen=True)
class Edition:
    """One version of an assignment. `text` is its TOML, or "" for one that is built in."""

    assignment: str
    rules: Any  # the game's own frozen Rules
    headers: Mapping[str, Header] = field(hash=False)  # by role
    solutions: bool = True
    text: str = ""

    def name(self, role: str) -> str:
        return self.headers[role].name

    def renamed(self, code: str) -> str:
        """Return code that is written with the standard names, as this edition writes it."""
        # Arguments change places first, from the inside out. That moves nothing around them.
        data, span = bytearray(code.encode()), _spans_in(code)
        for node in reversed(list(ast.walk(parse(code)))):
            match node:
                case ast.Call(ast.Name(role), parts) | ast.FunctionDef(
                    role, ast.arguments(_, parts)
                ):
                    if role in self.headers and self.headers[role].reordered:
                        moved = [data[span(each)] for each in self.headers[role].arranged(parts)]
                        for place, text in reversed(list(zip(parts, moved, strict=True))):
                            data[span(place)] = text
        for where, name in sorted(self._new_names(data.decode()), reverse=True):
            data[where] = name.encode()
        return data.decode()

    def _new_names(self, code: str) -> Iterator[tuple[slice, str]]:
        """Yield where code has a role or a role's parameter, and what this edition calls it."""
        span, roles = _spans_in(code), {role: each.name for role, each in self.headers.items()}
        for statement in parse(code).body:
            own: dict[str, str] = {}
            if isinstance(statement, ast.FunctionDef) and statement.name in roles:
                old = [each.arg for each in statement.args.args]
                own = dict(zip(old, self.headers[statement.name].parameters, strict=True))
                start = span(statement).start + len("def ")
                yield slice(start, start + len(statement.name)), roles[statement.name]
            for node in ast.walk(statement):
                match node:
                    case ast.Name(name) | ast.arg(name) if name in own or name in roles:
                        yield span(node), (roles | own)[name]
                    case ast.Expr(ast.Constant(str())):  # a docstring speaks of the parameters
                        text = ast.get_source_segment(code, node) or ""
                        yield span(node), "".join(own.get(w, w) for w in re.split(r"(\W)", text))


def _spans_in(code: str) -> Callable[[Any], slice]:
    """Return a function that tells which bytes of code are a node's."""
    starts = [0, *accumulate(len(line) + 1 for line in code.encode().split(b"\n"))]
    return lambda node: slice(
        starts[node.lineno - 1] + node.col_offset, starts[node.end_lineno - 1] + node.end_col_offset
    )


def standard_edition(assignment: str, rules: object, answers: ModuleType) -> Edition:
    """Return the edition whose headers are those of the module of model answers."""
    headers = {role: Header.of(getattr(answers, role)) for role in answers.__all__}
    return Edition(assignment, rules, headers)


def edition_from(
    settings: Mapping[str, Any], standard: Edition, answers: ModuleType, text: str = ""
) -> Edition:
    """Return the standard edition as settings change it, or raise CardlabError."""
    _require_known(settings, ("assignment", "solutions", "rules", "names"), "")
    solutions = settings.get("solutions", True)
    if not isinstance(solutions, bool):
        raise refusal("solutions", solutions, "true or false, without quotes")
    rules = _table(settings, "rules", [each.name for each in dataclasses.fields(standard.rules)])
    headers = dict(standard.headers)
    names = _table(settings, "names", list(headers))
    taken = {*dir(builtins), *_OUR_NAMES.split()}
    for role in answers.__all__:
        for code in codes_in(getattr(answers, role).__code__):
            taken.update(code.co_varnames, code.co_cellvars)
    for role, written in names.items():
        headers[role] = _header(role, written, headers[role], taken, answers)
    for role in names:
        if others := [r for r, h in headers.items() if h.name == headers[role].name and r != role]:
            raise refusal(f"names.{role}", names[role], f"any name but that of {others[0]}")
    return Edition(standard.assignment, standard.rules.changed(rules), headers, solutions, text)


def refusal(key: str, value: object, allowed: str) -> CardlabError:
    """Return the error for an impossible value."""
    written = f'"{value}"' if isinstance(value, str) else repr(value)
    written = written.lower() if isinstance(value, bool) else written
    return CardlabError(f"{key} cannot be {written[:80]}. It can be {allowed}.")


def one_of(key: str, value: object, choices: Collection[T]) -> T:
    """Return the choice that equals value, or raise CardlabError."""
    for choice in choices:
        if isinstance(value, str) and value == choice:
            return choice
    raise refusal(key, value, " or ".join(f'"{choice}"' for choice in choices))


def whole_number(key: str, value: object, lowest: int, highest: int) -> int:
    """Return value if it is a whole number within the bounds, or raise CardlabError."""
    if type(value) is not int or not lowest <= value <= highest:
        raise refusal(key, value, f"a whole number from {lowest} to {highest}")
    return value


def _table(settings: Mapping[str, Any], key: str, known: Sequence[str]) -> dict[str, Any]:
    table = settings.get(key, {})
    if not isinstance(table, dict):
        raise refusal(key, table, f"a table, written [{key}], of {', '.join(known)}")
    _require_known(table, known, f"{key}.")
    return table


def _require_known(table: Mapping[str, Any], known: Sequence[str], prefix: str) -> None:
    for key in table:
        if key not in known:
            raise CardlabError(
                f"{prefix}{key} is not a key. The keys there are {', '.join(known)}."
            )


def _header(
    role: str, written: object, standard: Header, taken: set[str], answers: ModuleType
) -> Header:
    allowed = f'a name for a Python function, or a header with the parameters of "{standard}"'
    # Python reads a name in this form, so that nº_points and no_points are one name.
    plain = unicodedata.normalize("NFKC", written) if isinstance(written, str) else ""
    found = re.fullmatch(r"\s*(\w+)\s*(?:\((.*)\))?\s*", plain)
    if not found:
        raise refusal(f"names.{role}", written, allowed)
    name, parameters = found[1], standard.parameters
    if found[2] is not None:
        parameters = tuple(re.findall(r"[^\s,]+", found[2]))
    if not all(word.isidentifier() and not keyword.iskeyword(word) for word in (name, *parameters)):
        raise refusal(f"names.{role}", written, allowed)
    if name in taken:
        allowed = "any name that Python, the workbook and the model answers do not use already"
        raise refusal(f"names.{role}", written, allowed)
    if sorted(parameters) == sorted(standard.parameters):
        return Header(name, parameters, tuple(map(standard.parameters.index, parameters)))
    # New names for two parameters would not tell which is which.
    code = getattr(answers, role).__code__
    in_use = {name, *code.co_varnames, *code.co_names}
    if len(parameters) == len(standard.parameters) == 1 and parameters[0] not in in_use:
        return Header(name, parameters, (0,))
    raise refusal(f"names.{role}", written, allowed)
