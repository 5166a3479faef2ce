WORK = "%%time\n# By Ada ♠\ndef score_hand(hand):\n    return 0"


def test_the_file_is_one_click_to_download(lab):
    notebook = lab.run(WORK, "import cardlab\ncardlab.hand_in('mine.py', score_hand)")
    with lab.page.expect_download() as download:
        notebook.output(1).get_by_role("link", name="Download mine.py").click()
    assert download.value.suggested_filename == "mine.py"
    assert "# By Ada ♠\ndef score_hand" in download.value.path().read_text(encoding="utf-8")
