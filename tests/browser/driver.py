"""Driving real JupyterLab, started by `cardlab lab`, in the Chromium on PATH.

with jupyterlab(scratch) as lab:
    notebook = lab.run("import cardlab", "cardlab.show(['2♠'])")
    notebook.output(1).screenshot(path="cards.png")
"""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from textwrap import dedent
from urllib.parse import quote
from urllib.request import ProxyHandler, Request, build_opener

import psutil
from playwright.sync_api import expect, sync_playwright

PATIENCE = 120  # seconds: only a failure waits this long
PANEL = "window.jupyterapp.shell.currentWidget"

_SETTINGS = {
    "notebook-extension/tracker": {"windowingMode": "none"},
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "docmanager-extension/plugin": {"autosave": False},
}
_OPTIONS = [
    "--no-browser",
    "--ip=127.0.0.1",
    "--port=0",
    "--LabApp.expose_app_in_browser=True",
    "--LabApp.extension_manager=readonly",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
]


def chromium():
    """Return the path of the Chromium on PATH, or None."""
    names = ("chromium", "chromium-browser", "google-chrome", "chrome")
    return next(filter(None, map(shutil.which, names)), None)


def until(condition, what):
    """Return the first true value of condition(), or fail once patience runs out."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return value


def notebook_of(cells):
    """Return the JSON of a notebook with these code cells."""
    blank = {"cell_type": "code", "execution_count": None, "metadata": {}, "outputs": []}
    return {
        "cells": [
            blank | {"id": f"cell-{n}", "source": dedent(code).strip()}
            for n, code in enumerate(cells)
        ],
        "metadata": {
            "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}
        },
        "nbformat": 4,
        "nbformat_minor": 5,
    }


class Server:
    """`cardlab lab` on loopback, with its folder and throw-away settings inside scratch."""

    def __init__(self, scratch, **variables):
        self.folder, self.log = scratch / "course", scratch / "server.log"
        for plugin, settings in _SETTINGS.items():
            path = scratch / "settings" / "@jupyterlab" / f"{plugin}.jupyterlab-settings"
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(json.dumps(settings), encoding="utf-8")
        homes = {
            "JUPYTER_CONFIG_DIR": "config",
            "JUPYTER_DATA_DIR": "data",
            "JUPYTER_RUNTIME_DIR": "runtime",
            "JUPYTERLAB_SETTINGS_DIR": "settings",
            "JUPYTERLAB_WORKSPACES_DIR": "workspaces",
            "IPYTHONDIR": "ipython",
        }
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("JUPYTER")}
        with self.log.open("wb") as log:
            self.process = subprocess.Popen(
                [sys.executable, "-m", "cardlab", "lab", str(self.folder), *_OPTIONS],
                env=inherited | {k: str(scratch / v) for k, v in homes.items()} | variables,
                stdout=log,
                stderr=log,
            )
        try:
            self.url, self.address, self.token = until(self._address, "JupyterLab's address")
            until(self._listening, "JupyterLab to listen")  # it prints its address first
        except BaseException:
            self.stop()
            raise

    def printed(self):
        return self.log.read_text(encoding="utf-8", errors="replace")

    def _address(self):
        assert self.process.poll() is None, self.printed()
        found = re.search(r"(http://127\.0\.0\.1:[1-9]\d*)/\S*token=(\w+)\s", self.printed())
        return found and (found[0].strip(), found[1], found[2])

    def _listening(self):
        with suppress(OSError):
            return self.api("status")

    def api(self, path, method="GET", body=None):
        """Return the reply of the server's REST interface."""
        data = None if body is None else json.dumps(body).encode()
        headers = {"Authorization": f"token {self.token}"}
        request = Request(f"{self.address}/api/{path}", data, headers, method=method)
        with build_opener(ProxyHandler({})).open(request, timeout=PATIENCE) as reply:
            return json.loads(reply.read() or "null")

    def stop(self):
        """Press Ctrl-C, and return the exit status."""
        if self.process.poll() is None:
            if sys.platform == "win32":
                for child in psutil.Process(self.process.pid).children(recursive=True):
                    child.kill()
            else:
                self.process.send_signal(signal.SIGINT)
        return self.process.wait(PATIENCE)


