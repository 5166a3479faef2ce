"""A chart in words, read back from the DOT that is drawn, so that the two cannot disagree."""

import re
from collections.abc import Mapping

from cardlab.charts.dot import ON_LINE, ON_PATH

_STATEMENT = re.compile(r"^\ts(\d+)(?: -> s(\d+))? \[(.*)\]$", re.MULTILINE)
_ATTRIBUTE = re.compile(r'(\w+)=(?:"([^"\\]*(?:\\.[^"\\]*)*)"|(\w+))')
_MEANINGS = {"box": "process", "diamond": "decision", "parallelogram": "input/output"}
_WAYS = ("", "yes", "no", "error")


def outline_of(dot: str, unwrapped: Mapping[tuple[str, ...], str]) -> list[str]:
    """Return a line for each symbol: what its shape means, its words, and the arrows leaving it.

    `unwrapped` gives the text from which a label's rows were broken.

    >>> outline_of('\\ts1 [label="Bust?" shape=diamond]\\n\\ts1 -> s1 [label=no]', {})
    ['1. decision: Bust?  [no -> 1]']
    """
    symbols: dict[int, str] = {}
    leaving: dict[int, list[tuple[str, str]]] = {}
    for number, head, said in _STATEMENT.findall(dot):
        looks = {name: quoted or bare for name, quoted, bare in _ATTRIBUTE.findall(said)}
        label = looks.get("label", "")
        if head:
            mark = " (marked)" if looks.get("color") == ON_PATH["color"] else ""
            leaving.setdefault(int(number), []).append((label, f"{label} -> {head}{mark}".strip()))
        else:
            rows = _rows(label)
            words = unwrapped.get(rows, "\n".join(rows)).replace("\n", "; ")
            mark = " (look here)" if looks.get("color") == ON_LINE["color"] else ""
            symbols[int(number)] = f"{number}. {_meaning(looks)}: {words}{mark}"
    lines = []
    for number, line in sorted(symbols.items()):
        arrows = sorted(leaving.get(number, []), key=lambda arrow: _rank(arrow[0]))
        lines.append(f"{line}  [{', '.join(text for _, text in arrows)}]" if arrows else line)
    return lines


def _meaning(looks: Mapping[str, str]) -> str:
    shape = looks.get("shape", "ellipse")
    if shape == "box" and "rounded" in looks.get("style", ""):
        return "terminal"
    return _MEANINGS.get(shape, shape)


def _rank(label: str) -> int:
    return _WAYS.index(label) if label in _WAYS else len(_WAYS)


def _rows(label: str) -> tuple[str, ...]:
    text = re.sub(r"\\(.)", lambda escape: "\n" if escape[1] == "n" else escape[1], label)
    return tuple(text.replace("&amp;", "&").split("\n"))
