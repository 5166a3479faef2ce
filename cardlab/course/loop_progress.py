"""Telling a long loop in a cell from one that gets nowhere, by its variables.

A loop that will end after thousands of rounds is counting: some number or length is closing in
on another, or on a constant in the code.
"""

from collections import deque
from collections.abc import Sequence
from itertools import pairwise
from types import FrameType

from cardlab.running.memory import variables_of

_LOOKS = 4  # that make a trend
_FAR = 10**15


class LoopProgress:
    """Follows one loop, which is looked at whenever its work has doubled."""

    def __init__(self) -> None:
        self._looks = deque[dict[str, float]](maxlen=_LOOKS)
        self._trusted = False

    def gets_nowhere(self, frames: Sequence[FrameType]) -> bool:
        """Take one more look at the frames, and return whether the loop shows no sign of ending."""
        constants = [0, *(constant for frame in frames for constant in frame.f_code.co_consts)]
        look = {str(n): n for n in constants if type(n) in (int, float) and abs(n) < _FAR}
        for name, value, frame in variables_of(frames):
            number = len(value) if type(value) in (list, tuple, set, dict, deque, str) else value
            if type(number) in (int, float) and abs(number) < _FAR:
                look[f"{frame.f_code.co_qualname}: {name}"] = number
            self._trusted |= hasattr(type(value), "__next__")  # which counts out of sight
        self._looks.append(look)
        if len(self._looks) < _LOOKS:
            return False
        # It stays trusted, as it may pass what it closes in on: `while i < 10 * limit`.
        self._trusted |= self._closes_in()
        return not self._trusted

    def _closes_in(self) -> bool:
        names = set(self._looks[0]).intersection(*self._looks)
        series = [[look[name] for look in self._looks] for name in names]
        limits = [each[0] for each in series if len(set(each)) == 1]
        rising = [each[-1] for each in series if all(a < b for a, b in pairwise(each))]
        falling = [each[-1] for each in series if all(a > b for a, b in pairwise(each))]
        return any(n < max(limits + falling) for n in rising) or any(
            n > min(limits) for n in falling
        )
