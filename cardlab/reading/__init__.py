"""A .py file or a notebook as it was saved: encodings, syntax errors, and what to load."""
