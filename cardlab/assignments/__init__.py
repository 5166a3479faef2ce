"""All that is known about each game."""
