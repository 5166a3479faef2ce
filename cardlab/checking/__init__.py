"""Trying a function on cases, and reporting on it. Nothing here knows a game."""
