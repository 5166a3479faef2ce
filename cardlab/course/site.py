"""Building the course as a static JupyterLite site, which asks no other host for anything."""

import json
import shutil
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from string import Template
from tempfile import TemporaryDirectory
from urllib.parse import quote

from jupyter_core.paths import jupyter_path

from cardlab.checking.assignment import Assignment
from cardlab.course.contents import Course, read_course
from cardlab.course.runtime import WEB, run_step, write_runtime
from cardlab.course.shipped import as_text, shipped_digests, stamped
from cardlab.course.workbook import workbook, workbook_name
from cardlab.errors import CardlabError

KERNEL = "@jupyterlite/pyodide-kernel-extension"
_WIDGETS = "@jupyter-widgets/jupyterlab-manager"
_CONTROLS = WEB.parent.parent / "widgets" / "extension"
_LISTING = "cardlab-site.txt"  # every file of a site, so that a later build knows what is its own
_SWAP = ".cardlab-swap-"
_LITTER = {".DS_Store", "Thumbs.db", "desktop.ini"}

# start.js brings these. Told that they are loaded, the kernel does not try to install them.
_LOADED = ["micropip", "piplite", "ipykernel", "comm", "pyodide-kernel", "jedi", "ipython"]
KERNEL_CONFIG = {
    "exposeAppInBrowser": True,
    "litePluginSettings": {
        f"{KERNEL}:kernel": {
            "pyodideUrl": "./runtime/start.js",
            "disablePyPIFallback": True,
            "loadPyodideOptions": {"packages": _LOADED},
        }
    },
}
_CONFIG = KERNEL_CONFIG | {
    "appName": "cardlab",
    "federated_extensions": [{"name": "cardlab", "load": "entry.js", "extension": "./extension"}],
    # These wait for a language server that a site never has, and keep closed notebooks in memory.
    "disabledExtensions": [
        "@jupyterlab/lsp-extension",
        "@jupyterlite/application-extension:lsp-connection-manager",
        "@jupyterlab/notebook-extension:language-server",
        "@jupyterlab/fileeditor-extension:language-server",
    ],
    "settingsOverrides": {
        "@jupyterlab/application-extension:top-bar": {
            "toolbar": [
                {"name": "download", "command": "cardlab:download", "rank": 100},
                {"name": "restore", "command": "cardlab:restore", "rank": 101},
            ]
        },
        "@jupyterlab/docmanager-extension:plugin": {
            "autosaveInterval": 1,
            # So wide that no box offers to overwrite another tab's work: tabs.js sees to that.
            "lastModifiedCheckMargin": 10**15,
        },
        "@jupyterlab/notebook-extension:tracker": {
            "autoStartDefaultKernel": True,
            "kernelShutdown": True,
            "codeCellConfig": {"lineNumbers": True},
        },
    },
}


def build(folder: Path, source: Path | None = None, editions: Sequence[Assignment] = ()) -> None:
    """Make folder a site of the course in source, or of the standard one.

    If that fails, folder stays as it was.
    """
    course = _with_editions(read_course(source), editions)
    _require_tools()
    _require_free(folder)
    with TemporaryDirectory(prefix="cardlab-") as scratch:
        lite, site = Path(scratch, "lite"), Path(scratch, "site")
        write_runtime(Path(scratch, "runtime"), kernel_wheels())
        notebooks = {name: as_text(each).encode() for name, each in course.notebooks.items()}
        for name, data in (notebooks | course.files).items():
            (lite / "files" / name).parent.mkdir(parents=True, exist_ok=True)
            (lite / "files" / name).write_bytes(data)
        run_jupyterlite(lite, site, [extension(KERNEL), extension(_WIDGETS), _CONTROLS], _CONFIG)
        Path(scratch, "runtime").rename(site / "runtime")
        shutil.copytree(WEB / "extension", site / "extensions" / "cardlab")
        for name, text in _pages(course, instructors_own=source is not None).items():
            (site / name).write_text(text, encoding="utf-8")
        names = sorted([*_files_in(site), _LISTING])
        (site / _LISTING).write_text("".join(f"{name}\n" for name in names), encoding="utf-8")
        _require_free(folder)
        _swap_in(site, folder)


def _with_editions(course: Course, editions: Sequence[Assignment]) -> Course:
    """Return the course, with each edition's workbook in the place of its game's."""
    workbooks = {}
    for edition in editions:
        name = workbook_name(edition)
        if name in workbooks:
            raise CardlabError(
                f"Two of the editions are of {edition.name}. A site has one workbook for each "
                "game, so give one --edition for each game, or build two sites."
            )
        workbooks[name] = stamped(workbook(edition, beside_lessons=True), edition=edition.title)
    return replace(course, notebooks=course.notebooks | workbooks)


