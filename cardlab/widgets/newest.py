"""Following a function as the learner redefines it."""

import sys
from collections import deque
from collections.abc import Iterator
from functools import cache
from types import FunctionType

from IPython.core.getipython import get_ipython
from traitlets import HasTraits, List

from cardlab.running.source import Function, codes_in, plain_function

# A control is never told that its cell was cleared, so only the last few are kept up to date.
_MOST_FOLLOWED = 8


class Newest(HasTraits):
    """Call it for a function's newest definition.

    Its value changes after any cell that redefines the function, or a helper that it uses.
    """

    value: List[Function] = List()

    def __init__(self, function: Function) -> None:
        super().__init__()
        inner = plain_function(function)
        self._first, self._name = function, inner.__name__
        # The notebook comes first: its own definition replaces one that it imported.
        homes = vars(sys.modules["__main__"]), inner.__globals__
        self._home = next((home for home in homes if home.get(self._name) is function), {})
        self.look_again()
        _followed().append(self)

    def __call__(self) -> Function:
        now = self._home.get(self._name)
        return now if callable(now) else self._first

    def look_again(self) -> None:
        used = [self()]
        for function in used:
            used += [helper for helper in self._helpers(function) if helper not in used]
        self.value = used

    def _helpers(self, function: Function) -> Iterator[Function]:
        if isinstance(function, FunctionType) and function.__globals__ is self._home:
            for code in codes_in(function.__code__):
                named = map(self._home.get, code.co_names)
                yield from (each for each in named if isinstance(each, FunctionType))


@cache
def _followed() -> deque[Newest]:
    followed = deque[Newest](maxlen=_MOST_FOLLOWED)

    def after_a_cell(_: object) -> None:
        for newest in list(followed):
            newest.look_again()

    if shell := get_ipython():
        shell.events.register("post_run_cell", after_a_cell)
    return followed
