"""The limits of grading, set well above honest work. docs/teaching.md states them."""

from dataclasses import dataclass

MB = 2**20

FILE_SIZE = 100 * MB  # of one submission, outputs included
CODE_SIZE = 1 * MB  # of the code in it
ANSWER_SIZE = 5 * MB  # of what a function returns for all its inputs
ZIP_SIZE = 8192 * MB  # of everything in a zip, unpacked
ZIP_RATIO = 200  # unpacked to packed size, for a zip that unpacks to more than FILE_SIZE
FILES = 50_000  # in one batch


@dataclass(frozen=True)
class Limits:
    """What a submission may use. A step is one top-level statement, or one question's calls."""

    step_cpu: float = 10  # seconds
    step_sleep: float = 20  # seconds asleep or blocked; waiting for a busy processor is not counted
    total: float = 300  # seconds of both, over all of a submission's steps and restarts
    restarts: int = 100
    memory: int = 2048 * MB
    disk: int = 100 * MB  # written to its scratch folder
