from contextlib import closing

import pytest

from mlcourse.grading.batch import Batch
from mlcourse.grading.sandbox import confine
from mlcourse.grading.sandbox.limits import MB, Limits
from mlcourse.grading.sandbox.runner import Runner
from mlcourse.grading.schemes import Schemes
from tests.course import COURSE, ROOT


@pytest.fixture(scope="session")
def runner():
    """A runner as `mlcourse grade` makes it, confined wherever the system allows."""
    with Runner(None if confine.obstacle() else [ROOT]) as running:
        yield running


@pytest.fixture(scope="session")
def marker(runner):
    with closing(Schemes(COURSE, runner, seed=1)) as schemes:
        yield Batch(runner, schemes)


@pytest.fixture
def strict(marker, monkeypatch):
    """The marker, with limits small enough to wait for."""
    limits = Limits(step_cpu=0.7, step_sleep=0.5, total=8, memory=600 * MB, disk=2 * MB)
    monkeypatch.setattr(marker.runner, "limits", limits)
    return marker
