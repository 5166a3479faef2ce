"""The one exception that cardlab raises on purpose."""


class CardlabError(ValueError):
    """A request that cannot be met. The message names the cause, in words for a beginner."""

    def _render_traceback_(self) -> list[str]:
        # IPython shows this in place of a traceback through code that the learner never wrote.
        return [f"cardlab: {self}"]
