"""Undoing what editors and word processors do to code, where the meaning is certain.

No repair adds or removes a line, so line numbers stay those of the learner's file.
"""

import ast
import re
import unicodedata

from cardlab.running import source

# The line that something is on, and what to tell the learner about it.
Repair = tuple[int, str]

CURLY = "Curly quotes (“ ” ‘ ’) are not quotes to Python. Type straight ones: \" or '."

# Python's own tokenizer gives up at the first fault, and these are needed beyond it.
TOKEN = re.compile(
    r"""(?P<comment>\#[^\n]*)
    |(?P<string>'''(?:\\.|[^\\])*?(?:'''|\Z)|\"\"\"(?:\\.|[^\\])*?(?:\"\"\"|\Z)
        |(?!'[‘’]{2})'(?:\\.|[^\\'\n])*'|(?!"[“”]{2})"(?:\\.|[^\\"\n])*")
    |(?P<long>[‘’']{3}.*?[‘’']{3}|[“”"]{3}.*?[“”"]{3})
    |(?P<short>[‘’'](?:\\.|[^\\‘’'\n]|(?<=\w)’(?=\w))*[‘’']|[“”„"](?:\\.|[^\\“”"\n])*[“”"])
    |(?P<odd>[^\x01-\x19\x1b-\x7f])
    |(?P<open>[(\[{])|(?P<close>[)\]}])|\\\n|(?P<newline>\n)""",
    re.VERBOSE | re.DOTALL,
)
_LOST_BACKSLASH = re.compile(r"(?<![\\\w])(10|[2-9JQKA]|)u(266[0-3])")
_GARBLED = {"â™\xa0": "♠", "â™ ": "♠", "â™¡": "♡", "â™¢": "♢", "â™£": "♣"}


def repair_characters(text: str) -> tuple[str, list[Repair]]:
    """Return code that does not compile with plain characters for those that Python refuses.

    >>> repair_characters("x =\\xa0“a\\xa0b”")[0]
    'x = "a\\xa0b"'
    """
    pieces, repairs, done, line = [], [], 0, 1
    for token in TOKEN.finditer(text):
        if found := _plain(token):
            line += text.count("\n", done, token.start())
            pieces += [text[done : token.start()], found[0]]
            repairs.append((line, found[1]))
            line, done = line + token[0].count("\n"), token.end()
    return "".join(pieces) + text[done:], repairs


def _plain(token: re.Match[str]) -> tuple[str, str] | None:
    """Return a better token and the cause, if this one needs it."""
    text = token[0]
    if token.lastgroup in ("long", "short"):
        width = 3 if token.lastgroup == "long" else 1
        quote = ("'" if text[0] in "‘’'" else '"') * width
        return quote + text[width:-width] + quote, CURLY
    if token.lastgroup != "odd":
        return None
    if unicodedata.category(text) == "Zs":
        name = "non-breaking" if text in "\xa0\u202f\u2007" else "special"
        return " ", f"A {name} space looks like a space, but Python refuses it. Type it again."
    if unicodedata.category(text) in ("Cf", "Cc", "Zl", "Zp"):
        return "", f"Python refuses an invisible character here (U+{ord(text):04X}). Delete it."
    if text in "–−":
        return "-", "A dash (–) is not a minus sign to Python. Type - in its place."
    if "！" <= text <= "～" and not ("a" + text).isidentifier():
        cause = "Python refuses full-width punctuation, such as （ ：. Type it again."
        return unicodedata.normalize("NFKC", text), cause
    return None


def repair_suits(text: str) -> tuple[str, list[Repair]]:
    """Return code that compiles with real suits in the strings where copying has damaged them.

    >>> repair_suits("jack = 'Ju2663'  # u2663")[0]
    "jack = 'J♣'  # u2663"
    """
    damaged = {
        (node.lineno, node.col_offset, node.end_col_offset): cause
        for node in ast.walk(source.shared_tree(text))
        if isinstance(node, ast.Constant) and isinstance(node.value, str)
        if node.lineno == node.end_lineno and (cause := _with_suits(node.value)[1])
    }
    lines = text.encode().split(b"\n")
    for line, start, end in sorted(damaged, reverse=True):
        old = lines[line - 1]
        lines[line - 1] = old[:start] + _with_suits(old[start:end].decode())[0].encode() + old[end:]
    return b"\n".join(lines).decode(), sorted((at[0], cause) for at, cause in damaged.items())


def _with_suits(string: str) -> tuple[str, str]:
    better = _LOST_BACKSLASH.sub(lambda found: found[1] + chr(int(found[2], 16)), string)
    if better != string:
        return better, "A suit has lost its backslash: 'u2660' should be '\\u2660', which is ♠."
    for garbled, suit in _GARBLED.items():
        better = better.replace(garbled, suit)
    return better, "A wrong encoding has damaged a suit: 'â™£' should be '♣'." * (better != string)
