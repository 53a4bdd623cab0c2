"""Drive the real `mlcourse lab` in Chromium. The benchmarks use this too."""

import os
import re
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager

import nbformat
from playwright.sync_api import sync_playwright

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "google-chrome"])), None)
PATIENCE = 120_000  # milliseconds: only a failing test waits this long


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-quic"])
        yield browser
        browser.close()


def offline_page(browser, **options):
    """A page that reaches loopback only. What else it asked for is in `page.outside`."""
    page = browser.new_context(**{"viewport": {"width": 1300, "height": 1000}} | options).new_page()
    page.set_default_timeout(PATIENCE)
    page.outside = []

    def refuse(route):
        page.outside.append(route.request.url)
        route.abort()

    page.route(re.compile(r"^https?://(?!127\.0\.0\.1[:/])"), refuse)
    return page


class Lab:
    def __init__(self, browser, course, url):
        self.browser, self.course, self.url = browser, course, url
        self.opened = 0

    def write(self, name, *cells):
        """Save a notebook of these code cells in the learner's copy."""
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(c) for c in cells])
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, self.course / name)

    def open(self, name, **options):
        """Open a notebook in a workspace of its own, and wait for its kernel."""
        self.opened += 1
        page = offline_page(self.browser, **options)
        server, token = re.fullmatch(r"(http://[^/]+).*(token=\w+)", self.url).groups()
        page.goto(f"{server}/lab/workspaces/w{self.opened}/tree/{name}?{token}")
        page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.kernelDisplayStatus == 'idle'"
        )
        return page

    def run(self, name, **options):
        """Open a notebook, run all its cells, and return the page."""
        page = self.open(name, **options)
        assert page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')") is not False
        return page


@contextmanager
def jupyterlab(browser, folder, words=("lab",)):
    """Run `mlcourse lab`, or another command that starts JupyterLab, in an empty folder."""
    settings = folder / "settings"
    for plugin, text in {
        # Keep every cell in the page, not only those in view, and leave out the news pop-up.
        "notebook-extension/tracker": '{"windowingMode": "none"}',
        "apputils-extension/notification": '{"fetchNews": "false"}',
    }.items():
        path = settings / "@jupyterlab" / f"{plugin}.jupyterlab-settings"
        path.parent.mkdir(parents=True)
        path.write_text(text)
    private = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTERLAB_WORKSPACES_DIR", "IPYTHONDIR"]
    environment = os.environ | {name: str(folder / name.lower()) for name in private}
    log = folder / "log.txt"
    with log.open("w") as output:
        server = subprocess.Popen(
            [sys.executable, "-m", "mlcourse", *words, "--no-browser", "--expose-app-in-browser"],
            cwd=folder,
            env=environment | {"JUPYTERLAB_SETTINGS_DIR": str(settings)},
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
        )
    try:
        deadline = time.monotonic() + PATIENCE / 1000
        while not (url := re.search(r"http://127\.0\.0\.1\S+token=\w{48}", log.read_text())):
            assert server.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.1)
        yield Lab(browser, folder / "my-course", url[0])
    finally:
        server.terminate()
        server.wait()
