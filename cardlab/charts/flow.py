"""From a function's syntax tree to its control flow.

Only what can run is built. A finally is copied onto each way out of its try, so that no path of
the chart goes in by one way and comes out by another.
"""

import ast
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from cardlab.charts.labels import Placed, Wording, parameters_of
from cardlab.charts.statement_kinds import by_symbol, may_raise, unreached
from cardlab.charts.structure import If, Jump, Loop, Statements, Symbol, SymbolKind, Target, Try
from cardlab.errors import CardlabError
from cardlab.running.instrumenting import Key, always_matches, key_of
from cardlab.running.source import Source

MOST_SYMBOLS = 2_000


@dataclass(frozen=True)
class _Scope:
    """What surrounds a statement."""

    on_error: Target | None = None
    all_may_raise: bool = False  # in a try where nothing else would lead to its except
    cleanups: tuple[Callable[[], Statements], ...] = ()  # to be run on the way out, outermost first
    loop: tuple[Target, Target, int] | None = None  # top, end, and the cleanups outside it

    def error_exit(self, *nodes: ast.AST) -> Target | None:
        """Return where an error in nodes leads, or None if they get no error arrow."""
        return self.on_error if self.on_error and (self.all_may_raise or may_raise(nodes)) else None


def flow_of(source: Source, words: Wording, row_length: float) -> tuple[Statements, list[ast.stmt]]:
    """Return the control flow of a function, and the statements that can never run."""
    builder, node = _Builder(source, words, row_length), source.node
    parameters = ", ".join(parameters_of(node))
    start = f"Start {node.name}" + (f"({parameters})" if parameters else "")
    whole = Statements([builder.symbol(SymbolKind.TERMINAL, start, [key_of(node)])])
    whole.add(builder.block(node.body, _Scope()))
    if whole.leads_on:
        whole.add(builder.end("End"))
    return whole, list(unreached(node, builder.reached))


