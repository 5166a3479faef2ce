"""A first visit to the site, against one to a bare JupyterLite. Needs npm and Chromium."""

import json
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any, NamedTuple

from cardlab.course import runtime, site
from cardlab.course.shipped import FIRST_LESSON

sys.path.append(str(Path(__file__).parent.parent / "tests"))

# JupyterLite as it comes fetches Pyodide from a CDN, and then installs IPython and jedi. This one
# has only the kernel and what that imports, in one archive, so it is if anything the quicker.
_BARE_START = """
import createPyodideModule from "./pyodide.asm.js";
import { loadPyodide as loadBare } from "./pyodide.js";

export async function loadPyodide({ packages, ...options }) {
  const archive = fetch(new URL("packages.zip", import.meta.url)).then((r) => r.arrayBuffer());
  const pyodide = await loadBare({ ...options, createPyodideModule });
  const extractDir = pyodide.pyimport("sysconfig").get_path("purelib");
  pyodide.unpackArchive(await archive, "zip", { extractDir });
  pyodide.pyimport("pyodide_kernel");
  return pyodide;
}
"""


class FirstVisit(NamedTuple):
    """Seconds on the clock from following the link, and what was sent for a whole notebook."""

    first_result: float
    megabytes: float


def first_visits(rounds: int = 3) -> tuple[FirstVisit, FirstVisit]:
    """Return the best visit to lesson 00, and the best to a bare notebook of one cell."""
    from browser.driver import closed_chromium

    with TemporaryDirectory() as scratch, closed_chromium() as browser:
        ours, bare = Path(scratch, "ours"), Path(scratch, "bare")
        site.build(ours)
        _build_bare(Path(scratch, "source"), bare, ours)
        visits = [(_visit(ours, browser), _visit(bare, browser)) for _ in range(rounds)]
    return min(first for first, _ in visits), min(second for _, second in visits)


def _build_bare(source: Path, bare: Path, ours: Path) -> None:
    from browser.driver import notebook_of

    (source / "files").mkdir(parents=True)
    notebook = notebook_of(["7 + 8"])
    notebook["metadata"]["kernelspec"]["name"] = "python"
    (source / "files" / FIRST_LESSON).write_text(json.dumps(notebook), encoding="utf-8")
    site.run_jupyterlite(source, bare, [site.extension(site.KERNEL)], site.KERNEL_CONFIG)
    shutil.copyfile(ours / "index.html", bare / "index.html")
    shutil.copytree(ours / "runtime", bare / "runtime")
    (bare / "runtime" / "start.js").write_text(_BARE_START, encoding="utf-8")
    files = runtime.installed(*runtime.FOR_THE_KERNEL)
    files |= dict(runtime.kernel_files(site.kernel_wheels()))
    files |= {"piplite/__init__.py": b"", "piplite/piplite.py": b""}  # the installer, unused
    runtime.write_archive(bare / "runtime" / "packages.zip", files)


def _visit(folder: Path, browser: Any) -> FirstVisit:
    from browser.site_driver import Visit, served

    with served(folder) as server:
        start = perf_counter()
        visit = Visit(server, browser)
        notebook = visit.open(FIRST_LESSON)
        visit.page.evaluate("void window.jupyterapp.commands.execute('notebook:run-all-cells')")
        notebook.panel.locator(".jp-OutputArea-child").first.wait_for(state="attached")
        first = perf_counter() - start
        notebook.settle()
        assert not notebook.faults()
        visit.context.close()
        return FirstVisit(first, sum(server.sent) / 1e6)
