"""From a function's syntax tree to its symbols, in the order in which they can run.

Only what can run is built. A finally is copied onto each way out of its try, so that no path of
the chart goes in by one way and comes out by another.
"""

import ast
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from cardlab.charts.labels import Placed, Wording, parameters_of
from cardlab.charts.layout import Region, decisions, guarded, loop_back, loop_test, single
from cardlab.charts.statement_kinds import by_symbol, may_raise, unreached
from cardlab.charts.symbols import Symbol, SymbolKind, Target
from cardlab.errors import CardlabError
from cardlab.running.instrumenting import always_matches, key_of
from cardlab.running.source import Source

MOST_SYMBOLS = 2_000


@dataclass(frozen=True)
class _Scope:
    """What surrounds a statement."""

    on_error: Target | None = None
    all_may_raise: bool = False  # in a try where nothing else would lead to its except
    cleanups: tuple[Callable[[], Region], ...] = ()  # to be run on the way out, outermost first
    loop: tuple[Target, Target, int] | None = None  # top, end, and the cleanups outside it

    def error_exit(self, *nodes: ast.AST) -> Target | None:
        """Return where an error in nodes leads, or None if they get no error arrow."""
        return self.on_error if self.on_error and (self.all_may_raise or may_raise(nodes)) else None


def flow_of(source: Source, words: Wording, row_length: float) -> tuple[Region, list[ast.stmt]]:
    """Return a function laid out, and the statements that can never run."""
    builder, node = _Builder(source, words, row_length), source.node
    parameters = ", ".join(parameters_of(node))
    start = f"Start {node.name}" + (f"({parameters})" if parameters else "")
    whole = builder.step(SymbolKind.TERMINAL, start, [node])
    whole.then(builder.block(node.body, _Scope()))
    if whole.leads_on:
        whole.then(builder.end("End"))
    return whole, list(unreached(node, builder.reached))


