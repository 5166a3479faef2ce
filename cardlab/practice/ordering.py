"""Judging an arrangement of blocks by running it."""

from collections.abc import Sequence
from dataclasses import replace
from hashlib import sha256

from cardlab.practice.activities import INDENT, Block, Order, tidy
from cardlab.practice.functions import report_on
from cardlab.practice.snippets import function_in
from cardlab.practice.verdict import Verdict, no_answer

DEEPEST = 5
# The keys of released blocks whose code has changed, with those of the blocks in their place.
REPLACED = {"7548b50e": "33d8c9f4", "06be4c14": "47d2369f", "8627b0fb": "ea8c6b34"}


def offered(activity: Order) -> list[Block]:
    """Return all the blocks at depth 0, mixed in a way that is always the same, and not right."""
    blocks = sorted([*activity.blocks, *activity.distractors], key=key_of)
    if [block for block in blocks if block in activity.blocks] == list(activity.blocks):
        blocks.reverse()
    return [replace(block, depth=0) for block in blocks]


def key_of(block: Block) -> str:
    """Return what a block is saved as. It does not depend on where the block belongs."""
    text = f"{block.saved_label or block.label}\n{tidy(block.code)}"
    return sha256(text.encode()).hexdigest()[:8]


def judge_order(activity: Order, blocks: Sequence[Block]) -> Verdict:
    """Return the verdict on the function that blocks make, each at its depth."""
    if not blocks:
        return no_answer("Your function has no blocks yet. Choose the one that comes first.")
    try:
        function = function_in(activity.code_of(blocks), activity.setup)
    except SyntaxError as error:
        return Verdict(False, _why_it_is_not_python(activity, blocks, error))
    report = report_on(activity, activity.model, function)
    if report.status == "passed":
        return Verdict(True)
    mistake = f"Likely mistake: {report.mistake} {report.question}" if report.mistake else ""
    stop = f"It stopped at `{report.stop.code}`. {report.stop.says}" if report.stop else ""
    parts = [report.says, stop, mistake, _what_to_change(activity, blocks)]
    return Verdict(False, "\n".join(filter(None, parts)), report.rows)


def _what_to_change(activity: Order, blocks: Sequence[Block]) -> str:
    for block in blocks:
        if block.why_not:
            return f"Look again at “{block.label}”. {block.why_not}"
    if len(blocks) < len(activity.blocks):
        return "You need some of the blocks that you have not used."
    return ""


def _why_it_is_not_python(activity: Order, blocks: Sequence[Block], error: SyntaxError) -> str:
    for above, block in zip([None, *blocks], [*blocks, None], strict=True):
        last = tidy(above.code).split("\n")[-1] if above else ""
        depth = above.depth + (len(last) - len(last.lstrip())) // len(INDENT) if above else 0
        if above and last.endswith(":"):
            if block is None or block.depth <= depth:
                return f"`{last.strip()}` ends with a colon, so what follows it must be indented."
            depth += 1
        if block and block.depth > depth:
            return (
                f"“{block.label}” is indented too far. Indent one more step only "
                "after a line that ends with a colon."
            )
    line = activity.code_of(blocks).split("\n")[(error.lineno or 1) - 1].strip()
    return (
        f"Python cannot read `{line}` at this place. An `elif` or `else` is indented like its "
        "`if`, and a `break` or `continue` goes inside a loop."
    )