class Lab:
    """One JupyterLab page, 1280 pixels wide, in which notebooks are opened in turn."""

    def __init__(self, server, browser):
        self.server, self.folder, self._names = server, server.folder, count(1)
        self.frames = []  # all that the kernels have sent to the page since close_all()
        self.page = browser.new_page(viewport={"width": 1280, "height": 900})
        self.page.set_default_timeout(PATIENCE * 1000)
        self.page.on("websocket", lambda socket: socket.on("framereceived", self._received))
        self.page.goto(f"{server.address}/lab?token={server.token}")
        self.page.wait_for_function("window.jupyterapp")
        self.page.evaluate("window.jupyterapp.restored.then(() => null)")
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")

    def _received(self, frame):
        self.frames.append(frame if isinstance(frame, str) else frame.decode(errors="replace"))

    def command(self, name, **arguments):
        """Run one of JupyterLab's commands to its end."""
        self.page.evaluate(
            "([name, args]) => window.jupyterapp.commands.execute(name, args).then(() => null)",
            [name, arguments],
        )

    def theme(self, name):
        """Change to the "Light" or the "Dark" theme."""
        if self.page.locator("body").get_attribute("data-jp-theme-name") != f"JupyterLab {name}":
            self.command("apputils:change-theme", theme=f"JupyterLab {name}")
            expect(self.page.locator("body")).to_have_attribute(
                "data-jp-theme-name", f"JupyterLab {name}"
            )
            self.page.locator("#jupyterlab-splash").wait_for(state="detached")

    def open(self, name):
        """Open a notebook of the learner's folder, and return it once its kernel is ready."""
        self.command("docmanager:open", path=name)
        self.page.wait_for_function(
            f"""name => {{
                const panel = {PANEL}, kernel = panel?.sessionContext?.session?.kernel;
                return panel?.context?.path === name && panel.context.isReady
                    && kernel?.connectionStatus === "connected" && kernel.status === "idle";
            }}""",
            arg=name,
        )
        return Notebook(self)

    def run(self, *cells):
        """Write a notebook with these code cells, run them all, and return it."""
        name = f"trial_{next(self._names)}.ipynb"
        self.store(name, notebook_of(cells))
        notebook = self.open(name)
        notebook.run_all()
        return notebook

    def store(self, name, notebook):
        (self.folder / name).write_text(json.dumps(notebook), encoding="utf-8")

    def close_notebooks(self):
        """Close every notebook without saving, and shut its kernel down."""
        self.page.evaluate(
            """async () => {
                for (const panel of [...window.jupyterapp.shell.widgets("main")]) {
                    if (panel.sessionContext) {
                        panel.context.save = () => {};
                        await panel.sessionContext.shutdown();
                        panel.dispose();
                    }
                }
            }"""
        )

    def close_all(self):
        """Leave JupyterLab as it was at first."""
        self.close_notebooks()
        for kernel in self.server.api("kernels"):
            self.server.api(f"kernels/{quote(kernel['id'])}", "DELETE")
        self.frames.clear()
        self.theme("Light")


class Notebook:
    """The notebook in front. Cells are counted from 0, Markdown cells included."""

    def __init__(self, lab):
        self.lab, self.page = lab, lab.page
        name = self.page.evaluate(f"{PANEL}.id")
        self.panel = self.page.locator(f'[id="{name}"]')

    def sources(self):
        """Return the text of each cell."""
        return self.page.evaluate(
            f"[...{PANEL}.content.model.cells].map(cell => cell.sharedModel.getSource())"
        )

    def find(self, start):
        """Return the number of the first cell that starts with this text."""
        return next(n for n, text in enumerate(self.sources()) if text.startswith(start))

    def cell(self, number):
        return self.panel.locator(".jp-Cell").nth(number)

    def output(self, number):
        return self.cell(number).locator(".jp-OutputArea")

    def control(self, number):
        """Return the control under a cell, once it is drawn."""
        control = self.output(number).locator(".cardlab").first
        control.wait_for()
        return control

    def run_all(self):
        self.lab.command("notebook:run-all-cells")
        self.settle()

    def run_cell(self, number):
        self.page.evaluate(
            f"n => {{ {PANEL}.content.deselectAll(); {PANEL}.content.activeCellIndex = n; }}",
            number,
        )
        self.lab.command("notebook:run-cell")
        self.settle()

    def type(self, number, code):
        """Replace the text of a cell from the keyboard, and run it."""
        self.cell(number).locator(".cm-content").click()
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(dedent(code).strip())
        self.run_cell(number)

    def start(self, number, code):
        """Type into an empty cell and run it, without waiting for its end."""
        self.cell(number).locator(".cm-content").click()
        self.page.keyboard.insert_text(code)
        self.page.keyboard.press("Control+Enter")

    def settle(self):
        """Wait until the kernel has dealt with all that was sent to it, and widgets are drawn."""
        self.page.evaluate(
            f"""{PANEL}.sessionContext.session.kernel
                .requestExecute({{code: "", silent: true}}).done.then(() => null)"""
        )
        expect(self.panel.get_by_text("Loading widget...")).to_have_count(0)

    def faults(self):
        """Return the text of every error output, stderr output and broken widget."""
        broken = self.panel.locator(
            '[data-mime-type="application/vnd.jupyter.stderr"], .jupyter-widgets-error-widget,'
            '[data-mime-type="application/vnd.jupyter.error"]'
        ).or_(self.panel.locator(".jp-OutputArea").get_by_text("Error displaying widget"))
        return broken.all_inner_texts()


@contextmanager
def closed_chromium():
    """Yield a Chromium that can reach no host but this one. Only one can be open at a time."""
    expect.set_options(timeout=PATIENCE * 1000 / 2)
    options = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium(), args=options)
        yield browser
        browser.close()


@contextmanager
def jupyterlab(scratch, browser=None):
    """Yield a Lab. Afterwards neither the server nor a browser opened for it is left running."""
    with ExitStack() as undo:
        server = Server(scratch)
        undo.callback(server.stop)
        yield Lab(server, browser or undo.enter_context(closed_chromium()))
