"""Reading a solution that is spread over several files as one."""

import ast
import re
from collections.abc import Collection, Mapping
from pathlib import PurePosixPath

from cardlab.reading.script import Script, script_of


def parts_of(main: Script, others: Mapping[str, Script], wanted: Collection[str]) -> list[str]:
    """Return which of the other files, by their names, belong to the same solution as main.

    One does if main imports it, or if it has some of the `wanted` functions that main lacks and
    none that main has. A file with a syntax error is left apart, since its text was cut.
    """
    if not _is_whole(main):
        return []
    parts, has = [], {name for name in wanted if name in main.functions}
    imported = _imports(main)
    for filename, script in others.items():
        theirs = {name for name in wanted if name in script.functions}
        needed = PurePosixPath(filename).stem in imported and filename.endswith(".py")
        if _is_whole(script) and not theirs & has and (theirs or needed):
            parts.append(filename)
            has |= theirs
            imported |= _imports(script)
    return parts


def joined(main: Script, parts: Mapping[str, Script]) -> Script:
    """Return main with the parts after it, so that its own lines keep their numbers."""
    texts = [main.cells[0].text, *(f"# {name}\n{s.cells[0].text}" for name, s in parts.items())]
    text = "\n".join(texts)
    for module in (re.escape(PurePosixPath(name).stem) for name in parts):
        aliases = re.findall(rf"(?m)^\s*import {module} as (\w+)", text)
        statement = (
            rf"(?m)^([ \t]*)(import {module}( as \w+)?|from {module} import (\([^)]*\)|.*))$"
        )
        text = re.sub(
            statement, lambda found: f"{found[1]}pass" + "\n" * found[0].count("\n"), text
        )
        text = re.sub(rf"(?<![\w.])({'|'.join([module, *aliases])})\.(?!py\b)(?=\w)", "", text)
    return Script(script_of(text.encode("utf-8-sig")).cells, main.repairs)


def _is_whole(script: Script) -> bool:
    return len(script.cells) == 1 and not script.is_notebook and not script.cells[0].broken


def _imports(script: Script) -> set[str]:
    modules = set()
    for statement in script.statements:
        match statement.node:
            case ast.Import(names):
                modules |= {alias.name for alias in names}
            case ast.ImportFrom(str(module)):
                modules.add(module)
    return modules
