"""The exceptions that cardlab raises on purpose."""


class CardlabError(ValueError):
    """A request that cannot be met. The message names the cause, in words for a beginner."""

    def _render_traceback_(self) -> list[str]:
        # IPython shows this in place of a traceback through code that the learner never wrote.
        return [f"cardlab: {self}"]


class InternalError(Exception):
    """A fault in cardlab itself. It says nothing of the learner's code, so it is never a mark."""

    def __init__(self, error: BaseException | str) -> None:
        cause = error.args[0] if isinstance(error, InternalError) else error
        said = cause if isinstance(cause, str) else f"{type(cause).__name__}: {cause}"
        super().__init__(said)

    def __str__(self) -> str:
        return f"This is a bug in cardlab, not in your code. Nothing was judged. ({self.args[0]})"