def _pages(course: Course, instructors_own: bool) -> dict[str, str]:
    """Return the text of the files that cardlab adds at the top of a site, by name."""
    front = Template((WEB / "index.html").read_text(encoding="utf-8"))
    for_updates = {
        "notebooks": list(course.notebooks),
        "standard": list(shipped_digests()),
        "record": course.record() if instructors_own else None,
    }
    return {
        "index.html": front.substitute(first=quote(course.first)),
        "course.json": json.dumps(for_updates, indent=1),
        ".nojekyll": "",  # or GitHub Pages would leave out names that start with _
    }


def kernel_wheels() -> Path:
    """Return the folder in which JupyterLite's kernel keeps its Python."""
    return extension(KERNEL) / "static" / "pypi"


def extension(name: str) -> Path:
    """Return the folder of an installed JupyterLab extension."""
    homes = [f"{sys.prefix}/share/jupyter/labextensions", *jupyter_path("labextensions")]
    for home in homes:
        if Path(home, name).is_dir():
            return Path(home, name)
    raise CardlabError(f"The JupyterLab extension {name} is missing. Install cardlab again.")


def run_jupyterlite(
    source: Path, site: Path, extensions: list[Path], config: Mapping[str, object]
) -> None:
    """Build JupyterLite around source/files, with these extensions and no others."""
    options = {
        "output_dir": str(site),
        "apps": ["lab"],
        "no_sourcemaps": True,
        "no_unused_shared_packages": True,
        "ignore_sys_prefix": True,
        "ignore_contents": [],  # or a course's files/lib/ would be left out
        "federated_extensions": list(map(str, extensions)),
    }
    path = source / "jupyter_lite_config.json"
    path.write_text(json.dumps({"LiteBuildConfig": options}), encoding="utf-8")
    command = [sys.executable, "-P", "-m", "jupyterlite_core", "build"]
    run_step(command, source, "JupyterLite could not build the site")

    path = site / "jupyter-lite.json"
    built = json.loads(path.read_text(encoding="utf-8"))
    data = built["jupyter-config-data"]
    for key, value in config.items():
        data[key] = data.get(key, []) + value if isinstance(value, list) else value
    path.write_text(json.dumps(built, indent=1), encoding="utf-8")


def _require_tools() -> None:
    if not (find_spec("jupyterlite_core") and find_spec("jupyterlite_pyodide_kernel")):
        raise CardlabError(
            "Building a site needs JupyterLite, which comes with the extra called site. "
            'In the folder that you installed cardlab from, run: pip install ".[site]"'
        )
    if not shutil.which("npm"):
        raise CardlabError(
            "Building a site needs npm, to fetch Pyodide and Viz.js, and it is not on PATH. "
            "It comes with Node.js."
        )


def _require_free(folder: Path) -> None:
    """Raise CardlabError unless folder is new, empty, or holds an earlier site and no more."""
    if not folder.exists():
        return
    if not folder.is_dir():
        raise CardlabError(f"{folder} is a file. Name a folder for the site.")
    listing = folder / _LISTING
    ours = listing.read_text("utf-8", errors="replace").splitlines() if listing.is_file() else []
    if other := next((name for name in _files_in(folder) if name not in ours), None):
        raise CardlabError(
            f"{folder} holds {other}, which is not part of a site that cardlab built. "
            "Nothing was changed. Name a new or empty folder."
        )


def _files_in(folder: Path) -> Iterator[str]:
    """Return the names of the files, links and empty folders under folder, other than litter."""
    ends = (p for p in folder.rglob("*") if p.is_symlink() or p.is_file() or not any(p.iterdir()))
    names = (p.relative_to(folder).as_posix() for p in ends if p.name not in _LITTER)
    return (name for name in names if not name.startswith(_SWAP))


def _swap_in(site: Path, folder: Path) -> None:
    """Replace what folder holds by what site holds. The folder itself may be in use, and stays."""
    folder.mkdir(parents=True, exist_ok=True)
    earlier = list(folder.iterdir())
    with TemporaryDirectory(prefix=_SWAP, dir=folder) as swap, ExitStack() as undo:
        new, old = Path(shutil.copytree(site, Path(swap, "new"))), Path(swap, "old")
        old.mkdir()
        for paths, home in (earlier, old), (list(new.iterdir()), folder):
            for path in paths:
                undo.callback(path.rename(home / path.name).rename, path)
        undo.pop_all()
