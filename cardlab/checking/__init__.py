"""Trying a function on cases, and reporting on it. Nothing here knows a game.

Start at `judging.judge`, which takes the five steps of a check in a row.
"""
