"""The functions of Old Maid that learners write."""
