"""The one place that executes a learner's code."""
