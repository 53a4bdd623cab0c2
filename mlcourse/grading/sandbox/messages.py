"""What the runner and a student's process say to each other, one line of JSON at a time."""

import json
from enum import StrEnum
from typing import Any

import msgspec
from msgspec import Struct

from mlcourse.grading.questions.outcomes import Outcome
from mlcourse.grading.questions.preparing import Task
from mlcourse.grading.questions.probes import Probe, Reach
from mlcourse.grading.sandbox.confine import Readable

# Held here, since a submission may patch the json module.
_encode, _decode = json.JSONEncoder().encode, json.JSONDecoder().decode


class Message(Struct, frozen=True, tag=True):
    def line(self) -> bytes:
        return _encode(msgspec.to_builtins(self)).encode() + b"\n"


def parse(line: bytes, kinds: Any) -> Any:
    """Read a message of one of these kinds, or raise ValueError."""
    try:
        return msgspec.convert(_decode(line.decode()), kinds)
    except (RecursionError, msgspec.ValidationError) as error:
        raise ValueError(str(error)) from None


class CodeCell(Struct, frozen=True):
    label: str  # such as "cell 4"
    source: str
    ran_cleanly: bool = False  # the saved notebook shows that it ran, and raised no error
    position: int | None = None  # in the notebook; None for the set-up that the grader adds
    is_figure: bool = False  # send back what it draws


# From the runner.


class Job(Message, frozen=True):
    """Confine yourself, and get ready to run these cells."""

    scratch: str
    readable: Readable | None  # None runs them unconfined
    cpu: float
    disk: int
    cells: list[CodeCell]
    functions: list[str]  # the names of the answers
    variables: list[str]
    skip: dict[str, str]  # steps that passed a limit or crashed before, with the cause
    folder: str = ""  # to run in, if not the scratch folder


class Resume(Message, frozen=True):
    """Run on to the next moment."""


class Observe(Message, frozen=True):
    """Probe an answer."""

    name: str
    probes: list[Probe]


class Perform(Message, frozen=True):
    """Do a job that needs the solution's namespace."""

    task: Task


# From the student's process. Nothing that it says after `Confined` is trusted.


class Started(Message, frozen=True):
    pid: int  # not always that of the process we started, which may be a launcher


class Confined(Message, frozen=True):
    pass


class Step(Message, frozen=True):
    """A statement is about to run."""

    cell: int  # counting from 1
    statement: int  # counting from 1; 0 is the reading of the cell

    def __str__(self) -> str:
        return f"{self.cell}.{self.statement}"


class Failure(Message, frozen=True):
    """A statement failed, or was left out."""

    outcome: Outcome
    defines: list[str]  # the names that it would have bound
    only_here: bool  # for want of something that the student had


class Occasion(StrEnum):
    DEFINED = "defined"  # the cell that defines an answer has ended
    CHECKED = "checked"  # `check` was called on it
    SUMMED_UP = "summed up"  # `check()` was called on them all
    ENDED = "ended"  # every cell has run


class Definition(Struct, frozen=True):
    number: int  # higher for each later attempt at the answer
    position: int | None  # of its cell


class Moment(Message, frozen=True):
    """The notebook has paused where some answers may be judged."""

    occasion: Occasion
    answers: dict[str, Definition]
    state: int  # two moments share it if nothing but checks ran between them


class Observed(Message, frozen=True):
    """The outcomes of some more probes. Slow probes come in several parts."""

    outcomes: list[Outcome]


class Drawn(Message, frozen=True):
    """A figure's cell has shown a picture."""

    position: int
    picture: str


class Borrow(Message, frozen=True):
    """The solution wants to probe a learner's answer. The runner replies with `Observed`."""

    name: str
    probe: Reach


class Performed(Message, frozen=True):
    result: Any = None
    refusal: str = ""
