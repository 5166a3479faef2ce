"""What the values of one run make certain about a line."""

import ast
from collections.abc import Collection, Iterator, Mapping, Sequence

from cardlab.checking.exercise import Model
from cardlab.checking.report import Note
from cardlab.checking.spelling import listed
from cardlab.running.problems import Problem
from cardlab.running.recording import Step
from cardlab.running.values import shortened

_WIDEST = 60  # characters of a value
_PASSES_OF_A_STUCK_LOOP = 3


def run_notes(
    steps: Sequence[Step], helpers: Mapping[str, Model], problem: Problem | None
) -> Iterator[Note]:
    """Yield the notes on the steps of a run, those that matter most first."""
    yield from _item_as_position(steps)
    yield from _one_list_for_two(steps)
    yield from _never_equal(steps)
    yield from _digits_as_text(steps)
    yield from _out_of_date(steps, {*helpers, "len"} if helpers else ())
    if problem and problem.runaway:
        yield from _stuck_loop(steps)
    elif problem and steps and steps[-1].way == "error":
        yield from _inside_helper(steps[-1], helpers, problem)


def loop_notes(steps: Sequence[Step]) -> Iterator[Note]:
    """Yield the notes on loops that ended early. Right code does that too, so they show less."""
    yield from _left_early(steps)
    yield from _never_looped(steps)


def _note(step: Step, says: str) -> Note:
    return Note(says, step.line, step.function, step.code)


def _names(node: ast.AST) -> list[str]:
    return list(dict.fromkeys(part.id for part in ast.walk(node) if isinstance(part, ast.Name)))


def _item_as_position(steps: Sequence[Step]) -> Iterator[Note]:
    """Yield a note if the run crashed where a loop's item, which is no number, is used as one."""
    if not (steps and steps[-1].way == "error" and (crash := steps[-1]).node):
        return
    used = set[str]()
    for part in ast.walk(crash.node):
        match part:
            case ast.Subscript(slice=number) | ast.BinOp(number, ast.Mod(), ast.Constant(int())):
                first = number.left if isinstance(number, ast.BinOp) else number
                used.add(ast.unparse(first) if part.lineno == crash.line else "")
    for step in reversed(steps):
        match step.node:
            case ast.For(ast.Name(item), ast.Name(items)) if item in used & crash.variables.keys():
                value = crash.variables[item]
                if value.kind != "int" and step.variables.get(item) == value:
                    says = (
                        f"This loop gives `{item}` each item of `{items}`, not its position. Line "
                        f"{crash.line} uses `{item}` as a number. To go through the positions, "
                        f"write `range(len({items}))`."
                    )
                    yield _note(step, says)
                return


def _inside_helper(crash: Step, helpers: Mapping[str, Model], problem: Problem) -> Iterator[Note]:
    """Yield a note if the error came from a correct helper, with what each parameter was given."""
    for call in ast.walk(crash.node) if crash.node and problem.span else ():
        if isinstance(call, ast.Call) and (helper := helpers.get(ast.unparse(call.func))):
            failed = problem.code[slice(*problem.span or ())]
            is_whole = len(call.args) == len(helper.header.parameters) > 0
            if is_whole and ast.get_source_segment(crash.source.text, call) == failed:
                given = (
                    f"`{name}` is given `{ast.unparse(arg)}`"
                    for name, arg in zip(helper.header.parameters, call.args, strict=True)
                )
                says = f"The error happens inside `{helper.header}`, where {' and '.join(given)}."
                yield _note(crash, f"{says} Is that what it needs? The table shows the values.")


def _one_list_for_two(steps: Sequence[Step]) -> Iterator[Note]:
    """Yield a note on an assignment that leaves two of a function's own names on one empty list."""
    for step in (step for step in steps if isinstance(step.node, ast.Assign)):
        parameters = {each.arg for each in step.source.node.args.args}
        own = {n: value for n, value in step.after[-1].variables.items() if n not in parameters}
        for name, _, value in step.changes:
            names = [f"`{n}`" for n, each in own.items() if each.identity == value.identity]
            if name in own and value.text == "[]" and len(names) > 1:
                says = f"{listed(names)} are now names for one shared list, so a change to one is a"
                yield _note(step, f"{says} change to the other. For two lists, write `[]` twice.")
                return