class _Builder:
    def __init__(self, source: Source, words: Wording, row_length: float) -> None:
        self.source, self.words, self.row_length = source, words, row_length
        self.reached: set[ast.stmt] = set()
        self.count = 0

    def symbol(
        self,
        kind: SymbolKind,
        text: str,
        nodes: Sequence[Placed],
        on_error: Target | None,
        leads_on: bool = True,
    ) -> Symbol:
        self.count += 1
        if self.count > MOST_SYMBOLS:
            raise CardlabError(
                f"{self.source.node.name} needs more than {MOST_SYMBOLS:,} symbols, which is too "
                "many to draw. Move a part of it into a function of its own."
            )
        keys = tuple(map(key_of, nodes))
        return Symbol(self.count, kind, text, keys, on_error, leads_on, self.row_length)

    def step(
        self,
        kind: SymbolKind,
        text: str,
        nodes: Sequence[Placed] = (),
        on_error: Target | None = None,
    ) -> Region:
        return single(self.symbol(kind, text, nodes, on_error))

    def end(self, text: str, *nodes: Placed, on_error: Target | None = None) -> Region:
        """Return a symbol that does not lead on. It ends the run, unless its error is caught."""
        kind = SymbolKind.PROCESS if on_error else SymbolKind.TERMINAL
        return single(self.symbol(kind, text, nodes, on_error, leads_on=False))

    def decision(self, node: Placed, code: str, on_error: Target | None) -> Symbol:
        return self.symbol(SymbolKind.DECISION, self.words.question(node, code), [node], on_error)

    def block(self, statements: list[ast.stmt], scope: _Scope) -> Region:
        block = Region()
        for group in by_symbol(statements, self.source, self.words, bool(scope.on_error)):
            if not block.leads_on:
                break
            nodes = group.statements
            self.reached.update(nodes)
            if group.kind:
                text = group.comment or self.words.run(nodes)
                block = block.then(self.step(group.kind, text, nodes, scope.error_exit(*nodes)))
            else:
                block = block.then(self.control(nodes[0], scope))
        return block

    def control(self, node: ast.stmt, scope: _Scope) -> Region:
        match node:
            case ast.If():
                return self.branch(node, scope)
            case ast.While() | ast.For() | ast.AsyncFor():
                return self.loop(node, scope)
            case ast.Try():
                return self.attempt(node, scope)
            case ast.With(items) | ast.AsyncWith(items):
                managers = [item.context_expr for item in items]
                text = self.words.comment(node) or f"with {', '.join(map(ast.unparse, items))}"
                heading = self.step(SymbolKind.PROCESS, text, managers, scope.error_exit(*managers))
                return heading.then(self.block(node.body, scope))
            case ast.Match(subject):
                text = self.words.comment(node) or f"match {self.words.phrase(subject)}"
                heading = self.step(
                    self.words.kind(subject), text, [node], scope.error_exit(subject)
                )
                return heading.then(self.cases(node.cases, scope))
            case ast.Return():
                return self.result(node, scope)
            case ast.Break() | ast.Continue() if scope.loop:
                again, out, outside = scope.loop
                block = _cleaned(scope.cleanups[outside:])
                target = out if isinstance(node, ast.Break) else again
                return block.then(Region(jump=target)) if block.leads_on else block
            case ast.Raise() | ast.Expr():
                text = self.words.comment(node) or self.words.code(node)
                return self.end(text, node, on_error=scope.on_error)
        what = "except*" if isinstance(node, ast.TryStar) else "break or continue outside a loop"
        raise CardlabError(f"{what} cannot be drawn in a flowchart (line {node.lineno}).")

    def asked(self, expression: ast.expr) -> tuple[Region, str]:
        """Return a symbol for the input or output in a condition, if any, and what is left."""
        calls, code = self.words.split_input(expression)
        return self.step(SymbolKind.INPUT_OUTPUT, calls) if calls else Region(), code

    def branch(self, node: ast.If, scope: _Scope) -> Region:
        (asking, code), rungs = self.asked(node.test), []
        while True:
            test = self.decision(node, code, scope.error_exit(node.test))
            rungs.append((test, self.block(node.body, scope)))
            match node.orelse:
                # An elif that asks for input needs a symbol above it, so it starts a new chain.
                case [ast.If() as other] if (
                    other.col_offset == node.col_offset
                    and self.words.kind(other.test) == SymbolKind.PROCESS
                ):
                    node, code = other, self.words.phrase(other.test)
                    self.reached.add(node)
                case _:
                    return asking.then(decisions(rungs, self.block(node.orelse, scope)))

    def cases(self, cases: list[ast.match_case], scope: _Scope) -> Region:
        rungs: list[tuple[Symbol, Region]] = []
        for case in cases:
            if always_matches(case):
                return decisions(rungs, self.block(case.body, scope))
            code, on_error = f"case {self.words.phrase(case.pattern)}", None
            if case.guard:
                code += f" if {self.words.phrase(case.guard)}"
                on_error = scope.error_exit(case.guard)
            rungs.append(
                (self.decision(case.pattern, code, on_error), self.block(case.body, scope))
            )
        return decisions(rungs, Region())

    def loop(self, node: ast.While | ast.For | ast.AsyncFor, scope: _Scope) -> Region:
        again, out = Target(backward=True), Target()
        done = Target() if node.orelse else out
        once, loop = Region(), Region()
        if not isinstance(node, ast.While):
            once, items = self.asked(node.iter)
            code = f"another {self.words.phrase(node.target)} in {items}"
            loop = loop_test(
                self.decision(node, code, scope.error_exit(node.target, node.iter)), done
            )
        elif not (isinstance(node.test, ast.Constant) and node.test.value):
            loop, code = self.asked(node.test)
            loop = loop.then(
                loop_test(self.decision(node, code, scope.error_exit(node.test)), done)
            )
        has_test = bool(loop.boxes)
        last_break = isinstance(node.body[-1], ast.Break) and not node.orelse  # goes straight on
        inside = replace(scope, loop=(again, out, len(scope.cleanups)))
        body = self.block(node.body[:-1] if last_break else node.body, inside)
        if not has_test and not body.boxes:
            loop = self.step(SymbolKind.PROCESS, "while True", [node])
        loop = loop.then(body)
        if not last_break:
            loop.turn(again)
        elif loop.leads_on:
            self.reached.add(node.body[-1])
        loop_back(loop, again)
        loop.join(done)
        if has_test:
            loop.then(self.block(node.orelse, scope))
        loop.join(out)
        return once.then(loop)

    def result(self, node: ast.Return, scope: _Scope) -> Region:
        comment, value, text = self.words.comment(node), node.value, self.words.code(node)
        risky = scope.error_exit(node)
        if not (risky or scope.cleanups or self.words.kind(node) == SymbolKind.INPUT_OUTPUT):
            return self.end(comment or text, node)
        block = Region()
        if value and not isinstance(value, ast.Constant):
            working = f"work out {self.words.code(value)}"
            block = self.step(self.words.kind(value), working, [node], risky)
            text = "return what was worked out"
        block = block.then(_cleaned(scope.cleanups))
        return block.then(self.end(comment or text)) if block.leads_on else block

    def attempt(self, node: ast.Try, scope: _Scope) -> Region:
        def final() -> Region:
            return self.block(node.finalbody, scope)

        caught, unwinding, inner = Target(), Target(), scope
        if node.finalbody:
            inner = replace(scope, on_error=unwinding, cleanups=(*scope.cleanups, final))
        tried = inner
        if node.handlers:
            tried = replace(inner, on_error=caught, all_may_raise=not may_raise(node.body))
        block = self.block(node.body, tried)
        if block.leads_on:
            block = block.then(self.block(node.orelse, inner))
        if caught in block.waiting:
            block = guarded(block, caught, self.handlers(node.handlers, inner))
        if unwinding in block.waiting:
            cleanup = final()
            if not cleanup.boxes:
                cleanup = self.step(SymbolKind.PROCESS, "finally").then(cleanup)
            if cleanup.leads_on:
                cleanup.then(self.passed_on(scope))
            block = guarded(block, unwinding, cleanup)
        return block.then(final()) if block.leads_on else block

    def handlers(self, handlers: list[ast.ExceptHandler], scope: _Scope) -> Region:
        rungs: list[tuple[Symbol, Region]] = []
        for handler in handlers:
            if not handler.type:
                text = self.words.comment(handler) or "catch any error"
                catch = self.step(SymbolKind.PROCESS, text, [handler])
                return decisions(rungs, catch.then(self.block(handler.body, scope)))
            kinds = handler.type.elts if isinstance(handler.type, ast.Tuple) else [handler.type]
            code = f"is the error {' or '.join(map(self.words.phrase, kinds))}"
            rungs.append((self.decision(handler, code, None), self.block(handler.body, scope)))
        return decisions(rungs, self.passed_on(scope))

    def passed_on(self, scope: _Scope) -> Region:
        """Return the way on for an error that has not been caught here."""
        return Region(jump=scope.on_error) if scope.on_error else self.end("Stop with the error")


def _cleaned(cleanups: Sequence[Callable[[], Region]]) -> Region:
    block = Region()
    for cleanup in reversed(cleanups):
        if block.leads_on:
            block = block.then(cleanup())
    return block
