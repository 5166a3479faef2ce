"""Keeping the statements that compile, so that one syntax error does not cost a whole file.

The patterns here only ever see code that Python has refused.
"""

import ast
import re
from dataclasses import dataclass
from textwrap import dedent

from cardlab.reading.repairs import CURLY, TOKEN, Repair, repair_characters
from cardlab.running import source

_GOES_ON = re.compile(r"[\s#)\]}\u200b\ufeff]|(else|elif|except|finally)\b")
_DEFINITION = re.compile(r"(def|class)\s+\w")
_FRESH_START = re.compile(r"^((def|class|import|from)\s+\w|\w+ *=[^=])", re.MULTILINE)
_NAMED = re.compile(r"(?:@.*\n)*\s*(?:(?P<def>(?i:def)|class)\s+)?(?P<name>\w+)(?(def)| *=[^=])")
_MAGIC = re.compile(r"^\s*([%!?]|[\w, ]+= *[%!])|\?$", re.MULTILINE)
_TABS = "Tabs and spaces are mixed in the indentation, which Python refuses. Use spaces only."


@dataclass(frozen=True)
class Broken:
    """A top-level statement that Python cannot read."""

    name: str  # what it would have defined, or ""
    is_definition: bool
    first: int
    last: int
    line: int
    error: str
    text: str = ""


def error_in(text: str) -> SyntaxError | None:
    """Return why text does not compile, or None if it does."""
    try:
        source.compiled(source.shared_tree(text), "<text>")  # a tree has the lower limit on depth
    except SyntaxError as error:
        return error
    except (ValueError, RecursionError, MemoryError):
        return SyntaxError("this is too long or too deeply nested for Python to read")
    return None


def salvage(text: str, in_notebook: bool) -> tuple[str, list[Repair], list[Broken]]:
    """Return text repaired, with blank lines in place of what still does not compile."""
    if not error_in(text):
        return text, [], []
    whole, repairs = repair_characters(text)
    if not error_in(whole):
        return whole, repairs, []
    repairs, broken, kept, start, line = [], [], [], 0, 0
    if (flush := dedent(text)) != re.sub(r"(?m)^[ \t]+$", "", text):
        text = flush
        if not in_notebook:
            repairs.append((1, "Every line is indented. Move the code to the left margin."))
    while start < len(text):
        end = _statement_end(text, start)
        piece, found, error = _tried(text[start:end], in_notebook)
        if error:
            # A quote or bracket that is never closed swallows the statements after it.
            own = _NAMED.match(text, start)
            if cut := _FRESH_START.search(text, own.end() if own else start + 1, end):
                end = cut.start()
                piece, found, error = _tried(text[start:end], in_notebook)
        repairs += [(line + at, cause) for at, cause in found]
        if error:
            broken.append(_broken(piece, line, error))
        height = text.count("\n", start, end)
        kept.append("\n" * height if error else piece)
        start, line = end, line + height
    whole = "".join(kept)
    if error := error_in(whole):  # the statements are wrong only together
        return "\n" * text.count("\n"), repairs, [_broken(text, 0, error)]
    return whole, repairs, broken


def _statement_end(text: str, start: int) -> int:
    """Return where the next statement at the left margin begins."""
    depth, decorated = 0, text.startswith("@", start)
    for token in TOKEN.finditer(text, start):
        at = token.end()
        depth += (token.lastgroup == "open") - (token.lastgroup == "close")
        if token.lastgroup == "newline" and not _GOES_ON.match(text, at):
            if decorated and depth <= 0:
                decorated = text.startswith("@", at)
            elif depth <= 0 or _DEFINITION.match(text, at):
                return at
    return len(text)


def _tried(text: str, in_notebook: bool) -> tuple[str, list[Repair], SyntaxError | None]:
    """Return one statement at its best, what was repaired, and the error that is left."""
    text, repairs = repair_characters(text)
    error = error_in(text)
    if error and _MAGIC.search(text) and (in_notebook or text.startswith(("%", "!"))):
        from IPython.core.inputtransformer2 import TransformerManager  # slow to import

        try:
            plain = TransformerManager().transform_cell(text)  # type: ignore[no-untyped-call]
        except (SyntaxError, RuntimeError):
            return text, repairs, error
        above = "\n" * text.count("\n", 0, len(text) - len(text.lstrip()))
        plain = above + plain.strip("\n")
        if not error_in(plain) and plain.count("\n") <= text.count("\n"):
            return plain + "\n" * (text.count("\n") - plain.count("\n")), repairs, None
    if isinstance(error, IndentationError) and "\t" in text:
        readings = [re.sub(r"(?m)^[ \t]+", lambda m, n=n: m[0].expandtabs(n), text) for n in (4, 8)]  # type: ignore[misc]
        meanings = {_meaning(t): t for t in readings if not error_in(t)}
        if len(meanings) == 1:
            return meanings.popitem()[1], [*repairs, (error.lineno or 1, _TABS)], None
    return text, repairs, error


def _meaning(text: str) -> tuple[tuple[str, int], ...]:
    """Return what indentation decides: how far each statement reaches."""
    nodes = ast.walk(source.parse(text))
    return tuple((type(n).__name__, n.end_lineno or 0) for n in nodes if isinstance(n, ast.stmt))


def _broken(text: str, above: int, error: SyntaxError) -> Broken:
    lines = text.rstrip().split("\n")
    at = max(1, min(error.lineno or 1, len(lines)))
    said = re.sub(r"(?<=line )\d+", lambda m: str(int(m[0]) + above), error.msg)
    if re.search("[“”‘’]", lines[at - 1]):
        said += f". {CURLY[:-1]}"
    elif isinstance(error, IndentationError) and _is_bare_header(text):
        said = "the body under this def is not indented. Start each line of it with 4 spaces"
    while len(lines) > 1 and (not lines[-1].strip() or lines[-1].startswith("#")):
        lines.pop()
    shown = text.split("\n")[at - 1].strip()[:120]
    named = _NAMED.match(text)
    return Broken(
        named["name"] if named else "",
        bool(named and named["def"]),
        above + 1,
        above + len(lines),
        above + at,
        f"{said}:  {shown}".removesuffix(":  "),
        text,
    )


def _is_bare_header(text: str) -> bool:
    if error_in(completed := f"{text}\n pass"):
        return False
    first = source.parse(completed).body[0]
    return isinstance(first, source.Definition) and len(first.body) == 1
