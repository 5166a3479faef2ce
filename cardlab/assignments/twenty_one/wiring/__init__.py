"""A learner's own flowchart of twenty-one: its boxes, its trial, its picture and its outline."""
