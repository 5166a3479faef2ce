"""The pieces that a control's picture is made of. Each takes plain text, and escapes it."""

from collections.abc import Sequence
from html import escape

from cardlab.assignments.catalogue import exercise_for
from cardlab.cards import Picture, card_html, hand_html, hand_text
from cardlab.checking.judging import not_attempted
from cardlab.errors import CardlabError
from cardlab.running.source import Function
from cardlab.running.values import written

NOTHING = Picture("", "")


def stack(*parts: Picture) -> Picture:
    """Return parts one under the other."""
    return Picture("".join(p.html for p in parts), "\n".join(p.text for p in parts if p.text))


def styled(name: str, *parts: Picture) -> Picture:
    """Return parts inside an element of the style sheet's class cardlab-<name>."""
    inner = stack(*parts)
    return Picture(f'<div class="cardlab-{name}">{inner.html}</div>', inner.text)


def line(text: str, *, bold: bool = False) -> Picture:
    """Return a line of words."""
    html = f"<b>{escape(text)}</b>" if bold else escape(text)
    return Picture(f'<div style="margin:4px 0">{html}</div>', text)


def code(text: str) -> Picture:
    """Return lines of Python."""
    return Picture(f'<div style="white-space:pre-wrap"><code>{escape(text)}</code></div>', text)


def verdict(right: bool, text: str) -> Picture:
    """Return words that are marked right or wrong."""
    name, sign = ("right", "✓") if right else ("wrong", "✗")
    return Picture(f'<div class="cardlab-{name}">{sign} {escape(text)}</div>', f"{sign} {text}")


def hand(label: str, cards: Sequence[object], width: int = 40, new: object = None) -> Picture:
    """Return a labelled row of cards. The card `new` is framed."""
    frame = "display:inline-block;margin:0 4px 0 2px;padding-left:2px;outline:2px dashed"
    html = "".join(
        f'<span style="{frame}" title="new">{card_html(card, width)}</span>'
        if new is not None and card == new
        else card_html(card, width)
        for card in cards
    )
    # An empty row is as high as a full one, so that nothing jumps when a card arrives.
    return Picture(
        f'<div style="margin:4px 0 2px"><b>{escape(label)}</b></div>'
        f'<div style="min-height:{width * 7 // 5 + 6}px">{html or hand_html([])}</div>',
        f"{label}: {hand_text(cards)}",
    )


def screen(printed: str) -> Picture:
    """Return what a program printed: the end of it, if it is very long."""
    text = printed if len(printed) <= 20_000 else "…" + printed[-20_000:]
    return Picture(
        '<div class="cardlab-screen" tabindex="0" role="group" aria-label="What was printed">'
        f'<div style="white-space:pre-wrap">{escape(text)}</div></div>',
        "\n".join(part.rstrip() for part in text.rstrip().split("\n")),
    )


def table(heads: Sequence[str], rows: Sequence[Sequence[object]]) -> Picture:
    """Return a table of words and numbers."""
    html = "<tr>" + "".join(f"<th>{escape(head)}</th>" for head in heads) + "</tr>"
    for cells in rows:
        html += "<tr>" + "".join(f"<td>{escape(str(cell))}</td>" for cell in cells) + "</tr>"
    text = "\n".join(" | ".join(map(str, cells)).rstrip(" |") for cells in [heads, *rows])
    return Picture(f"<table>{html}</table>", text)


def count(cards: int) -> str:
    """Return such as '1 card' or '26 cards'."""
    return f"{cards} card{'' if cards == 1 else 's'}"


def brief(value: object) -> str:
    """Return a value as Python writes it, cut short if it is long."""
    return written(value, 200)


def unwritten(function: Function) -> Picture | None:
    """Return a notice if function is still a workbook's stub."""
    try:
        exercise = exercise_for(function)
    except CardlabError:
        return None
    notice = "not attempted. Write it, run its cell, and then run this cell again."
    return line(f"{exercise.name}: {notice}") if not_attempted(exercise, function) else None
