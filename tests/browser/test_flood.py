"""A cell that prints for ever is stopped, and the tab goes on working."""

import pytest
from browser.site_driver import Visit, served
from playwright.sync_api import expect

FLOOD = """
    hand = [["spades", 5]]
    while len(hand) < 2:
        try:
            print("Your hand is", hand)
        except:
            pass
"""


@pytest.fixture
def visit(site, browser):
    with served(site) as server:
        visit = Visit(server, browser)
        yield visit
        visit.context.close()


@pytest.mark.parametrize("where", ["lab", "visit"])
def test_a_cell_that_prints_for_ever_is_stopped(where, request):
    notebook = request.getfixturevalue(where).run("from cardlab import show", FLOOD)
    expect(notebook.output(1)).to_contain_text("went on and on printing")
    expect(notebook.output(1)).to_contain_text("while len(hand) < 2:")
    assert notebook.output(1).inner_text().count("Your hand is") == 15
    notebook.type(0, "print(6 * 7)")
    expect(notebook.output(0)).to_have_text("42")
