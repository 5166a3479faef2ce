"""Makes a zip of a folder as a learner of the imported cardlab leaves it: see interface.py."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import ipywidgets

import cardlab
from cardlab import old_maid, twenty_one
from cardlab.practice.lessons import LESSONS
from cardlab.practice.store import Entry, Store
from cardlab.running.source import compiled, remember

EDITED = "03_scoring.ipynb"
HANDED_IN = {
    "twenty_one.py": (twenty_one, "deal_card score_hand play"),
    "a3Part2.py": (old_maid, "deal_cards remove_pairs display_cards get_valid_input play"),
}
EDITIONS = {
    "ours_twenty_one": """
assignment = "twenty-one"
solutions = false
rules = {limit = 23, stand_on = 17, ties = "player", dealer = "while behind", result = "scores"}
names = {score_hand = "points", deal_card = "give(hand, deck)"}
""",
    "ours_old_maid": """
assignment = "old-maid"
rules = {removed = "K♠", first = "robot", deal = "either"}
names = {remove_pairs = "discard"}
""",
}


def help_controls(workbook):
    """Run the cells of a workbook that define and import, and yield its controls for help."""
    namespace = {"__name__": "__main__"}
    for number, cell in enumerate(json.loads(workbook.read_bytes())["cells"]):
        code, name = "".join(cell["source"]), f"<{workbook.stem} {number}>"
        if cell["cell_type"] != "code":
            continue
        if re.fullmatch(r"widgets\.help_with\(\w+\)", code):
            yield eval(code, namespace)
        elif re.search(r"^(def|from|import) ", code, re.MULTILINE):
            remember(code, name)
            exec(compiled(code, name), namespace)


def _buttons(widget):
    inside = [each for child in getattr(widget, "children", ()) for each in _buttons(child)]
    return [widget] if isinstance(widget, ipywidgets.Button) else inside


def _work_here():
    def command(*words):
        subprocess.run([sys.executable, "-m", "cardlab", *words], check=True, timeout=120)

    command("notebooks", ".")
    lesson = json.loads(Path(EDITED).read_bytes())
    lesson["cells"][-1]["source"].append("\n\nA note of my own.")
    Path(EDITED).write_text(json.dumps(lesson, indent=1), encoding="utf-8")
    for name, text in EDITIONS.items():
        Path(f"{name}.toml").write_text(text, encoding="utf-8")
        command("starter", "--edition", f"{name}.toml", "-o", f"{name}.ipynb")
    for workbook in [*Path().glob("workbook_*.ipynb"), *Path().glob("ours_*.ipynb")]:
        for control in help_controls(workbook):
            _buttons(control)[0].click()
    for activities in LESSONS.values():
        for activity in activities:
            Store(Path()).save(activity.name, Entry(done=True))
    for name, (game, functions) in HANDED_IN.items():
        cardlab.hand_in(name, *(getattr(game, each) for each in functions.split()))


if __name__ == "__main__":
    archive = Path(sys.argv[1]).resolve().with_suffix("")
    os.environ["PYTHONPATH"] = str(Path(cardlab.__file__).resolve().parent.parent)
    with TemporaryDirectory() as folder:
        os.chdir(folder)
        _work_here()
        for picture in Path().glob("*.png"):
            picture.unlink()
        shutil.make_archive(str(archive), "zip", folder)
