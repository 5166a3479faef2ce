"""Driving a built site, served from a subfolder, in a Chromium that can reach no other host.

with served(folder) as server, closed_chromium() as browser:
    notebook = Visit(server, browser).run("import cardlab")
"""

from contextlib import contextmanager, suppress
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from threading import Thread

from browser.driver import PANEL, PATIENCE, Lab, Notebook

SUBFOLDER = "/some/course/"
LAPTOP = {"width": 1280, "height": 720}


class _Handler(SimpleHTTPRequestHandler):
    """`python -m http.server`, with the site in a subfolder, counting what it sends."""

    def translate_path(self, path):
        self.directory = str(self.server.folder)
        inside = path.startswith(SUBFOLDER)
        return super().translate_path(path.removeprefix(SUBFOLDER) if inside else "/nothing")

    def copyfile(self, source, outputfile):
        data = source.read()
        if self.path.endswith(self.server.cut):
            data = data[: len(data) // 2]
        self.server.sent.append(len(data))
        outputfile.write(data)

    def end_headers(self):
        if self.server.cached:
            self.send_header("Cache-Control", "max-age=600")  # as GitHub Pages does
        super().end_headers()

    def handle(self):
        with suppress(ConnectionError):  # a Python was shut down while it was being downloaded
            super().handle()

    def log_message(self, *parts):
        pass


@contextmanager
def served(folder):
    """Yield a server of folder, on loopback. Its address is `url`.

    Of the files whose names are in `cut`, it sends only the first half.
    """
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.folder, server.sent, server.cached, server.cut = folder, [], False, ()
        server.url = f"http://127.0.0.1:{server.server_port}{SUBFOLDER}"
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


class Visit(Lab):
    """A learner's browser, new to the site, that has followed a link to it.

    With the `context` of an earlier visit, it is another tab of that browser.
    """

    def __init__(self, server, browser, link="", *, context=None, **options):
        self.server, self._names, self.requests = server, count(1), []
        self.context = context or browser.new_context(**{"viewport": LAPTOP} | options)
        self.context.on("request", lambda request: self.requests.append(request.url))
        self.page = self.context.new_page()
        self.page.set_default_timeout(PATIENCE * 1000)
        self.page.on("dialog", lambda dialog: dialog.accept())
        self.messages = self.page.locator(".cardlab-messages")
        self.follow(link)

    def follow(self, link=""):
        """Load the site again."""
        self.page.goto(self.server.url + link)
        self.page.wait_for_url("**/lab/**")
        self.arrive()

    def arrive(self):
        """Wait until JupyterLite has started."""
        self.page.wait_for_function(f"window.jupyterapp && {PANEL}")
        self.page.evaluate("window.jupyterapp.restored.then(() => null)")
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")

    def look_at(self, name):
        """Bring a notebook to the front, and return it without waiting for Python."""
        self.command("docmanager:open", path=name)
        self.page.wait_for_function(
            f"name => {PANEL}?.context?.path === name && {PANEL}.context.isReady", arg=name
        )
        return Notebook(self)

    def open(self, name):
        """Bring a notebook to the front, and return it once it has Python."""
        self.look_at(name)
        session = f"{PANEL}.sessionContext"
        self.page.evaluate(f"{session}.hasNoKernel && {session}.startKernel()")
        return super().open(name)

    def elsewhere(self):
        """Return what was asked of any other host."""
        here = self.server.url.removesuffix(SUBFOLDER)
        return [url for url in self.requests if not url.startswith((here, "data:", "blob:"))]

    def contents(self, method, *arguments):
        """Call a method of the browser's store of files."""
        return self.page.evaluate(
            "([method, args]) => window.jupyterapp.serviceManager.contents[method](...args)",
            [method, list(arguments)],
        )

    def stored(self, name):
        return self.contents("get", name, {"content": True})["content"]

    def store(self, name, notebook):
        self.contents("save", name, {"type": "notebook", "format": "json", "content": notebook})

    def stored_text(self, name):
        return self.contents("get", name, {"content": True, "format": "text"})["content"]

    def store_text(self, name, text):
        self.contents("save", name, {"type": "file", "format": "text", "content": text})

    def names(self):
        return sorted(file["name"] for file in self.stored(""))

    def download(self, link):
        """Click a link or a button, and return the path and the name of the file that arrives."""
        with self.page.expect_download() as started:
            link.click()
        return started.value.path(), started.value.suggested_filename

    def choose(self, button, path):
        """Click a button that asks for a file, and choose this one."""
        with self.page.expect_file_chooser() as asked:
            button.click()
        asked.value.set_files(path)

    def button(self, name):
        return self.page.get_by_role("button", name=name)
