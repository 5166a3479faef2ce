"""Old Maid: its rules, referee, odds, exercises and known mistakes."""
