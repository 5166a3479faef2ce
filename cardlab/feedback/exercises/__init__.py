"""One module for each function that learners write: its cases, mistakes and hints."""
