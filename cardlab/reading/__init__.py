"""A learner's code as it was saved or run. Start at script.py.

A file becomes a Script through text, notebook, repairs and salvage. A live notebook's cells
become one in history. Then needs picks the statements that a function uses, and loading runs them.
"""
