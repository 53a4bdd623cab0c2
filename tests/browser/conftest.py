"""Fixtures for tests in a real browser. With MLCOURSE_FULL, a missing browser is a failure."""

import os

import pytest

from tests.browser import driver


@pytest.fixture(scope="session")
def browser():
    if not driver.CHROMIUM:
        stop = pytest.fail if os.environ.get("MLCOURSE_FULL") else pytest.skip
        stop("Chromium is not on PATH (on Debian: apt-get install chromium)")
    with driver.chromium() as running:
        yield running


@pytest.fixture(scope="session")
def _server(browser, tmp_path_factory):
    with driver.jupyterlab(browser, tmp_path_factory.mktemp("lab")) as running:
        yield running


@pytest.fixture
def lab(_server):
    """JupyterLab on a learner's copy: see `driver.Lab`."""
    yield _server
    for context in _server.browser.contexts:
        context.close()


def pytest_itemcollected(item):
    """Keep these on one worker, so that the browser and the server start once."""
    item.add_marker(pytest.mark.xdist_group("browser"))
