"""Twenty-one: its rules, cases, odds, exercises and known mistakes."""
