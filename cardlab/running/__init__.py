"""The one place that executes a learner's code. Start at program.py.

To run a function:   program makes a guarded copy (copying), with a console and fakes.
To stop it:          budget counts steps (step_counting, or tracing) and watches memory and loops.
To say why it ended: problems, which asks crashes and explanations about an error.
To keep its steps:   recording, through instrumenting and recorder, gives steps and values.
"""
