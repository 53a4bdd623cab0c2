"""What a submission may use. docs/grading.md states the values."""

from dataclasses import dataclass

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


#: For an instructor's own solution, whose steps include drawing all of a question's cases.
GENEROUS = Limits(step_cpu=600, step_sleep=600, total=3600, memory=8192 * MB, disk=2048 * MB)
