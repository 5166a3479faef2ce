"""A learner's code as it was saved or run: its text, its statements, and what a function needs."""
