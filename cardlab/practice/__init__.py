"""The kinds of activity, each lesson's activities, and saved progress. No widget is in here."""
