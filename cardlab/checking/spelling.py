"""Names: those that are spelled almost alike, and a list of them in a sentence."""

import difflib
from collections.abc import Iterable, Sequence


def spelt_like(name: str, names: Iterable[str]) -> str:
    """Return the one of names that is spelt most like name, if any is close, or else ''.

    >>> spelt_like('remove_pairs', ['is_long', 'removePair']), spelt_like('play', ['show'])
    ('removePair', '')
    """
    plain = {bare(other): other for other in names}
    close = difflib.get_close_matches(bare(name), plain, 1, 0.8)
    return plain[close[0]] if close else ""


def bare(name: str) -> str:
    """Return a name without capitals or underscores."""
    return name.lower().replace("_", "")


def listed(names: Sequence[str], last: str = "and") -> str:
    """Return names as a sentence lists them.

    >>> listed(['a', 'b', 'c'])
    'a, b and c'
    """
    return f" {last} ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
