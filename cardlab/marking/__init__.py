"""Handing in a file, and marking one file or a whole class."""
