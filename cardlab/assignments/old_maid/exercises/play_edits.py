"""Small edits that Old Maid's play often needs, beside those that any function may."""

import ast
from collections.abc import Iterator
from itertools import pairwise

from cardlab.assignments.old_maid.referee.game import Helper
from cardlab.checking.edition import Edition
from cardlab.checking.evidence.syntax_trees import Edit, Replacement, altered
from cardlab.running.source import Definition

_Simple = ast.Assign | ast.AugAssign | ast.Expr | ast.Break | ast.Delete


def more_edits(edition: Edition, definition: Definition) -> Iterator[Edit]:
    """Yield each usual way to write a part of a line, and each line that a turn may lack."""
    code = _Play(definition, edition.name(Helper.DISCARD), edition.name(Helper.ASK))
    for node in ast.walk(definition):
        if isinstance(node, ast.stmt | ast.expr):
            yield from (Edit(node.lineno, {node: new}, True) for new in code.rewritten(node))
        if isinstance(node, ast.While):
            for line, added in code.missing_lines(node):
                yield Edit(line.lineno, {line: [line, *_lines(added)]}, True, adds=True)
        for block in (getattr(node, name, []) for name in ("body", "orelse")):
            for one, other in pairwise(block if isinstance(block, list) else ()):
                if isinstance(one, _Simple) and isinstance(other, _Simple):
                    if _names_in(one) & _names_in(other) & code.hands:
                        yield Edit(other.lineno, {one: [other], other: [one]}, True)


class _Play:
    """The variables of a function, by what they seem to be for."""

    def __init__(self, definition: Definition, discard: str, ask: str) -> None:
        self.discard, self.ask = discard, ask
        self.hands, self.cards, self.choices, self.flags = (set[str]() for _ in range(4))
        self.end_of_loop = 0
        for node in ast.walk(definition):
            match node:
                case ast.Assign([ast.Name(name)], ast.Call(ast.Name(called))) if called == discard:
                    self.hands.add(name)
                case ast.Assign([ast.Name(name)], ast.Call(ast.Name(called))) if called == ask:
                    self.choices.add(name)
                case ast.Assign([ast.Name(name)], ast.Call(ast.Attribute(attr="pop" | "choice"))):
                    self.cards.add(name)
                case ast.Assign([ast.Name(name)], ast.Subscript(slice=ast.Name() | ast.BinOp())):
                    self.cards.add(name)
                case ast.If(ast.Name(name) | ast.Compare(ast.Name(name))):
                    self.flags.add(name)
                case ast.While(end_lineno=int(end)):
                    self.end_of_loop = max(self.end_of_loop, end)

    def rewritten(self, node: ast.AST) -> Iterator[Replacement]:
        match node:
            case ast.Call(ast.Name(called), [_]) if called == self.ask:
                yield from (_value(f"{called}(len({hand}))") for hand in sorted(self.hands))
            case ast.Call(ast.Attribute(attr="pop" | "remove") as method):
                for hand in sorted(self.hands):
                    yield _value(f"{hand}.pop(__import__('random').randrange(len({hand})))")
                cards = ast.unparse(method.value)
                yield from (_value(f"{cards}.pop({k} - 1)") for k in sorted(self.choices))
            case ast.Name(name, ast.Load()) if name in self.cards:
                yield _value(f"[{name}]")
            case ast.Assign([ast.Tuple([one, other]) as both]):
                yield [altered(node, targets=[altered(both, elts=[other, one])])]
            case ast.Assign([ast.Name(name)], ast.Constant()) if name in self.flags:
                yield _lines(f"{name} = not {name}")
            case ast.Expr(ast.Call(ast.Name("print"))) if node.lineno > self.end_of_loop:
                yield from map(_lines, ("print('You win!')", "print('Robot wins!')"))
            case ast.Break():
                yield _lines("pass")

    def missing_lines(self, loop: ast.While) -> Iterator[tuple[ast.stmt, str]]:
        """Yield a line of the loop, and one that could come after it."""
        for flag in sorted(self.flags - self.hands):
            yield loop.body[-1], f"{flag} = not {flag}"
        for line in ast.walk(loop):
            if isinstance(line, _Simple):
                used = _names_in(line)
                for hand in sorted(used & self.hands):
                    yield line, f"if not all([{', '.join(sorted(self.hands))}]): break"
                    yield line, f"{hand} = {self.discard}({hand})"
                    for card in sorted(used & self.cards):
                        yield line, f"{hand}.remove({card})"
                        for other in sorted(self.hands - {hand}):
                            yield line, f"{other}.append({card})"


def _names_in(node: ast.AST) -> set[str]:
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}


def _lines(code: str) -> list[ast.stmt]:
    return ast.parse(code).body


def _value(code: str) -> ast.expr:
    return ast.parse(code, mode="eval").body