class _Builder:
    def __init__(self, source: Source, words: Wording, row_length: float) -> None:
        self.source, self.words, self.row_length = source, words, row_length
        self.reached: set[ast.stmt] = set()
        self.count = 0

    def symbol(
        self, kind: SymbolKind, text: str, keys: Sequence[Key] = (), on_error: Target | None = None
    ) -> Symbol:
        self.count += 1
        if self.count > MOST_SYMBOLS:
            raise CardlabError(
                f"{self.source.node.name} needs more than {MOST_SYMBOLS:,} symbols, which is too "
                "many to draw. Move a part of it into a function of its own."
            )
        if on_error:
            on_error.used = True
        return Symbol(self.count, kind, text, tuple(keys), on_error, row_length=self.row_length)

    def end(self, text: str, *keys: Key) -> Statements:
        return _last(self.symbol(SymbolKind.TERMINAL, text, keys))

    def block(self, statements: list[ast.stmt], scope: _Scope) -> Statements:
        block = Statements()
        for group in by_symbol(statements, self.source, self.words, bool(scope.on_error)):
            if not block.leads_on:
                break
            nodes = group.statements
            self.reached.update(nodes)
            if not group.kind:
                block.add(self.control(nodes[0], scope))
                continue
            text, keys = group.comment or self.words.run(nodes), list(map(key_of, nodes))
            block.items.append(self.symbol(group.kind, text, keys, scope.error_exit(*nodes)))
        return block

    def control(self, node: ast.stmt, scope: _Scope) -> Statements:
        match node:
            case ast.If():
                return self.branch(node, scope)
            case ast.While() | ast.For() | ast.AsyncFor():
                return self.loop(node, scope)
            case ast.Try():
                return self.attempt(node, scope)
            case ast.With() | ast.AsyncWith():
                return self.managed(node, scope)
            case ast.Match():
                text = self.words.comment(node) or f"match {self.words.phrase(node.subject)}"
                kind, on_error = self.words.kind(node.subject), scope.error_exit(node.subject)
                subject = self.symbol(kind, text, [key_of(node)], on_error)
                return Statements([subject]).add(self.cases(node.cases, scope))
            case ast.Return():
                return self.result(node, scope)
            case ast.Break() | ast.Continue() if scope.loop:
                again, out, outside = scope.loop
                block = _cleaned(scope.cleanups[outside:])
                target = out if isinstance(node, ast.Break) else again
                return block.add(_jump(target)) if block.leads_on else block
            case ast.Raise() | ast.Expr():
                text = self.words.comment(node) or self.words.code(node)
                if not scope.on_error:
                    return self.end(text, key_of(node))
                return _last(self.symbol(SymbolKind.PROCESS, text, [key_of(node)], scope.on_error))
        what = "except*" if isinstance(node, ast.TryStar) else "break or continue outside a loop"
        raise CardlabError(f"{what} cannot be drawn in a flowchart (line {node.lineno}).")

    def decision(self, node: Placed, code: str, on_error: Target | None) -> Symbol:
        return self.symbol(
            SymbolKind.DECISION, self.words.question(node, code), [key_of(node)], on_error
        )

    def asked(self, expression: ast.expr) -> tuple[list[Symbol], str]:
        """Return a symbol for the input or output in a condition, if any, and what is left."""
        calls, code = self.words.split_input(expression)
        return [self.symbol(SymbolKind.INPUT_OUTPUT, calls)] if calls else [], code

    def branch(self, node: ast.If, scope: _Scope, rung: bool = False) -> Statements:
        asking, code = self.asked(node.test)
        test = self.decision(node, code, scope.error_exit(node.test))
        yes = self.block(node.body, scope)
        match node.orelse:
            case [ast.If() as other] if other.col_offset == node.col_offset:
                self.reached.add(other)
                no, rung = self.branch(other, scope, True), True
            case _:
                no = self.block(node.orelse, scope)
        return Statements([*asking]).add(_choice(test, yes, no, rung))

    def cases(self, cases: list[ast.match_case], scope: _Scope) -> Statements:
        if not cases:
            return Statements()
        case = cases[0]
        if always_matches(case):
            return self.block(case.body, scope)
        code = f"case {self.words.phrase(case.pattern)}"
        code += f" if {self.words.phrase(case.guard)}" if case.guard else ""
        test = self.decision(
            case.pattern, code, scope.error_exit(case.guard) if case.guard else None
        )
        yes = self.block(case.body, scope)
        return _choice(test, yes, self.cases(cases[1:], scope), True)

    def loop(self, node: ast.While | ast.For | ast.AsyncFor, scope: _Scope) -> Statements:
        again, out, test = Target(backward=True), Target(), None
        once: list[Symbol] = []
        each_time: list[Symbol] = []
        if not isinstance(node, ast.While):
            once, items = self.asked(node.iter)
            code = f"another {self.words.phrase(node.target)} in {items}"
            test = self.decision(node, code, scope.error_exit(node.target, node.iter))
        elif not (isinstance(node.test, ast.Constant) and node.test.value):
            each_time, code = self.asked(node.test)
            test = self.decision(node, code, scope.error_exit(node.test))
        body = self.block(node.body, replace(scope, loop=(again, out, len(scope.cleanups))))
        if not test and body.blank:
            body.items.insert(0, self.symbol(SymbolKind.PROCESS, "while True", [key_of(node)]))
        orelse = self.block(node.orelse, scope) if test else Statements([], False)
        return Statements(
            [*once, Loop(test, body, orelse, again, out, tuple(each_time))],
            orelse.leads_on or out.used,
        )

    def result(self, node: ast.Return, scope: _Scope) -> Statements:
        comment, value = self.words.comment(node), node.value
        risky = scope.error_exit(node)
        if not (risky or scope.cleanups or self.words.kind(node) == SymbolKind.INPUT_OUTPUT):
            return self.end(comment or self.words.code(node), key_of(node))
        block, text = Statements(), self.words.code(node)
        if value and not isinstance(value, ast.Constant):
            working = f"work out {self.words.code(value)}"
            block.items.append(self.symbol(self.words.kind(value), working, [key_of(node)], risky))
            text = "return what was worked out"
        block.add(_cleaned(scope.cleanups))
        return block.add(self.end(comment or text)) if block.leads_on else block

    def attempt(self, node: ast.Try, scope: _Scope) -> Statements:
        def final() -> Statements:
            return self.block(node.finalbody, scope)

        caught, unwinding, inner = Target(), Target(), scope
        if node.finalbody:
            inner = replace(scope, on_error=unwinding, cleanups=(*scope.cleanups, final))
        tried = inner
        if node.handlers:
            tried = replace(inner, on_error=caught, all_may_raise=not may_raise(node.body))
        block = self.block(node.body, tried)
        if block.leads_on:
            block.add(self.block(node.orelse, inner))
        if caught.used:
            block = _guarded(block, caught, self.handlers(node.handlers, inner))
        if unwinding.used:
            cleanup = final()
            if cleanup.blank:
                cleanup.items.insert(0, self.symbol(SymbolKind.PROCESS, "finally"))
            if cleanup.leads_on:
                cleanup.add(self.passed_on(scope))
            block = _guarded(block, unwinding, cleanup)
        return block.add(final()) if block.leads_on else block

    def handlers(
        self, handlers: list[ast.ExceptHandler], scope: _Scope, rung: bool = False
    ) -> Statements:
        if not handlers:
            return self.passed_on(scope)
        first, *rest = handlers
        if not first.type:
            text = self.words.comment(first) or "catch any error"
            block = Statements([self.symbol(SymbolKind.PROCESS, text, [key_of(first)])])
            return block.add(self.block(first.body, scope))
        kinds = first.type.elts if isinstance(first.type, ast.Tuple) else [first.type]
        code = f"is the error {' or '.join(map(self.words.phrase, kinds))}"
        test = self.decision(first, code, None)
        yes, rung = self.block(first.body, scope), rung or bool(rest)
        return _choice(test, yes, self.handlers(rest, scope, rung), rung)

    def passed_on(self, scope: _Scope) -> Statements:
        """Return the way on for an error that has not been caught here."""
        return _jump(scope.on_error) if scope.on_error else self.end("Stop with the error")

    def managed(self, node: ast.With | ast.AsyncWith, scope: _Scope) -> Statements:
        managers = [item.context_expr for item in node.items]
        text = self.words.comment(node) or f"with {', '.join(map(ast.unparse, node.items))}"
        keys, on_error = list(map(key_of, managers)), scope.error_exit(*managers)
        symbol = self.symbol(SymbolKind.PROCESS, text, keys, on_error)
        return Statements([symbol]).add(self.block(node.body, scope))


def _last(symbol: Symbol) -> Statements:
    return Statements([replace(symbol, leads_on=False)], False)


def _jump(target: Target) -> Statements:
    target.used = True
    return Statements([Jump(target)], False)


def _choice(test: Symbol, yes: Statements, no: Statements, rung: bool) -> Statements:
    return Statements([If(test, yes, no, rung)], yes.leads_on or no.leads_on)


def _guarded(body: Statements, caught: Target, handlers: Statements) -> Statements:
    return Statements([Try(body, caught, handlers)], body.leads_on or handlers.leads_on)


def _cleaned(cleanups: Sequence[Callable[[], Statements]]) -> Statements:
    block = Statements()
    for cleanup in reversed(cleanups):
        if block.leads_on:
            block.add(cleanup())
    return block
