import pytest

from mlcourse.grading import confine
from mlcourse.grading.runner import Runner
from tests.course import ROOT


@pytest.fixture(scope="session")
def runner():
    """A runner as `mlcourse grade` makes it, confined wherever the system allows."""
    with Runner(None if confine.obstacle() else [ROOT]) as running:
        yield running