def _digits_as_text(steps: Sequence[Step]) -> Iterator[Note]:
    for step in (step for step in steps if step.operands):
        for part in ast.walk(step.node.test) if isinstance(step.node, ast.If | ast.While) else ():
            match part:
                case ast.Compare(left, [ast.Lt() | ast.LtE() | ast.Gt() | ast.GtE()], [right]):
                    sides = [step.operands.get((x.lineno, x.col_offset)) for x in (left, right)]
                    if all(x and x.kind == "str" and x.text[1:-1].isdecimal() for x in sides):
                        says = "This compares strings, and not numbers. Strings are compared like "
                        says += "words, so '10' comes before '2'. Use `int` first."
                        yield _note(step, says)
                        return


def _left_early(steps: Sequence[Step]) -> Iterator[Note]:
    if steps and isinstance((last := steps[-1]).node, ast.Return):
        loops = (node for node in ast.walk(last.source.node) if isinstance(node, ast.For))
        if loop := next((each for each in loops if last.node in ast.walk(each)), None):
            says = f"This `return` ended the function from inside the loop of line {loop.lineno},"
            yield _note(last, f"{says} before that loop had finished. Should it wait until then?")


def _never_looped(steps: Sequence[Step]) -> Iterator[Note]:
    """Yield a note if the run entered none of its loops, unless one is there to ask again."""
    loops = [step for step in steps if isinstance(step.node, ast.For | ast.While)]
    if loops and all(step.way == "no" for step in loops):
        if not any("input" in _names(step.node) for step in loops if step.node):
            why = (
                "its condition is false at once"
                if loops[0].condition is False
                else "it has no items"
            )
            says = f"The body of this loop never runs in this example, because {why}."
            yield _note(loops[0], f"{says} Check where it starts, and where it stops.")


def _never_equal(steps: Sequence[Step]) -> Iterator[Note]:
    first = {step.node: step for step in reversed(steps) if step.unlike}
    for step in sorted(first.values(), key=lambda step: step.number):
        assert step.unlike
        left, one, right, other = step.unlike
        sides = [
            f"`{code}` is `{shortened(value.text, _WIDEST)}`"
            for code, value in ((left, one), (right, other))
            if code != value.text
        ]
        here = f" Here, {' and '.join(sides)}." if sides else ""
        yield _note(step, f"`{left}` can never match `{right}`, because the types differ.{here}")


def _out_of_date(steps: Sequence[Step], measures: Collection[str]) -> Iterator[Note]:
    """Yield a note if a condition uses a number that was worked out before its list changed.

    `measures` names the functions that give such a number.
    """
    made: dict[str, tuple[Step, str]] = {}  # by name: where it was worked out, and from which list
    stale: dict[str, Step] = {}  # by name: where that list changed since
    for step in (step for step in steps if not step.depth):
        now, changed = step.variables, {change.name for change in step.changes}
        for name in _names(step.node.test) if isinstance(step.node, ast.If | ast.While) else ():
            origin, cards = made.get(name, (step, ""))
            # A number that equals the list's length may be a length that is still right.
            if name in stale and cards in now and now[name].text != str(now[cards].length):
                says = (
                    f"`{name}` was worked out at line {origin.line}. After that, line "
                    f"{stale[name].line} changed `{cards}`, but `{name}` is still {now[name].text} "
                    "here. It does not change by itself: assign it again after the list changes."
                )
                yield _note(step, says)
                return
        made = {n: each for n, each in made.items() if n in now and n not in changed}
        stale = {n: each for n, each in stale.items() if n in made}
        stale |= {name: step for name, (_, cards) in made.items() if cards in changed}
        match step.node:
            case ast.Assign([ast.Name(name)], ast.Call(ast.Name(called), [ast.Name(cards)])):
                kinds = [now[each].kind for each in (name, cards) if each in now]
                if called in measures and kinds == ["int", "list"]:
                    made[name] = step, cards
                    stale.pop(name, None)


def _stuck_loop(steps: Sequence[Step]) -> Iterator[Note]:
    """Yield a note if the last passes of the last loop changed nothing in its condition."""
    tests = [step for step in steps if isinstance(step.node, ast.While)][-_PASSES_OF_A_STUCK_LOOP:]
    if len(tests) < _PASSES_OF_A_STUCK_LOOP or not isinstance(loop := tests[0].node, ast.While):
        return
    names = [name for name in _names(loop.test) if name in tests[0].variables]
    values = [tests[0].variables[name] for name in names]
    if names and all(
        step.node is loop and step.condition and list(map(step.variables.get, names)) == values
        for step in tests
    ):
        same = " and ".join(
            f"`{name}` stayed {shortened(value.brief, _WIDEST)}"
            for name, value in zip(names, values, strict=True)
        )
        says = f"In the last passes, {same}, so this condition stayed true."
        yield _note(tests[0], f"{says} Which line inside the loop should change that?")
