"""Writing the file to hand in, and verifying a file. Nothing here starts a process."""
