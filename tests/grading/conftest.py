import pytest

from mlcourse.grading import confine
from mlcourse.grading.limits import MB, Limits
from mlcourse.grading.marking import Marker
from mlcourse.grading.runner import Runner
from tests.course import ROOT


@pytest.fixture(scope="session")
def runner():
    """A runner as `mlcourse grade` makes it, confined wherever the system allows."""
    with Runner(None if confine.obstacle() else [ROOT]) as running:
        yield running


@pytest.fixture(scope="session")
def marker(runner):
    return Marker(ROOT, runner, seed=1)


@pytest.fixture
def strict(marker, monkeypatch):
    """The marker, with limits small enough to wait for."""
    limits = Limits(step_cpu=0.7, step_sleep=0.5, total=8, memory=600 * MB, disk=2 * MB)
    marker.unseen(marker.identify(["def error_rate"]))  # the solution runs within the usual limits
    monkeypatch.setattr(marker.runner, "limits", limits)
    return marker
