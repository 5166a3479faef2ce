"""Finding what to draw in a file: a function, a method, an inner function, or the whole script."""

import ast
from collections.abc import Iterator, Sequence

from cardlab.running.source import Definition, Source, parse

_SETTING_UP = (Definition, ast.ClassDef, ast.Import, ast.ImportFrom, ast.Assign, ast.AnnAssign)


def definitions_in(cells: Sequence[str]) -> dict[str, Source]:
    """Return the last def of each name, with names such as 'play', 'Hand.total' and 'play.ask'."""
    return {
        name: Source(text, "<text>", node)
        for text in cells
        for name, node in _definitions(parse(text), "")
    }


def names_matching(name: str, names: Sequence[str]) -> list[str]:
    """Return the full names that name may mean.

    >>> names_matching('total', ['Hand.total', 'Deck.total', 'subtotal'])
    ['Hand.total', 'Deck.total']
    """
    return [name] if name in names else [full for full in names if full.endswith(f".{name}")]


def outermost(names: Sequence[str]) -> list[str]:
    """Return the full names that are not those of inner functions."""
    return [name for name in names if not any(name.startswith(f"{other}.") for other in names)]


def whole_script(cells: Sequence[str], name: str) -> Source:
    """Return all the code of a file, as if it were the body of a function with that name."""
    text = "\n".join(cells)
    definition = parse("def script(): pass").body[0]
    assert isinstance(definition, ast.FunctionDef)
    definition.name, definition.body = name, parse(text).body
    definition.lineno, definition.end_lineno = 0, text.count("\n") + 1
    return Source(text, name, definition)


def does_something(cells: Sequence[str]) -> bool:
    """Return whether a file goes beyond imports, definitions and constants."""
    return not all(
        isinstance(node, _SETTING_UP) or isinstance(getattr(node, "value", None), ast.Constant)
        for text in cells
        for node in parse(text).body
    )


def _definitions(node: ast.AST, within: str) -> Iterator[tuple[str, Definition]]:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, Definition):
            yield within + child.name, child
        if isinstance(child, Definition | ast.ClassDef):
            yield from _definitions(child, f"{within}{child.name}.")
        elif not isinstance(child, ast.expr):
            yield from _definitions(child, within)
