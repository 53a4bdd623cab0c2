"""Settings for the whole suite."""

import matplotlib
import matplotlib.pyplot as plt
import pytest
from hypothesis import settings

from tests import spam_homework

matplotlib.use("agg")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=50)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def spam_course(tmp_path_factory):
    """The homework of docs/authoring.md, built. A test that changes it must copy it first."""
    return spam_homework.write_course(tmp_path_factory.mktemp("spam"))


@pytest.fixture(autouse=True)
def _close_figures():
    yield
    plt.close("all")
