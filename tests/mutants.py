"""Right solutions with one small slip each, made apart from the checker's own search for edits."""

import ast
import re
from pathlib import Path
from typing import NamedTuple

SOLUTIONS = Path(__file__).parent / "solutions"

SLIPS = {
    ast.Lt: ["<=", ">"],
    ast.LtE: ["<", ">="],
    ast.Gt: [">=", "<"],
    ast.GtE: [">", "<="],
    ast.Eq: ["!=", ">="],
    ast.NotEq: ["=="],
    ast.In: ["not in"],
    ast.NotIn: ["in"],
    ast.Add: ["-"],
    ast.Sub: ["+"],
    ast.Mult: ["+"],
    ast.Mod: ["//"],
    ast.FloorDiv: ["%"],
    ast.And: ["or"],
    ast.Or: ["and"],
}


class Mutant(NamedTuple):
    path: Path
    function: str
    kind: str
    line: int
    text: str  # of the whole file

    @property
    def slip(self):
        """Names the mutant by its file, its line, and what that line now says."""
        return f"{self.path.stem}:{self.line}:{self.text.splitlines()[self.line - 1]}"


def mutants_of(path, functions):
    text = path.read_text(encoding="utf-8")
    lines = text.split("\n")
    for definition in ast.parse(text).body:
        if getattr(definition, "name", "") in functions:
            for kind, number, start, end, new in slips_in(definition, lines):
                old = lines[number - 1].encode()
                line = (old[:start] + new.encode() + old[end:]).decode()
                changed = "\n".join([*lines[: number - 1], line, *lines[number:]])
                try:
                    compile(changed, path.name, "exec")
                except SyntaxError:
                    continue
                yield Mutant(path, definition.name, kind, number, changed)


def slips_in(definition, lines):
    """Yield each slip's kind, its line, the columns that it replaces, and their new text."""
    nodes = [node for statement in definition.body for node in ast.walk(statement)]
    in_text = {
        id(inner) for node in nodes if isinstance(node, ast.JoinedStr) for inner in ast.walk(node)
    }
    stored = [n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]
    variables = list(dict.fromkeys([arg.arg for arg in definition.args.args] + stored))
    for node in nodes:
        if id(node) in in_text or getattr(node, "lineno", 0) != getattr(node, "end_lineno", 1):
            continue
        span = node.lineno, node.col_offset, node.end_col_offset
        match node:
            case ast.Compare(left, [op, *_], [right, *_]):
                yield from between("comparison", left, op, right, lines)
            case ast.BinOp(left, op, right) | ast.BoolOp(op, [left, right, *_]):
                yield from between("operator", left, op, right, lines)
            case ast.AugAssign(left, op, right):
                yield from between("operator", left, op, right, lines, "=")
            case ast.Constant(bool(value)):
                yield "constant", *span, str(not value)
            case ast.Constant(int(value)):
                yield from (("constant", *span, str(value + step)) for step in (-1, 1))
            case ast.Subscript(slice=ast.Name() as index):
                yield "index", index.lineno, index.end_col_offset, index.end_col_offset, " + 1"
            case ast.Name(name, ast.Load()) if name in variables and len(variables) > 1:
                # The one declared beside it, as player_hand is beside dealer_hand.
                at = variables.index(name)
                yield (
                    "name",
                    *span,
                    variables[
                        at - 1
                        if at % 2 == len(variables) % 2 or at + 1 == len(variables)
                        else at + 1
                    ],
                )
        if isinstance(node, ast.stmt) and not lines[node.lineno - 1][: node.col_offset].strip():
            for width in (node.col_offset - 4, node.col_offset + 4):
                if width > 0:
                    yield "indentation", node.lineno, 0, node.col_offset, " " * width


def between(kind, left, op, right, lines, ending=""):
    gap = lines[left.lineno - 1].encode()[left.end_col_offset : right.col_offset].decode()
    found = re.search(r"[^\s()].*[^\s()]|[^\s()]", gap)
    for new in SLIPS.get(type(op), ()):
        start = left.end_col_offset
        yield kind, left.lineno, start + found.start(), start + found.end(), new + ending
