WORK = "%%time\n# By Ada ♠\ndef score_hand(hand):\n    return 0"


def test_the_file_is_one_click_to_download(lab):
    notebook = lab.run(WORK, "import cardlab\ncardlab.hand_in('mine.py', score_hand)")
    with lab.page.expect_download() as download:
        notebook.output(1).get_by_role("link", name="Download mine.py").click()
    assert download.value.suggested_filename == "mine.py"
    assert "# By Ada ♠\ndef score_hand" in download.value.path().read_text(encoding="utf-8")


def test_a_control_and_hand_in_say_that_the_newest_cell_failed(lab):
    good = "def score_hand(hand):\n    return 0"
    control = "import cardlab\ncardlab.widgets.card_picker(score_hand)"
    notebook = lab.run(
        good, control, f"print(oops)\n{good} + 1", "cardlab.hand_in('b.py', score_hand)"
    )
    notebook.run_cell(3)  # the error above stopped the run
    for number in 1, 3:
        notebook.output(number).get_by_text("Your newest score_hand did not run").wait_for()
    notebook.type(2, f"{good} + 1")
    notebook.run_cell(2)
    notebook.output(1).get_by_text("Your newest score_hand").wait_for(state="detached")
