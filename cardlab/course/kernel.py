"""Setting up the kernel of a site. web/start.js runs this, in the browser."""

import builtins
import sys
from importlib import import_module
from time import monotonic
from types import ModuleType
from typing import Any

from cardlab.course.cells import load_ipython_extension
from cardlab.running.source import Function

_NO_TERMINAL = (
    "This needs a terminal, and the course is running in your browser, which has none. "
    "All that the lessons use is here already."
)
# Chromium's stack holds about 630 calls made through a built-in, such as sorted's key.
# Overflowing it ends the kernel for good, so Python's own limit must come first.
_DEEPEST = 500
_AT_ONCE, _SECONDS = 300, 0.5  # so many writes in so long a time are sent one by one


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
    sys.setrecursionlimit(_DEEPEST)
    _send_in_batches(shell)
    _send_none_as_null()
    load_ipython_extension(shell)


def _send_in_batches(shell: Any) -> None:
    """Join a burst of printing into few messages. The page draws its output again for each."""
    send, held, count, began = sys.stdout.write, list[str](), 0, monotonic()

    def flush(*result: object) -> None:
        if held:
            send("".join(held))
            held.clear()

    def write(text: str) -> int:
        nonlocal count, began
        held.append(text)
        count += 1
        if monotonic() - began > _SECONDS:
            # A burst that goes on stays held back.
            count, began = _AT_ONCE if count > 2 * _AT_ONCE else 0, monotonic()
        if count <= _AT_ONCE:
            flush()
        return len(text)

    def flush_unless_flooding() -> None:
        # A loop may say print(..., flush=True).
        if count <= _AT_ONCE:
            flush()

    def after_flush(function: Function) -> Function:
        def flushed(*args: object, **options: object) -> Any:
            flush()
            return function(*args, **options)

        return flushed

    def before_cell(cell: object) -> None:
        builtins.input = after_flush(shell.input)

    vars(sys.stdout).update(write=write, flush=flush_unless_flooding)
    for owner, name in (sys.stderr, "write"), (shell.displayhook, "finish_displayhook"):
        setattr(owner, name, after_flush(getattr(owner, name)))
    shell.display_pub.publish = after_flush(shell.display_pub.publish)
    shell.display_pub.clear_output = after_flush(shell.display_pub.clear_output)
    shell.events.register("pre_run_cell", before_cell)
    shell.events.register("post_run_cell", flush)


def _send_none_as_null() -> None:
    """Have a widget's None reach the page. Pyodide makes it undefined, which JSON leaves out."""
    comm, null = import_module("pyodide_kernel.comm").Comm, import_module("pyodide.ffi").jsnull
    publish = comm.publish_msg

    def with_nulls(value: object) -> object:
        if isinstance(value, dict):
            return {key: with_nulls(part) for key, part in value.items()}
        return null if value is None else value

    def publish_msg(self: object, kind: str, data: object = None, **options: object) -> None:
        publish(self, kind, with_nulls(data or {}), **options)

    comm.publish_msg = publish_msg


async def _instead_of_pip(words: list[str]) -> str:
    return f"print({_NO_TERMINAL!r})"
