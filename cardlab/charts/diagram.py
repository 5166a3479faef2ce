"""A diagram of names and lists: frames on the left, and an arrow from each name to its list."""

from collections.abc import Sequence
from html import escape

from cardlab.charts.drawing import Drawing
from cardlab.errors import CardlabError
from cardlab.running.steps import Frame
from cardlab.running.values import Snapshots, Value, shortened

_TITLE = "Names and lists"
_ROW = 9  # items side by side
_WHOLE = 27  # items. Of a longer list only the two ends are shown.
_FIRST, _LAST = 5, 2
_MOST_LISTS = 12
_LONGEST = 24  # characters of a value
_RED = {"♡": "♥", "♢": "♦"}  # as they are printed on a card
_HEAD = """digraph names {
graph [rankdir=LR bgcolor=white pad=0.08 nodesep=0.1 ranksep=0.45]
node [shape=plain fontname=Helvetica fontsize=13]
edge [color="#0b57d0" penwidth=1.4 arrowsize=0.7]
"""
_PLAIN = ' color="#777777" border="1"'
_CHANGED = ' color="#c2410c" border="2"'


def diagram(**names: object) -> Drawing:
    """Return a diagram of some names and their values, as they are now.

    Two names for one list point at one list.

    >>> hand = [['spades', 1], ['hearts', 12]]
    >>> diagram(hand=hand, same=hand, copy=hand[:], size=2)
    Names and lists
    hand -> list 1
    same -> list 1
    copy -> list 2
    size = 2
    list 1: A♠ Q♡
    list 2: A♠ Q♡
    """
    if not names:
        raise CardlabError("Give diagram some names, as in diagram(deck=deck, hand=hand).")
    snapshots = Snapshots()
    return diagram_of([Frame("", {name: snapshots.of(value) for name, value in names.items()})])


def diagram_of(frames: Sequence[Frame], before: Sequence[Frame] = ()) -> Drawing:
    """Return the diagram of one moment of a run. What differs from `before` is marked."""
    picture = _Picture(frames, before)
    outline = "\n".join([_TITLE, *picture.words])
    return Drawing(_HEAD + "\n".join([*picture.dot, "}\n"]), outline, outline)


