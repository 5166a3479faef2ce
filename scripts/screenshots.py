"""Make the README's pictures from the real product: python scripts/screenshots.py"""

import io
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import Locator, expect

ROOT = Path(__file__).resolve().parent.parent
IMAGES = ROOT / "docs" / "images"
sys.path.insert(0, str(ROOT / "tests"))

from browser.driver import Lab, chromium, jupyterlab  # noqa: E402
from browser.test_notebooks import FIRST_ACE_TAKES_ELEVEN  # noqa: E402
from widgets.test_wiring import WHOLE_GAME  # noqa: E402


def save(part: Locator, name: str) -> None:
    part.page.mouse.move(0, 0)
    part.page.evaluate("document.activeElement.blur()")
    image = Image.open(io.BytesIO(part.screenshot(animations="disabled"))).convert("RGB")
    image.quantize(256, Image.Quantize.FASTOCTREE).save(IMAGES / name, optimize=True)
    print(IMAGES / name)


def press(control: Locator, name: str) -> None:
    control.get_by_role("button", name=name, exact=True).click()


def stepper(lab: Lab) -> None:
    control = lab.run(
        """
        import random
        from cardlab import step_through
        from cardlab.twenty_one import generate_deck, play, shuffle
        random.seed(3)
        step_through(play, shuffle(generate_deck()))
        """
    ).control(0)
    for step in range(2, 10):
        press(control, "Forward")
        expect(control).to_contain_text(f"Step {step} of")
    save(control, "stepper.png")


def report(lab: Lab) -> None:
    notebook = lab.run("from cardlab import check", FIRST_ACE_TAKES_ELEVEN, "check(score_hand)")
    save(notebook.output(2).locator(".jp-OutputArea-output"), "report.png")


def old_maid(lab: Lab) -> None:
    control = lab.run(
        """
        from cardlab.old_maid import play
        from cardlab.widgets import old_maid_table
        old_maid_table(play, seed=2)
        """
    ).control(0)
    press(control, "Take Robot's card 2")
    expect(control).to_contain_text("Robot took")
    save(control, "old-maid.png")


def wiring(lab: Lab) -> None:
    notebook = lab.run("import cardlab; cardlab.activity('wire-play')")
    control = notebook.control(0)
    control.page.set_viewport_size({"width": 1280, "height": 1300})  # for the whole control
    for name in (*WHOLE_GAME[:-1], "Player wins", "Check"):
        control.get_by_role("button", name=name).first.click()
        notebook.settle()
    expect(control).to_contain_text("no → Player wins”")
    save(control, "wiring.png")


if __name__ == "__main__":
    if chromium() is None:
        sys.exit("The pictures need Chromium on PATH.")
    IMAGES.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as scratch, jupyterlab(Path(scratch)) as lab:
        for picture in (stepper, report, old_maid, wiring):
            picture(lab)
            lab.close_all()
