"""Setting up the kernel of a site. web/start.js runs this, in the browser."""

import sys
from importlib import import_module
from types import ModuleType

from cardlab.course.flood import load_ipython_extension

_NO_TERMINAL = (
    "This needs a terminal, and the course is running in your browser, which has none. "
    "All that the lessons use is here already."
)


def prepare() -> None:
    """Start JupyterLite's kernel, and have what needs a terminal say so."""
    # JupyterLite sets up its installer, piplite, which would have nowhere to install from.
    piplite = sys.modules["piplite"] = ModuleType("piplite")
    for name in ("piplite", "cli"):
        part = sys.modules[f"piplite.{name}"] = ModuleType(f"piplite.{name}")
        setattr(piplite, name, part)
    vars(piplite.cli)["get_transformed_code"] = _instead_of_pip

    shell = import_module("pyodide_kernel").ipython_shell
    shell.system = shell.getoutput = lambda *command, **options: print(_NO_TERMINAL)
    shell.Completer.use_jedi = False
    load_ipython_extension(shell)


async def _instead_of_pip(words: list[str]) -> str:
    return f"print({_NO_TERMINAL!r})"
