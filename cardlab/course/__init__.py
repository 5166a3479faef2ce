"""Getting the notebooks to a learner: in a folder of their own, or as a web site."""

from cardlab.course.lab import launch
from cardlab.course.shipped import cleared
from cardlab.reading.notebook import notebooks

__all__ = ["cleared", "launch", "notebooks"]
