"""Marking one file, or a whole class. Start at grade_class.grade."""
