"""The pieces that a control's picture is made of. Each takes plain text, and escapes it."""

import re
from collections.abc import Sequence
from html import escape

from pygments.lexers.python import PythonLexer
from pygments.token import Token

from cardlab.assignments.catalogue import exercise_for
from cardlab.cards import Picture, card_html, drawn_text, hand_html
from cardlab.checking.blanks import not_attempted
from cardlab.checking.report import Row
from cardlab.errors import CardlabError
from cardlab.running.problems import Problem
from cardlab.running.source import Function
from cardlab.running.values import written

NOTHING = Picture("", "")

# The names of the editor's own colours, which follow the theme. Alone, some are too faint.
_COLOURS = {
    Token.Keyword: "keyword",
    Token.Operator.Word: "keyword",
    Token.Name.Function: "def",
    Token.Name.Builtin: "builtin",
    Token.Literal.String: "string",
    Token.Literal.Number: "number",
    Token.Comment: "comment",
}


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


def prose(text: str, lead: str = "") -> Picture:
    """Return a paragraph in which `backticks` mark code, after a lead in bold."""
    html = with_code(text.strip()).replace("\n", "<br>")
    if lead:
        html = f"<b>{escape(lead)}</b> {html}"
    return Picture(f'<div style="margin:4px 0">{html}</div>', f"{lead} {text}".strip())


def notice(text: str) -> Picture:
    """Return a note that is neither right nor wrong, or nothing if there is no text."""
    return styled("plain", prose(text)) if text else NOTHING


def coloured(source: str) -> str:
    """Return Python as HTML, coloured as in a cell."""
    html = ""
    for kind, text in PythonLexer(ensurenl=False, stripnl=False).get_tokens(source):
        name = next((name for family, name in _COLOURS.items() if kind in family), "")
        style = f"color:color-mix(in srgb, var(--jp-mirror-editor-{name}-color) 75%, currentColor)"
        html += f'<span style="{style}">{escape(text)}</span>' if name else escape(text)
    return html


def listing(source: str, *, numbered: bool = True) -> Picture:
    """Return Python to be read closely."""
    lines = coloured(source).split("\n")
    if numbered and len(lines) > 1:
        number = '<span class="cardlab-number">{:>2}  </span>'
        lines = [number.format(n) + text for n, text in enumerate(lines, 1)]
    html = "\n".join(lines)
    return Picture(f'<pre class="cardlab-listing" style="margin:6px 0">{html}</pre>', source)


def copyable(source: str, label: str) -> Picture:
    """Return Python with a button that copies it."""
    button = f'<button class="jupyter-button cardlab-copy">{escape(label)}</button>'
    return styled("copyable", listing(source, numbered=False), Picture(button, ""))


def evidence(rows: Sequence[Row]) -> Picture:
    """Return labelled values, as a report has them."""
    html = "".join(
        f"<tr><th>{escape(row.label)}</th><td>"
        + (hand_html(row.cards, 30) if row.cards else code(row.text).html)
        + "</td></tr>"
        for row in rows
    )
    text = "\n".join(f"{row.label}: {row.text}" for row in rows)
    return Picture(f"<table>{html}</table>", text) if rows else NOTHING


def verdict(right: bool, text: str) -> Picture:
    """Return words that are marked right or wrong."""
    name, sign = ("right", "✓") if right else ("wrong", "✗")
    return Picture(f'<div class="cardlab-{name}">{sign} {with_code(text)}</div>', f"{sign} {text}")


def problem_picture(problem: Problem | str) -> Picture:
    """Return the notice that a control shows when the learner's code, or input, goes wrong."""
    # Letters of one width keep the ^^^ under the part of the line that failed.
    look = "white-space:pre-wrap;font-family:var(--jp-code-font-family),monospace"
    return Picture(
        '<div class="cardlab-problem" role="alert"><b>✗ Something went wrong.</b>'
        f'<div style="{look}">{with_code(str(problem))}</div></div>',
        str(problem),
    )


def with_code(text: str) -> str:
    """Return text as HTML, with what is in `backticks` as code."""
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text))


def hints_so_far(hints: Sequence[str], asked: int) -> list[Picture]:
    """Return the first few hints, each with its number."""
    return [prose(hint, f"Hint {n} of {len(hints)}.") for n, hint in enumerate(hints[:asked], 1)]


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
        f"{label}: {drawn_text(html)}",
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
    says = "not attempted. Write it and run its cell. Then run this cell again."
    return line(f"{exercise.name}: {says}") if not_attempted(exercise, function) else None