class _Picture:
    """Builds the lines of DOT and the lines of words together, so that they say the same."""

    def __init__(self, frames: Sequence[Frame], before: Sequence[Frame]) -> None:
        self.words: list[str] = []
        self.dot: list[str] = []
        self._arrows: list[str] = []
        self._lists: list[Value] = []  # those that an arrow points at, in order
        self._numbers: dict[int, int] = {}  # from an identity to its place in _lists, from 1
        self._named = [x.identity for frame in frames for x in frame.variables.values()]
        self._earlier = {x.identity: x for frame in before for x in frame.variables.values()}
        rows = []
        for at, frame in enumerate(frames):
            if frame.variables or frame is frames[-1]:
                old = before[at].variables if at < len(before) else frame.variables
                rows += self._frame(frame, old, running=frame is frames[-1])
        self.dot.append(f"names [label=<{_table(rows, '#e8f1fc')}>]")
        for number, value in enumerate(self._lists, 1):  # which adds the lists inside them
            self._list(number, value)
        self.dot += self._arrows

    def _frame(self, frame: Frame, old: dict[str, Value], running: bool) -> list[str]:
        rows, margin = [], "    " if frame.title else ""
        if frame.title:
            self.words.append(f"{frame.title}:")
            shade = "#ffe066" if running else "#d5dbe3"
            rows.append(f'<td colspan="2" bgcolor="{shade}"><b> {_text(frame.title)} </b></td>')
        returned = {"return": frame.returned} if frame.returned else {}
        for name, value in (frame.variables | returned).items():
            was = old.get(name)
            same = was == value or was and was.identity == value.identity != 0
            # A card is drawn where it is, unless it matters that two names share it.
            inline = bool(value.card) and self._named.count(value.identity) < 2
            cell, said = self._cell(value, "names", inline, "" if same else _CHANGED)
            rows.append(f'<td align="right">{_text(name)}</td>{cell}')
            self.words.append(f"{margin}{name} {said if said.startswith('->') else '= ' + said}")
        return rows or ["<td>no names</td>"]

    def _list(self, number: int, value: Value) -> None:
        node, items = f"list{number}", (value,) if value.card else value.items
        shown: list[int | None] = list(range(len(items)))
        if value.length > _WHOLE:
            shown[_FIRST : -_LAST if value.length == len(items) else None] = [None]
        elif value.length > len(items) and not value.card:
            shown.append(None)
        cells, words, arrows_before = [], [], len(self._arrows)
        for at in shown:
            if at is None:
                cell, said = "<td>…</td>", "…"
            else:
                cell, said = self._cell(items[at], node, bool(items[at].card), _PLAIN)
            label = value.labels[at] if at is not None and value.labels else ""
            cells.append(f'<td align="right">{_text(label)}</td>{cell}' if label else cell)
            words.append(label + said)
        # An arrow leaves from the right edge, so a list of lists is drawn downwards.
        holds_lists = len(self._arrows) > arrows_before
        width = 1 if value.labels or holds_lists else _ROW
        rows = ["".join(cells[at : at + width]) for at in range(0, len(cells), width)]
        size = f", {value.length} items" if None in shown else ""
        if size or value.kind != "list":
            span = 2 if value.labels else max(1, min(width, len(cells)))
            rows.insert(0, f'<td colspan="{span}" align="left">{_text(value.kind + size)}</td>')
        changed = self._earlier.get(value.identity, value) != value
        table = _table(rows or ["<td><i>empty</i></td>"], "#fff9e6", changed)
        # All lists that hold no others stand in the last column, which keeps the picture narrow.
        self.dot.append(f"{{{'' if holds_lists else 'rank=sink'} {node} [label=<{table}>]}}")
        listed = (" " if value.hand else ", ").join(words) or "empty"
        self.words.append(f"{value.kind} {number}{size}: {listed}")

    def _cell(self, value: Value, node: str, inline: bool, look: str) -> tuple[str, str]:
        """Return a cell of node's table that holds value or an arrow to it, and that in words."""
        if inline:
            suit = value.card[-1]
            ink, name = "#c1121f" if suit in _RED else "#111111", value.card[:-1]
            shape = 'bgcolor="white" fixedsize="true" width="27" height="37" cellpadding="1"'
            face = f'<font color="{ink}" point-size="12">{name}<br/>{_RED.get(suit, suit)}</font>'
            return f"<td {shape}{look or _PLAIN}>{face}</td>", value.card
        is_new = value.identity not in self._numbers
        small_tuple = value.kind == "tuple" and len(value.brief) <= _LONGEST
        small_tuple &= not any(item.identity or item.card for item in value.items)
        if not value.identity or small_tuple or is_new and len(self._lists) == _MOST_LISTS:
            text = shortened(value.brief, _LONGEST)
            return f'<td bgcolor="white" width="22"{look}>{_text(text)}</td>', text
        if is_new:
            self._lists.append(value)
            self._numbers[value.identity] = len(self._lists)
        number, port = self._numbers[value.identity], f"p{len(self._arrows)}"
        self._arrows.append(f"{node}:{port}:e -> list{number}")
        cell = f'<td port="{port}" bgcolor="white"{look}><font color="#0b57d0">●</font></td>'
        return cell, f"-> {value.kind} {number}"


def _table(rows: list[str], colour: str, changed: bool = False) -> str:
    edge = _CHANGED if changed else _PLAIN
    cells = "".join(f"<tr>{row}</tr>" for row in rows)
    return f'<table{edge} cellborder="0" cellspacing="2" bgcolor="{colour}">{cells}</table>'


def _text(text: str) -> str:
    """Return text for a label. Graphviz gives a meaning to a backslash, even there."""
    printable = "".join(c if c.isprintable() else "?" for c in text)
    return escape(printable).replace("\\", "\\\\").replace("]", "&#93;") or " "
