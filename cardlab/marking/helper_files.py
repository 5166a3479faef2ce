"""Reading a solution that is spread over several files as one program.

A file that was really imported would keep its own globals, and the checker could not put a correct
helper in the place of a wrong one there. So the files share their globals, and `hlp.score(hand)`
becomes `score(hand)`. Every line keeps its number in its own file.
"""

import ast
import symtable
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace

from cardlab.reading.script import Cell, Script
from cardlab.running.source import parse

Names = Mapping[str, str]  # a module's globals, each with its name in the joined program
Edit = tuple[int, int, int, int, str]  # the line and column of a start and an end, and new text


def parts_of(main: Script, others: Mapping[str, Script], wanted: Collection[str]) -> list[str]:
    """Return which of the other files, by their names, belong to the same solution as main.

    One does if it is imported, or if it has some of the `wanted` functions and none that the
    solution has already. Each comes before the file that imports it.
    """
    waiting = {name: script for name, script in others.items() if not script.is_notebook}
    parts: list[str] = []

    def add_imports_of(script: Script) -> None:
        for node in (node for cell in script.cells for node in ast.walk(parse(cell.text))):
            modules = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
            for module in [node.module] if isinstance(node, ast.ImportFrom) else modules:
                if part := waiting.pop(f"{module}.py", None):
                    add_imports_of(part)
                    parts.append(f"{module}.py")

    add_imports_of(main)
    for filename, script in waiting.items():
        has = set(main.functions).union(*(others[part].functions for part in parts))
        theirs = script.functions.keys() & wanted
        if theirs and not theirs & has:
            parts.append(filename)
    return parts


def joined(main: Script, parts: Mapping[str, Script]) -> Script:
    """Return one script, with the parts before main."""
    helpers = [replace(part.cells[0], file=name) for name, part in parts.items()]
    tables = {cell: symtable.symtable(cell.text, "", "exec") for cell in [*helpers, *main.cells]}
    modules: dict[str, Names] = {}
    for cell in helpers:
        # A global takes the name of its module too, if another file has that name for its own.
        taken = {name for c, table in tables.items() if c is not cell for name in _assigned(table)}
        module, symbols = cell.file.removesuffix(".py"), tables[cell].get_symbols()
        own = {s.get_name(): s.is_assigned() for s in symbols if s.is_assigned() or s.is_imported()}
        clashes = {name for name in own if own[name] and name in taken and module.isidentifier()}
        modules[module] = {name: f"{module}_{name}" if name in clashes else name for name in own}
    linker = _Linker(modules, {})
    repairs = [f"In {name}: {repair}" for name, part in parts.items() for repair in part.repairs]
    return Script(tuple(map(linker.linked, tables)), (*main.repairs, *repairs))


def _assigned(table: symtable.SymbolTable) -> Iterator[str]:
    """Yield the names that are given a value, other than by import, here or in a scope within."""
    yield from (s.get_name() for s in table.get_symbols() if s.is_assigned() or s.is_parameter())
    for inner in table.get_children():
        yield from _assigned(inner)


@dataclass
class _Linker:
    """Rewrites each file's references to the others."""

    modules: Mapping[str, Names]
    imported: dict[str, Names]  # the modules, by the names that they were last imported as

    def linked(self, cell: Cell) -> Cell:
        tree, lines = parse(cell.text), cell.text.encode().split(b"\n")
        for alias in (a for n in ast.walk(tree) if isinstance(n, ast.Import) for a in n.names):
            if alias.name in self.modules:
                self.imported[alias.asname or alias.name] = self.modules[alias.name]
        own = self.modules.get(cell.file.removesuffix(".py"), {})
        edits = sorted(self._edits(tree, own, set(), lines), reverse=True)
        for first, start, last, end, text in edits:
            line = lines[first - 1][:start] + text.encode() + lines[last - 1][end:]
            lines[first - 1 : last] = [line, *[b""] * (last - first)]
        return replace(cell, text=b"\n".join(lines).decode())

    def _edits(
        self, node: ast.AST, own: Names, local: set[str], lines: list[bytes]
    ) -> Iterator[Edit]:
        match node:
            case ast.Import(names) if any(alias.name in self.modules for alias in names):
                rest = [alias for alias in names if alias.name not in self.modules]
                yield _replacing(node, ast.unparse(ast.Import(rest)) if rest else "pass")
            case ast.ImportFrom(str(module), names) if theirs := self.modules.get(module):
                asked = {a.asname or a.name: theirs.get(a.name, a.name) for a in names}
                pairs = (theirs if "*" in asked else asked).items()
                aliases = [f"{new} = {old}" for new, old in pairs if new != old]
                yield _replacing(node, "; ".join(aliases) or "pass")
            case ast.Attribute(ast.Name(name), attribute) if (
                name not in local and attribute in self.imported.get(name, ())
            ):
                yield _replacing(node, self.imported[name][attribute])
                return
            case ast.Name(name) if name in own and name not in local:
                yield _replacing(node, own[name])
            case ast.Global(names):
                yield _replacing(node, "global " + ", ".join(own.get(n, n) for n in names))
            case ast.FunctionDef(name) | ast.ClassDef(name) if name in own and name not in local:
                keyword = "class" if isinstance(node, ast.ClassDef) else "def"
                at = lines[node.lineno - 1].index(name.encode(), node.col_offset + len(keyword))
                yield node.lineno, at, node.lineno, at + len(name.encode()), own[name]
        if isinstance(node, ast.FunctionDef | ast.Lambda):
            local = local | _locals_of(node)
        for child in ast.iter_child_nodes(node):
            yield from self._edits(child, own, local, lines)


def _locals_of(function: ast.FunctionDef | ast.Lambda) -> set[str]:
    nodes = list(ast.walk(function))
    names = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    names |= {n.arg for n in nodes if isinstance(n, ast.arg)}
    return names.difference(*(n.names for n in nodes if isinstance(n, ast.Global)))


def _replacing(node: ast.stmt | ast.expr, text: str) -> Edit:
    return node.lineno, node.col_offset, node.end_lineno or 0, node.end_col_offset or 0, text
