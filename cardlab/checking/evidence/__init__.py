"""What can be found out about one failure. Each module gives one kind of evidence."""
