"""Starting JupyterLab on a learner's folder."""

import json
import os
import shutil
import signal
import subprocess
import sys
import sysconfig
import threading
from contextlib import ExitStack, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NoReturn
from urllib.parse import quote

from cardlab.course import record
from cardlab.course.contents import notebooks_in
from cardlab.course.folder import NotUpdated, update
from cardlab.course.shipped import FIRST_LESSON

_SECONDS_TO_STOP = 20
# Reports name lines by their numbers. A user's own settings still come first.
_DEFAULTS = {"@jupyterlab/notebook-extension:tracker": {"codeCellConfig": {"lineNumbers": True}}}


def launch(folder: Path, options: list[str], source: Path | None = None) -> int:
    """Bring folder up to date, and run JupyterLab there until it is stopped.

    Returns an exit status: 0, also after Ctrl-C, or 2 if JupyterLab could not run.
    """
    try:
        print(update(folder, source))
    except NotUpdated as error:
        print(error)
    print("Starting JupyterLab. If no browser opens, use the address printed below.")
    print("To stop, save your notebooks and press Ctrl-C here.", flush=True)
    with TemporaryDirectory(prefix="cardlab-") as scratch:
        return _serve(_command(folder, options), _environment(Path(scratch)))


def _command(folder: Path, options: list[str]) -> list[str]:
    # With -P, a learner's random.py in the current folder cannot take the place of Python's.
    command = [sys.executable, "-P", "-m", "jupyterlab", f"--ServerApp.root_dir={folder.resolve()}"]
    if not any("default_url" in option for option in options):
        command.append(f"--LabApp.default_url=/lab/tree/{quote(_first_notebook(folder))}")
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        command.append("--allow-root")
    return command + options


def _first_notebook(folder: Path) -> str:
    if found := record.read(folder):
        return min(found.notebooks or notebooks_in(folder), default="")
    return FIRST_LESSON if (folder / FIRST_LESSON).exists() else ""


def _environment(scratch: Path) -> dict[str, str]:
    """Return variables under which the kernel named python3 is this very interpreter."""
    from ipykernel.kernelspec import write_kernel_spec

    guard = "--ext=cardlab.course.cells"  # for cells that run before any import of cardlab
    write_kernel_spec(scratch / "kernels" / "python3", extra_arguments=[guard])
    defaults = scratch / "labconfig" / "default_setting_overrides.json"
    defaults.parent.mkdir()
    defaults.write_text(json.dumps(_DEFAULTS), encoding="utf-8")
    extension = Path(__file__).parent.parent / "widgets" / "extension"
    shutil.copytree(extension, scratch / "labextensions" / "cardlab-controls")
    # With the seed, a set of strings has the order that it has when the work is marked.
    variables = {"PYTHONHASHSEED": "0"} | dict(os.environ)
    places = {"JUPYTER_PATH": str(scratch), "JUPYTER_CONFIG_PATH": str(scratch)}
    for name, first in (places | {"PATH": sysconfig.get_path("scripts")}).items():
        variables[name] = os.pathsep.join(filter(None, [first, variables.get(name)]))
    return variables


def _serve(command: list[str], variables: dict[str, str]) -> int:
    with ExitStack() as undo:
        if threading.current_thread() is threading.main_thread():
            for name in ("SIGINT", "SIGTERM", "SIGHUP"):
                number = getattr(signal, name, None)
                # nohup asks for SIGHUP to be ignored.
                if number and (name == "SIGINT" or signal.getsignal(number) != signal.SIG_IGN):
                    undo.callback(signal.signal, number, signal.signal(number, _interrupt))
        # In a session of its own the server never sees Ctrl-C, after which it would ask a
        # question, or leave without closing its kernels. It is told to stop from here.
        server = subprocess.Popen(
            command, env=variables, stdin=subprocess.DEVNULL, start_new_session=True
        )
        try:
            return 2 if server.wait() else 0
        except KeyboardInterrupt:
            _stop(server)
    with suppress(OSError):  # the terminal may be what closed
        print("\nJupyterLab has stopped. Run the same command to continue.", flush=True)
    return 0


def _interrupt(number: int, frame: object) -> NoReturn:
    raise KeyboardInterrupt


def _stop(server: "subprocess.Popen[bytes]") -> None:
    """End the server: politely, unless that takes too long or Ctrl-C is pressed again."""
    try:
        if sys.platform != "win32":  # there it has had the Ctrl-C, and terminate() is a kill
            server.terminate()
        server.wait(_SECONDS_TO_STOP)
    except (subprocess.TimeoutExpired, KeyboardInterrupt):
        server.kill()
        server.wait()
