"""The words in the symbols: the code as it was typed, or the comments that explain it."""

import ast
import io
import tokenize
from contextlib import suppress
from functools import cached_property
from itertools import groupby
from typing import Literal

from cardlab.charts.input_output import io_calls
from cardlab.charts.symbols import SymbolKind
from cardlab.running.source import Definition, Source, parse

Labels = Literal["code", "comments"]
Placed = ast.stmt | ast.expr | ast.ExceptHandler | ast.pattern

_PLACEHOLDER = "your code here"  # the comment in each of our own unfinished functions
_RULED = "#-=*~_ "
_PRINTS_SHOWN = 4


class Wording:
    """Reads the text that goes with each piece of one function. `io` is from io_names."""

    def __init__(self, source: Source, labels: Labels, io: frozenset[str] = frozenset()) -> None:
        self._node, self._labels, self._io = source.node, labels, io
        self._lines = ["", *source.text.replace("\r\n", "\n").split("\n")]

    @cached_property
    def _comments(self) -> dict[int, tuple[int, str]]:
        """The column and text of the comment on each line that has one."""
        first, found = self._node.lineno, {}
        text = "\n".join(self._lines[first : (self._node.end_lineno or 0) + 1])
        with suppress(tokenize.TokenError):
            for token in tokenize.generate_tokens(io.StringIO(text).readline):
                if token.type == tokenize.COMMENT:
                    found[first + token.start[0] - 1] = (token.start[1], token.string)
        return found

    def _comment_on(self, number: int) -> tuple[int, str]:
        """Return the column and text of the comment on a line, looking up from a statement."""
        line = self._lines[number]
        before, sign, after = line.partition("#")
        if not sign:
            return 0, ""
        # Tokenizing takes half as long as drawing, and is needed only where a string may be.
        may_end_a_string = '"""' in line or "'''" in line or self._lines[number - 1].endswith("\\")
        if before.strip() or may_end_a_string:
            return self._comments.get(number, (0, ""))
        return len(before), sign + after

    def code(self, node: Placed) -> str:
        """Return node as typed, without its comments, margins and annotation."""
        if isinstance(node, Definition):
            return f"define {node.name}({', '.join(parameters_of(node))})"
        if isinstance(node, ast.ClassDef):
            return f"define class {node.name}"
        if isinstance(node, ast.AnnAssign) and node.value:
            return f"{self.code(node.target)} = {self.code(node.value)}"
        if node.lineno == node.end_lineno:
            return self._lines[node.lineno].encode()[node.col_offset : node.end_col_offset].decode()
        rows = self._between(_start(node), _end(node)).split("\n")
        return "\n".join(filter(None, map(str.strip, rows)))

    def _between(self, start: tuple[int, int], end: tuple[int, int]) -> str:
        """Return the text between two places of the syntax tree, which counts in bytes."""
        rows = self._lines[start[0] : end[0] + 1]
        for number in range(start[0], end[0]):
            if "#" in self._lines[number] and number in self._comments:
                rows[number - start[0]] = self._lines[number][: self._comments[number][0]]
        rows[-1] = rows[-1].encode()[: end[1]].decode()
        rows[0] = rows[0].encode()[start[1] :].decode()
        return "\n".join(rows)

    def phrase(self, node: Placed) -> str:
        """Return the code of node on one line."""
        return _one_line(self.code(node))

    def run(self, statements: list[ast.stmt]) -> str:
        """Return statements one below the other, with each long run of print shortened."""
        if len(statements) <= _PRINTS_SHOWN:
            return "\n".join(map(self.code, statements))
        rows: list[str] = []
        for printing, part in groupby(statements, self.is_print):
            codes = list(map(self.code, part))
            if printing and len(codes) > _PRINTS_SHOWN:
                codes[2:-1] = [f"… {len(codes) - 3} more print lines …"]
            rows += codes
        return "\n".join(rows)

    def kind(self, node: ast.stmt | ast.expr) -> SymbolKind:
        """Return the kind of symbol for a simple statement or an expression."""
        return SymbolKind.INPUT_OUTPUT if io_calls(node, self._io) else SymbolKind.PROCESS

    def is_print(self, statement: ast.stmt) -> bool:
        """Return whether statement is a call of print that asks for nothing."""
        call = statement.value if isinstance(statement, ast.Expr) else None
        if not isinstance(call, ast.Call) or getattr(call.func, "id", "") != "print":
            return False
        return not any(io_calls(argument, self._io) for argument in call.args)

    def split_input(self, test: ast.expr) -> tuple[str, str]:
        """Return the input or output inside a condition, or '', and the condition without it.

        `input('More? ') == 'y'` gives `input('More? ')` and `the answer == 'y'`.
        """
        calls = sorted(io_calls(test, self._io), key=_start)
        if not calls:
            return "", self.phrase(test)
        # `and` and `or` may skip all but their first part.
        skipped = [v for n in ast.walk(test) if isinstance(n, ast.BoolOp) for v in n.values[1:]]
        optional = {call for part in skipped for call in io_calls(part, self._io)}
        rows, code, place = [], "", _start(test)
        for number, call in enumerate(calls, 1):
            rows.append(("if needed: " if call in optional else "") + self.phrase(call))
            answer = f"answer {number}" if len(calls) > 1 else "the answer"
            code, place = code + self._between(place, _start(call)) + answer, _end(call)
        return "\n".join(rows), _one_line(code + self._between(place, _end(test)))

    def comment(self, node: Placed) -> str:
        """Return the comment above node, or else beside it. With labels of code there is none."""
        if self._labels == "code":
            return ""
        line, line_above = self._lines[node.lineno], self._lines[node.lineno - 1]
        if "#" not in line and "#" not in line_above and line_above.strip():
            return ""
        margin = len(line) - len(line.lstrip())
        if isinstance(node, ast.stmt) and node.col_offset > margin:
            return ""  # the comment belongs to what starts the line
        above: list[str] = []
        for number in range(node.lineno - 1, self._node.lineno, -1):
            column, text = self._comment_on(number)
            if text and column <= margin and not self._lines[number][:column].strip():
                above.insert(0, _words(text))
            elif above or self._lines[number].strip():
                break
        return " ".join(filter(None, above)) or _words(self._comment_on(node.lineno)[1])

    def question(self, node: Placed, code: str) -> str:
        """Return a diamond's text. Only a question or a condition says what yes means."""
        comment = self.comment(node)
        keyword, _, condition = comment.partition(" ")
        if keyword in ("If", "While") and condition.endswith(":"):  # as our outlines have it
            return f"{condition[0].upper()}{condition[1:-1]}?"
        return comment if comment.endswith("?") else f"{comment}\n{code}?".lstrip()


