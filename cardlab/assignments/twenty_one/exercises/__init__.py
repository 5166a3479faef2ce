"""The functions of twenty-one that learners write."""
