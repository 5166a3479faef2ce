"""The words in the symbols: the code as it was typed, or the comments that explain it."""

import ast
import io
import re
import tokenize
from contextlib import suppress
from functools import cached_property
from typing import Literal

from cardlab.charts.input_output import io_calls
from cardlab.charts.structure import SymbolKind
from cardlab.running.source import Definition, Source, parse

Labels = Literal["code", "comments"]
Placed = ast.stmt | ast.expr | ast.ExceptHandler | ast.pattern

_NOT_WORDS = re.compile(
    r"(noqa|nosec|TODO|FIXME)\b|(type|pragma|pylint|pyright|ruff|fmt):"
    r"|(?i:(add )?your code here|complete this function)"  # left over from a starter
)
_PLAIN = re.compile(r"# \w[\w ,.?']*")
_PRINTS_SHOWN = 4


class Wording:
    """Reads the text that goes with each piece of one function. `io` is from io_names."""

    def __init__(self, source: Source, labels: Labels, io: frozenset[str] = frozenset()) -> None:
        self._node, self._labels, self._io = source.node, labels, io
        self._lines = ["", *source.text.replace("\r\n", "\n").split("\n")]

    @cached_property
    def _comments(self) -> dict[int, tuple[int, str]]:
        """The column and text of the comment on each line that has one."""
        first, last, found = self._node.lineno, self._node.end_lineno or 0, {}
        lines = self._lines[first : last + 1]
        marks = [(n, *line.partition("#")) for n, line in enumerate(lines, first) if "#" in line]
        # Tokenizing is slow, and needed only if a # may be inside a string.
        rest = "\n".join(lines).partition("#")[2]
        ahead = "".join(before for _, before, _, _ in marks)
        runs_on = '"""' in rest or "'''" in rest or any(line.endswith("\\") for line in lines)
        if not (runs_on or '"' in ahead or "'" in ahead):
            return {n: (len(before), sign + text) for n, before, sign, text in marks}
        with suppress(tokenize.TokenError):
            for token in tokenize.generate_tokens(io.StringIO("\n".join(lines)).readline):
                if token.type == tokenize.COMMENT:
                    found[first + token.start[0] - 1] = (token.start[1], token.string)
        return found

    def code(self, node: Placed) -> str:
        """Return node as typed, without its comments, margins and annotation."""
        if isinstance(node, Definition):
            names = [part.arg for part in ast.walk(node.args) if isinstance(part, ast.arg)]
            return f"define {node.name}({', '.join(names)})"
        if isinstance(node, ast.ClassDef):
            return f"define class {node.name}"
        if isinstance(node, ast.AnnAssign) and node.value:
            bare = isinstance(node.value, ast.NamedExpr)
            return f"{self.code(node.target)} = " + ("({})" if bare else "{}").format(
                self.code(node.value)
            )
        last = node.end_lineno or node.lineno
        rows = self._lines[node.lineno : last + 1]
        for number in range(node.lineno, last):
            if number in self._comments:
                rows[number - node.lineno] = self._lines[number][: self._comments[number][0]]
        rows[-1] = rows[-1].encode()[: node.end_col_offset].decode()
        rows[0] = rows[0].encode()[node.col_offset :].decode()
        return "\n".join(row.strip() for row in rows if row.strip())

    def phrase(self, node: Placed) -> str:
        """Return the code of node on one line."""
        return re.sub(r" *\\?\n", " ", self.code(node))

    def run(self, statements: list[ast.stmt]) -> str:
        """Return statements one below the other, with each long run of print shortened."""
        rows: list[str] = []
        prints: list[ast.stmt] = []
        for statement in [*statements, None]:
            if statement and self.is_print(statement):
                prints.append(statement)
                continue
            if len(prints) > _PRINTS_SHOWN:
                more = f"… {len(prints) - 3} more print lines …"
                rows += [*map(self.code, prints[:2]), more, self.code(prints[-1])]
            else:
                rows += map(self.code, prints)
            prints = []
            rows += [self.code(statement)] if statement else []
        return "\n".join(rows)

    def kind(self, node: ast.stmt | ast.expr) -> SymbolKind:
        """Return the kind of symbol for a simple statement or an expression."""
        return SymbolKind.INPUT_OUTPUT if any(io_calls(node, self._io)) else SymbolKind.PROCESS

    def is_print(self, statement: ast.stmt) -> bool:
        """Return whether statement is a call of print that asks for nothing."""
        match statement:
            case ast.Expr(ast.Call(ast.Name("print")) as call):
                return all(self.kind(argument) == SymbolKind.PROCESS for argument in call.args)
        return False

    def split_input(self, test: ast.expr) -> tuple[str, str]:
        """Return the input or output inside a condition, or '', and the condition without it.

        `input('More? ') == 'y'` gives `input('More? ')` and `the answer == 'y'`.
        """
        calls, code = list(io_calls(test, self._io)), self.phrase(test)
        if not calls:
            return "", code
        # `and`, `or` and `if` may skip all but their first part.
        skipped = [
            later
            for part in ast.walk(test)
            if isinstance(part, ast.BoolOp | ast.IfExp)
            for later in (
                part.values[1:] if isinstance(part, ast.BoolOp) else [part.body, part.orelse]
            )
        ]
        optional = {call for part in skipped for call in io_calls(part, self._io)}
        rows = []
        for number, call in enumerate(calls, 1):
            rows.append(("if needed: " if call in optional else "") + self.phrase(call))
            answer = f"answer {number}" if len(calls) > 1 else "the answer"
            code = code.replace(self.phrase(call), answer, 1)
        return "\n".join(rows), code

    def comment(self, node: Placed) -> str:
        """Return the comment above node, or else beside it. With labels of code there is none."""
        if self._labels == "code":
            return ""
        line = self._lines[node.lineno]
        margin = len(line) - len(line.lstrip())
        if isinstance(node, ast.stmt) and node.col_offset > margin:
            return ""  # the comment belongs to what starts the line
        above: list[str] = []
        for number in range(node.lineno - 1, self._node.lineno, -1):
            column, text = self._comments.get(number, (0, ""))
            if text and column <= margin and not self._lines[number][:column].strip():
                above.insert(0, _words(text))
            elif above or self._lines[number].strip():
                break
        return " ".join(filter(None, above)) or _words(self._comments.get(node.lineno, (0, ""))[1])

    def question(self, node: Placed, code: str) -> str:
        """Return a diamond's text. Only a question or a condition says what yes means."""
        comment = self.comment(node)
        if condition := re.fullmatch(r"(?:If|While) (.)(.*):", comment):  # as an outline has it
            return f"{condition[1].upper()}{condition[2]}?"
        return comment if comment.endswith("?") else f"{comment}\n{code}?".lstrip()


def _words(comment: str) -> str:
    """Return a comment's words: none for a ruled line, a note to a tool, or code switched off."""
    if not comment or _PLAIN.fullmatch(comment) and not _NOT_WORDS.match(comment, 2):
        return comment[2:].strip()
    parts = [part.strip() for part in re.split(r"(?:^|\s)#+(?!\d)", comment)]
    text = " ".join(part for part in parts if not _NOT_WORDS.match(part))
    text = re.sub(r"^[-=*#~_]{2,}|[-=*#~_]{2,}$|^#", "", text.strip()).strip()
    if re.match(r"[\w.\[\]]+(\(| ?[-+]?= ?)", text):
        with suppress(SyntaxError, ValueError):
            parse(text)
            return ""
    return text if re.search(r"\w", text) else ""
