"""Following a function as the learner redefines it."""

import sys
from collections import deque
from functools import cache
from types import FunctionType

from IPython.core.getipython import get_ipython
from traitlets import HasTraits, List, Unicode

from cardlab.reading.history import functions_used, outdated
from cardlab.running.source import Function, plain_function

# A control is never told that its cell was cleared, so only the last few are kept up to date.
_MOST_FOLLOWED = 8


class Newest(HasTraits):
    """Call it for a function's newest definition.

    `warning` says so if a newer cell failed to define the function or a helper that it uses.
    `value` changes after any cell that redefines one of those, or that changes the warning.
    """

    value: List[object] = List()
    warning = Unicode()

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
        now = self()
        is_own = isinstance(now, FunctionType) and plain_function(now).__globals__ is self._home
        notice = outdated(now) if is_own else None
        self.warning = notice.says if notice else ""
        self.value = [now, *(functions_used(plain_function(now)) if is_own else ()), self.warning]


@cache
def _followed() -> deque[Newest]:
    followed = deque[Newest](maxlen=_MOST_FOLLOWED)

    def after_a_cell(_: object) -> None:
        for newest in list(followed):
            newest.look_again()

    if shell := get_ipython():
        shell.events.register("post_run_cell", after_a_cell)
    return followed
