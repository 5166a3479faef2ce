"""One of our own functions, in the shape of a learner's.

This stands alone because the guard compiles the whole file of a function that it is given.
"""

from cardlab.checking.edition import Header
from cardlab.running.source import Function


def taking(header: Header, run: Function) -> Function:
    """Return run, taking its arguments in the order of header."""
    restored = header.restored
    return lambda *args: run(*restored(args))
