import html
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import graphviz
import pytest
from learner import cell

from cardlab import CardlabError, draw, flowchart
from cardlab.charts.drawing import image_html, svg_of
from cardlab.twenty_one import play


def by_hand():
    graph = graphviz.Digraph()
    graph.edge("Start", "End")
    return draw(graph)


@pytest.mark.parametrize("make", [lambda: flowchart(play), by_hand])
@pytest.mark.parametrize(
    ("name", "start"),
    [("a.svg", b"<svg"), ("♠.PNG", b"\x89PNG"), ("a.pdf", b"%PDF"), ("a.dot", b"digraph")],
)
def test_each_format_is_saved(tmp_path, make, name, start):
    make().save(str(tmp_path / name))
    assert (tmp_path / name).read_bytes().startswith(start)


def test_another_kind_of_file_is_left_alone(tmp_path):
    work = tmp_path / "game.py"
    work.write_text("mine", encoding="utf-8")
    with pytest.raises(CardlabError, match=r"End the name in \.svg"):
        flowchart(play).save(work)
    assert work.read_text(encoding="utf-8") == "mine"
    with pytest.raises(CardlabError, match="cannot be written"):
        flowchart(play).save(tmp_path / "missing" / "a.svg")


def test_a_png_is_refused_rather_than_shrunk(tmp_path):
    chart = flowchart(cell("def f(x):\n" + "    if x: x()\n" * 150)["f"])
    with pytest.raises(CardlabError, match="too large for a PNG"):
        chart.save(tmp_path / "a.png")


def test_a_picture_is_an_image_on_white_that_names_no_version():
    chart = flowchart(play)
    assert chart._repr_html_() == image_html(chart.source, "Flowchart of play")
    assert chart._repr_html_().startswith('<img src="data:image/svg+xml')
    assert '<polygon fill="white"' in chart.svg
    assert "graphviz" not in chart.svg.lower()


def test_what_is_not_a_graph_is_refused():
    with pytest.raises(CardlabError, match="use flowchart"):
        draw(play)
    with pytest.raises(CardlabError, match="could not draw"):
        draw(graphviz.Source("digraph {"))


def test_threads_draw_the_same_picture():
    dot = flowchart(play).source
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(svg_of, [dot] * 8)) == {svg_of(dot)}


def test_a_new_process_draws_silently_without_dot_and_survives_an_empty_first_line():
    code = (
        "import cardlab, graphviz; graph = graphviz.Digraph()\n"
        "graph.node('a', '\\nlow'); graph.edge('a', 'b', r'\\nyes')\n"
        "print(all('low' in cardlab.draw(graph).svg for _ in range(20)))"
    )
    # This makes glibc fill fresh memory with rubbish, which is what brings the crash out.
    variables = os.environ | {"PATH": "", "MALLOC_PERTURB_": "85"}
    done = subprocess.run(
        [sys.executable, "-c", code], env=variables, capture_output=True, timeout=60
    )
    assert (done.stdout.strip(), done.stderr, done.returncode) == (b"True", b"", 0)


@pytest.mark.parametrize("label", ["<total < 15>", "<<b>low</i>>"])
def test_a_label_that_is_taken_for_html_is_named_and_the_advice_works(label):
    def drawn(text):
        graph = graphviz.Digraph()
        graph.edge("start", "low")
        with graph.subgraph(name="cluster") as inner:
            inner.node("low", text)
        return draw(graph)

    with pytest.raises(CardlabError, match=r"graph: low \[label=<.*\n.*graphviz.escape"):
        drawn(label)
    assert html.escape(label) in drawn(graphviz.escape(label)).svg


def test_a_graph_is_laid_out_by_its_own_engine():
    def heights(engine):
        graph = graphviz.Digraph(engine=engine)
        graph.edges(["ab", "bc", "cd", "da"])
        return len(set(re.findall(r' cy="(.*?)"', draw(graph).svg)))

    assert heights("dot") == 4 > heights("circo")
