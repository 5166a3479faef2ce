"""A learner's own copy of the notebooks, and starting JupyterLab on it."""

import json
import os
import signal
import subprocess
import sys
import sysconfig
import threading
from contextlib import ExitStack, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NoReturn

from cardlab.errors import CardlabError

__all__ = ["cleared", "launch", "notebooks"]

_FIRST_LESSON = "00_start_here.ipynb"
_SECONDS_TO_STOP = 20


def notebooks() -> Path:
    """Return the folder of the shipped notebooks: inside the package, or beside it."""
    package = Path(__file__).resolve().parent
    inside = package / "notebooks"
    return inside if inside.is_dir() else package.parent / "notebooks"


def cleared(path: Path) -> str:
    """Return the JSON text of a notebook as it was before any cell ran."""
    notebook = json.loads(path.read_text(encoding="utf-8"))
    notebook["metadata"].pop("widgets", None)
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
            cell["metadata"].pop("execution", None)
    return json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"


def launch(folder: Path, options: list[str]) -> int:
    """Copy the notebooks that folder lacks, and run JupyterLab there until it is stopped.

    Returns an exit status: 0, also after Ctrl-C, or 2 if JupyterLab could not run.
    """
    added = _fill(folder)
    print(f"Your notebooks are in {folder.resolve()} ({added} new; none was overwritten).")
    print("Starting JupyterLab. If no browser opens, use the address printed below.")
    print("To stop, save your notebooks and press Ctrl-C here.", flush=True)
    with TemporaryDirectory(prefix="cardlab-") as scratch:
        return _serve(_command(folder, options), _environment(Path(scratch)))


def _fill(folder: Path) -> int:
    """Return how many notebooks had to be copied into folder."""
    texts = {path.name: cleared(path) for path in sorted(notebooks().glob("*.ipynb"))}
    if _FIRST_LESSON not in texts:
        raise CardlabError(f"The lessons are missing from {notebooks()}. Install cardlab again.")
    if folder.exists() and not folder.is_dir():
        raise CardlabError(f"{folder} is a file. Name a folder for your notebooks.")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        # A folder that already holds something else may be a project that git should see.
        if not any(folder.iterdir()):
            _create(folder / ".gitignore", "*\n")
        return sum(_create(folder / name, text) for name, text in texts.items())
    except OSError as error:
        raise CardlabError(f"The notebooks cannot be put in {folder}: {error.strerror}.") from None


def _create(path: Path, text: str) -> bool:
    """Write a file unless the name is taken. Return whether it was written."""
    if os.path.lexists(path):
        return False
    file = path.open("x", encoding="utf-8", newline="\n")
    try:
        with file:
            file.write(text)
    except BaseException:
        path.unlink()  # or the half that was written would be kept for ever, as the learner's
        raise
    return True


def _command(folder: Path, options: list[str]) -> list[str]:
    # With -P, a learner's random.py in the current folder cannot take the place of Python's.
    command = [sys.executable, "-P", "-m", "jupyterlab", f"--ServerApp.root_dir={folder.resolve()}"]
    if not any("default_url" in option for option in options):
        command.append(f"--LabApp.default_url=/lab/tree/{_FIRST_LESSON}")
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        command.append("--allow-root")
    return command + options


def _environment(scratch: Path) -> dict[str, str]:
    """Return variables under which the kernel named python3 is this very interpreter."""
    from ipykernel.kernelspec import write_kernel_spec

    write_kernel_spec(scratch / "kernels" / "python3")
    variables = dict(os.environ)
    for name, first in (("JUPYTER_PATH", str(scratch)), ("PATH", sysconfig.get_path("scripts"))):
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
        print("\nJupyterLab has stopped. Run the same command to carry on.", flush=True)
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
