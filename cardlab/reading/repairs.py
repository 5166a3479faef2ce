"""Undoing what editors and word processors do to code, where the meaning is certain.

No repair adds or removes a line, so line numbers stay those of the learner's file.
"""

import codecs
import io
import re
import tokenize
import unicodedata
from collections.abc import Iterator

from cardlab.errors import CardlabError

# The line that something is on, and what to tell the learner about it.
Flaw = tuple[int, str]

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
_STRAY_BYTE = re.compile("[\udc80-\udcff]")
_WESTERN = re.compile(r"[\xa0“”‘’–—…«»¿¡•♠♡♢♣]*([^\ufffd]|[à-ÿß]{2})?[\xa0“”‘’–—…«»•♠♡♢♣]*")
_RESAVE = "Save it again with the encoding UTF-8."

# Python's own tokenizer gives up at the first fault, and these are needed beyond it.
TOKEN = re.compile(
    r"""(?P<comment>\#[^\n]*)
    |(?P<string>'''(?:\\.|[^\\])*?(?:'''|\Z)|\"\"\"(?:\\.|[^\\])*?(?:\"\"\"|\Z)
        |(?!'[‘’]{2})'(?:\\.|[^\\'\n])*+'|(?!"[“”]{2})"(?:\\.|[^\\"\n])*+")
    |(?P<long>[‘’']{3}.*?[‘’']{3}|[“”"]{3}.*?[“”"]{3})
    |(?P<short>[‘’'](?:\\.|[^\\‘’'\n]|(?<=\w)’(?=\w))*+[‘’']|[“”„"](?:\\.|[^\\“”"\n])*+[“”"])
    |(?P<odd>[^\x01-\x19\x1b-\x7f])
    |(?P<open>[(\[{])|(?P<close>[)\]}])|\\\n|(?P<newline>\n)""",
    re.VERBOSE | re.DOTALL,
)
_LOST_BACKSLASH = re.compile(r"(?<![\\\w])(10|[2-9JQKA]|)u(266[0-3])")
_GARBLED = {"â™\xa0": "♠", "â™ ": "♠", "â™¡": "♡", "â™¢": "♢", "â™£": "♣"}

CURLY = "Curly quotes (“ ” ‘ ’) are not quotes to Python. Type straight ones: \" or '."


def encoding_of(data: bytes) -> str:
    """Return the encoding that a file of code was saved in."""
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    start = data[:400]
    for zeros, encoding in (start[1::2], "utf-16-le"), (start[::2], "utf-16-be"):
        if zeros.count(0) > len(start) / 3 > start.count(0) - zeros.count(0):
            return encoding
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        declared = _declared(data)
        return declared if declared and not declared.startswith("utf") else "cp1252"
    return "utf-8"


def _declared(data: bytes) -> str:
    """Return the encoding that Python would read data in, or '' if it would refuse to."""
    try:
        encoding = tokenize.detect_encoding(io.BytesIO(data).readline)[0]
        data.decode(encoding)
    except (SyntaxError, UnicodeError, LookupError):
        return ""
    return encoding


def decode(data: bytes) -> tuple[str, list[Flaw]]:
    """Return the text of a file with plain line ends, and why Python would not read it so."""
    encoding, declared = encoding_of(data), _declared(data)
    wide = encoding in _MARKS.values()
    stray = encoding == "cp1252" and not declared
    text = data.decode("utf-8", "surrogateescape") if stray else data.decode(encoding, "replace")
    text = re.sub("\r+\n|\r", "\n", text.removeprefix("\ufeff"))
    if data.startswith((b"%PDF", b"{\\rtf", b"PK\x03\x04")) or "\0" in text.rstrip("\0\n"):
        raise CardlabError("It is not plain text, so it is neither Python code nor a notebook.")
    said, line = "", 1
    if wide:
        said = f"The file is saved as {encoding[:6].upper()}, which Python cannot read. {_RESAVE}"
    elif first := _STRAY_BYTE.search(text):
        said = f"The file is not UTF-8, so Python cannot read it. {_RESAVE}"
        line += text.count("\n", 0, first.start())
        text = _without_stray_bytes(text)
    elif not declared or data.decode(declared) != data.decode(encoding).removeprefix("\ufeff"):
        said = "The file is UTF-8, but its coding comment says otherwise. Remove that comment."
    return text, [(line, said)] if said else []


def _without_stray_bytes(text: str) -> str:
    """Return text with its bytes that are not UTF-8 read as Windows-1252, or else each as a ?.

    The rest may have been pasted in as UTF-8, and stays.
    """
    western = _STRAY_BYTE.sub(
        lambda m: m[0].encode("utf-8", "surrogateescape").decode("cp1252", "replace"), text
    )
    runs = [run for run in re.finditer(r"[^\0-\x7f]+", text) if _STRAY_BYTE.search(run[0])]
    # Western text has an accent here and there. Other scripts turn whole words into such signs.
    if all(_WESTERN.fullmatch(western[run.start() : run.end()]) for run in runs):
        return western
    return re.sub(r"[^\0-\x7f]+", lambda run: "?" * len(run[0]), text)


def repair(text: str) -> tuple[str, list[Flaw]]:
    """Return text as its writer meant it, and each thing that Python would refuse or misread.

    >>> repair("x =\\xa0“a\\xa0b”")[0]
    'x = "a\\xa0b"'
    """
    if text.isascii() and not re.search("u266|[\0\x1a]", text):
        return text, []
    pieces, flaws, done, line = [], [], 0, 1
    for token in TOKEN.finditer(text):
        for better, cause in _mended(token):
            line += text.count("\n", done, token.start())
            pieces += [text[done : token.start()], better]
            flaws.append((line, cause))
            line, done = line + token[0].count("\n"), token.end()
    return "".join(pieces) + text[done:], flaws


def _mended(token: re.Match[str]) -> Iterator[tuple[str, str]]:
    """Yield a better token and the cause, if this one needs it."""
    text = token[0]
    if token.lastgroup in ("long", "short"):
        width = 3 if token.lastgroup == "long" else 1
        quote = ("'" if text[0] in "‘’'" else '"') * width
        yield quote + text[width:-width] + quote, CURLY
    elif token.lastgroup == "string" and text[:3] not in ("'''", '"""'):
        better = _LOST_BACKSLASH.sub(lambda m: m[1] + chr(int(m[2], 16)), text)
        if better != text:
            yield better, "A suit has lost its backslash: 'u2660' should be '\\u2660', which is ♠."
        elif "â™" in text:
            for garbled, suit in _GARBLED.items():
                better = better.replace(garbled, suit)
            yield better, "A suit was garbled by a wrong encoding: 'â™£' should be '♣'."
    elif token.lastgroup == "odd":
        kind, plain = unicodedata.category(text), unicodedata.normalize("NFKC", text)
        if kind == "Zs":
            name = "non-breaking" if text in "\xa0\u202f\u2007" else "typographic"
            yield " ", f"A {name} space looks like a space, but Python refuses it. Retype it."
        elif kind in ("Cf", "Cc", "Zl", "Zp"):
            yield "", f"Python refuses an invisible character here (U+{ord(text):04X}). Delete it."
        elif text in "–−":
            yield "-", "A dash (–) is not a minus sign to Python. Type - in its place."
        elif "！" <= text <= "～" and not ("a" + text).isidentifier():
            yield plain, "Python refuses full-width punctuation, such as （ ：. Retype it."
