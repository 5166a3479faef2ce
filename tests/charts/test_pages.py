"""A chart that is fitted on pages."""

import re
from pathlib import Path
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest
from charts.geometry import SVG, assert_textbook
from charts.test_property import generated
from learner import cell
from pypdf import PdfReader
from typer.testing import CliRunner

from cardlab import CardlabError, cli, flowchart, old_maid, twenty_one

SIZES = {"a4": (595, 842), "letter": (612, 792), "slide": (960, 540)}


def texts(page):
    """Return each piece of text on a page of a PDF, with its size in points."""
    found = []

    def visit(text, outer, inner, font, size):
        if text.strip():
            found.append((text.strip(), abs(size * inner[0] * outer[0])))

    page.extract_text(visitor_text=visit)
    return found


def arrows_through_connectors(svgs):
    """Return (tail, word, head) of each arrow, as a reader would follow it from page to page."""
    arrows, onward = [], {}
    for svg in svgs:
        letters = {}
        for group in ElementTree.fromstring(svg).iter(f"{SVG}g"):
            name, word = group.findtext(f"{SVG}title"), group.findtext(f"{SVG}text") or "next"
            if group.get("class").startswith("node c"):
                letters[name] = word
            elif group.get("class").startswith("edge"):
                arrows.append((*name.split("->"), word))
        arrows = [(letters.get(a, a), letters.get(b, b), word) for a, b, word in arrows]
    for tail, head, _ in arrows:
        if not tail.startswith("s"):
            assert tail not in onward
            onward[tail] = head
    return sorted((a, word, onward.get(b, b)) for a, b, word in arrows if a not in onward)


def assert_whole_and_tidy(chart, folder, page):
    names = chart.save(folder / "a.svg", page=page)
    svgs = [Path(name).read_text(encoding="utf-8") for name in names]
    for svg in svgs:
        assert_textbook(SimpleNamespace(svg=svg))
        assert tuple(map(int, re.findall(r'"(\d+)pt"', svg)[:2])) == SIZES[page]
        assert float(re.search(r"scale\(([\d.]+)", svg)[1]) * 12 >= 9
    expected = sorted((f"s{a.tail.number}", a.way, f"s{a.head.number}") for a in chart.arrows)
    assert arrows_through_connectors(svgs) == expected


@pytest.mark.parametrize("page", SIZES)
@pytest.mark.parametrize("game", [twenty_one, old_maid])
def test_a_pdf_has_that_size_a_title_a_name_and_no_text_under_9_points(tmp_path, game, page):
    chart, name = flowchart(game.play), 'Zoë <b> & "A\\n"'
    assert chart.save(tmp_path / "a.pdf", page=page, title="My game", name=name) == [
        str(tmp_path / "a.pdf")
    ]
    pages = PdfReader(tmp_path / "a.pdf").pages
    assert len(pages) <= 2
    for each in pages:
        words, sizes = zip(*texts(each), strict=True)
        assert (each.mediabox.width, each.mediabox.height) == SIZES[page]
        assert {"My game", name} <= set(words) and min(sizes) >= 9
    assert_whole_and_tidy(chart, tmp_path, page)


def test_a_chart_that_fits_is_on_one_page_with_no_connector(tmp_path):
    for function, size in (twenty_one.deal_card, 12), (twenty_one.play, 9):
        flowchart(function).save(tmp_path / "a.pdf", page="A4", name="Ada")
        [page] = PdfReader(tmp_path / "a.pdf").pages
        assert "A" not in dict(texts(page)) and round(dict(texts(page))["Ada"]) == size


@pytest.mark.parametrize("first", [0, pytest.param(1, marks=pytest.mark.slow)])
def test_any_chart_keeps_every_arrow(tmp_path, first):
    for seed in range(first, 45 if first else 1):
        chart = flowchart(cell(generated(seed))["f"])
        assert_whole_and_tidy(chart, tmp_path, list(SIZES)[seed % 3])


def test_arrows_that_have_just_met_share_a_connector(tmp_path):
    text = (Path(__file__).parent.parent / "solutions" / "old_maid_8.py").read_text("utf-8")
    for labels in ("code", "comments"):
        assert_whole_and_tidy(flowchart(cell(text)["play"], labels), tmp_path, "slide")


def test_the_command_names_each_page_that_it_wrote(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    words = ["flowchart", old_maid.__file__, "-o", "a.png", "--page", "slide", "--name", "Ada"]
    assert CliRunner().invoke(cli.app, words).stdout == "Wrote a.png, a-page2.png.\n"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a-page2.png", "a.png"]


def test_what_cannot_be_fitted_is_refused_and_nothing_is_written(tmp_path):
    chart = flowchart(twenty_one.play)
    for options, words in [
        ({"page": "a3"}, "page must be"),
        ({"name": "Ada"}, "needs a page"),
        ({"page": "slide", "title": "long " * 900}, "too large"),
    ]:
        with pytest.raises(CardlabError, match=words):
            chart.save(tmp_path / "a.pdf", **options)
    assert not list(tmp_path.iterdir())
