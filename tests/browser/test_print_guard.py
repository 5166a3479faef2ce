"""A cell that prints for ever is stopped, and the tab goes on working. See also test_site.py."""

from playwright.sync_api import expect

FLOOD = """
    hand = [["spades", 5]]
    while len(hand) < 2:
        try:
            print("Your hand is", hand)
        except:
            pass
"""


def test_a_cell_that_prints_for_ever_is_stopped(lab):
    notebook = lab.run("from cardlab import show", FLOOD)
    expect(notebook.output(1)).to_contain_text("printed far too much")
    expect(notebook.output(1)).to_contain_text("while len(hand) < 2:")
    assert notebook.output(1).inner_text().count("Your hand is") == 15
    notebook.type(0, "print(6 * 7)")
    expect(notebook.output(0)).to_have_text("42")
