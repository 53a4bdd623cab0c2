"""What a submission may use. docs/grading.md states the values."""

from dataclasses import dataclass, replace
from typing import Self

from mlcourse.grading.questions.settings import Settings

MB = 2**20

ANSWER_SIZE = 5 * MB  # of what an answer gives back for one question


@dataclass(frozen=True)
class Limits:
    """A step is one top-level statement, or one call of an answer."""

    step_cpu: float = 10  # seconds
    step_sleep: float = 20  # seconds asleep or blocked; waiting for a busy processor is not counted
    total: float = 300  # seconds of both, over one pass through a notebook, restarts included
    restarts: int = 100
    memory: int = 2048 * MB
    disk: int = 100 * MB  # written to its scratch folder

    def raised(self, settings: Settings) -> Self:
        """Return the limits for a set, which may be higher than these."""
        factor = max(1, settings.seconds / self.step_cpu)
        return replace(
            self,
            step_cpu=factor * self.step_cpu,
            step_sleep=factor * self.step_sleep,
            total=factor * self.total,
            memory=max(self.memory, settings.memory_mb * MB),
        )


@dataclass(frozen=True)
class Usage:
    """The most that a process has needed."""

    step_cpu: float = 0  # seconds
    memory: int = 0  # beyond what it began with


#: For an instructor's own solution, whose steps include drawing all of a question's cases.
GENEROUS = Limits(step_cpu=600, step_sleep=600, total=3600, memory=8192 * MB, disk=2048 * MB)