def parameters_of(node: Definition) -> list[str]:
    """Return the names of a function's parameters, in order."""
    found = node.args
    every = [*found.posonlyargs, *found.args, found.vararg, *found.kwonlyargs, found.kwarg]
    stars = {found.vararg: "*", found.kwarg: "**"}
    return [stars.get(each, "") + each.arg for each in every if each]


def _start(node: Placed) -> tuple[int, int]:
    return node.lineno, node.col_offset


def _end(node: Placed) -> tuple[int, int]:
    return node.end_lineno or 0, node.end_col_offset or 0


def _one_line(code: str) -> str:
    return " ".join(row.removesuffix("\\").strip() for row in code.split("\n"))


def _words(comment: str) -> str:
    """Return a comment's words: none for a ruled line, our placeholder, or code switched off."""
    text = comment.lstrip("#").strip()
    if not text[:2].strip(_RULED):
        text = text.strip(_RULED)
    if "(" in text or "=" in text:  # parsing is slow, and no call or assignment lacks both
        with suppress(SyntaxError, ValueError):
            match parse(text).body:
                case [ast.Assign() | ast.AugAssign()]:
                    return ""
                case [ast.Expr(ast.Call(function))] if f"{ast.unparse(function)}(" in text:
                    return ""
    return "" if text.lower() == _PLACEHOLDER else text
