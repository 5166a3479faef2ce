"""Checking a learner's function, and helping them to mend it."""

from cardlab.feedback.checking import check
from cardlab.feedback.helping import hint, solution

__all__ = ["check", "hint", "solution"]
