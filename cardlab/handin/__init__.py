"""Writing the file to hand in, and checking a file. Nothing here starts a process.

To write one: writing takes excerpts from the cells that ran, and may put them into starters.
To check one: recognition names its game, tasks judges each function, and findings sums that up.
"""
