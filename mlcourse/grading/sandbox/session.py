"""Run a notebook in another process, and probe its answers there.

One mechanism covers every crash: the child announces each step, and if it dies, another child
starts from the top and leaves that step out.
"""

import os
import shutil
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

import psutil
from msgspec.structs import replace

from mlcourse.course import CourseError
from mlcourse.grading.questions.borrowing import Ask
from mlcourse.grading.questions.outcomes import Outcome, Place
from mlcourse.grading.questions.preparing import Task
from mlcourse.grading.questions.probes import Probe
from mlcourse.grading.sandbox import messages
from mlcourse.grading.sandbox.limits import ANSWER_SIZE, MB, Limits, Usage
from mlcourse.grading.sandbox.messages import (
    Borrow,
    CodeCell,
    Confined,
    Drawn,
    Failure,
    Job,
    Message,
    Moment,
    Observe,
    Observed,
    Occasion,
    Perform,
    Performed,
    Resume,
    Started,
    Step,
)
from mlcourse.grading.sandbox.runner import Runner
from mlcourse.grading.sandbox.watchdog import Watchdog

_PROGRESS = Step | Failure | Drawn | Moment
_INTERRUPT = KeyboardInterrupt.__name__


class Stopped(Exception):
    """The child died, or a step passed a limit. The message gives the cause."""

    def __init__(self, cause: str, at: Place | None = None) -> None:
        super().__init__(cause)
        self.at = at


class OverBudget(CourseError):
    """A notebook has had all the time or restarts that it may."""


@dataclass(frozen=True)
class Program:
    """A notebook's code, and the names of the answers to look for in it."""

    cells: list[CodeCell]
    functions: Sequence[str] = ()
    variables: Sequence[str] = ()
    files: Mapping[str, Path] = field(default_factory=dict)  # data, by the names that it uses
    folder: Path | None = None  # to run in, for a trusted notebook


class Session:
    """One notebook, with as many children in turn as its crashes call for.

    Attributes
    ----------
    position : int
        How many moments the notebook has reached. It is paused at the last of them.
    cells_started : int
        How far any child has got.
    failures : list of Failure
        The statements that have failed so far.
    pictures : dict
        What each figure's cell has drawn, by the cell's position.
    """

    def __init__(
        self, runner: Runner, program: Program, limits: Limits, confined: bool = True
    ) -> None:
        self.position, self.cells_started = 0, 0
        self.failures: list[Failure] = []
        self.pictures: dict[int, list[str]] = {}
        self._runner, self._program, self._limits = runner, program, limits
        self._readable = runner.readable if confined else None
        if self._readable:
            data = [str(path.resolve()) for path in program.files.values()]
            self._readable = replace(self._readable, files=self._readable.files + data)
        self._step = ""  # the last that a child announced
        self._skip: dict[str, str] = {}
        self._child: ExitStack | None = None
        self._reached = 0  # the child's own position, which is behind ours after a restart
        self._starts, self._spent = 0, 0.0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.close()

    def moments(self) -> Iterator[Moment]:
        """Run the notebook, pausing at each moment until the next is asked for."""
        while True:
            self.position += 1
            moment = self._catch_up()
            yield moment
            if moment.occasion is Occasion.ENDED:
                return

    def go_back(self, position: int) -> None:
        """Return to an earlier moment, which takes a new child."""
        self.close()
        self.position = position

    def renew_budget(self) -> None:
        self._starts, self._spent = 0, -self._watchdog.spent if self._child else 0.0

    @property
    def usage(self) -> Usage:
        return self._watchdog.usage

    @property
    def is_paused(self) -> bool:
        """Whether a child is waiting at `position`, so that probing it needs no restart."""
        return bool(self._child) and self._reached == self.position

    def observe(self, name: str, probes: list[Probe]) -> list[Outcome]:
        """Probe an answer as it is at this moment. Raises `Stopped`."""
        self._catch_up()
        self._send(Observe(name, probes))
        outcomes: list[Outcome] = []
        while len(outcomes) < len(probes):
            part = self._receive(Observed).outcomes
            outcomes += map(self._placed, part)
            if not part or len(outcomes) > len(probes):
                raise self._crashed()
            if outcomes[-1].error == _INTERRUPT:
                raise Stopped(self._watchdog.cause or "It was interrupted", outcomes[-1].at)
        return outcomes

    def perform(self, task: Task, ask: Ask | None = None) -> Any:
        """Have a solution's process do a task, and return the result as JSON data."""
        self.renew_budget()
        self._catch_up()
        self._send(Perform(task))
        try:
            while isinstance(reply := self._receive(Performed | Borrow, most=-1), Borrow):
                outcome = ask(reply.name, reply.probe) if ask else Outcome(error="LookupError")
                self._send(Observed([outcome]))
        except Stopped as cause:
            raise CourseError(f"{cause}.") from None
        if reply.refusal:
            raise CourseError(reply.refusal)
        return reply.result

    def close(self) -> None:
        if self._child:
            self._child.close()
            self._child = None
            self._spent += self._watchdog.spent

    def _catch_up(self) -> Moment:
        """Bring a child to our position, past any statement that crashes."""
        while not self.is_paused:
            try:
                if not self._child:
                    self._start()
                elif self._reached:
                    self._send(Resume())
                while not isinstance(message := self._receive(_PROGRESS), Moment):
                    if isinstance(message, Step):
                        self._step = str(message)
                        self.cells_started = max(self.cells_started, message.cell)
                    elif isinstance(message, Failure):
                        self._note(message)
                    elif message.picture not in self.pictures.setdefault(message.position, []):
                        self.pictures[message.position].append(message.picture)
            except Stopped as cause:
                self._skip[self._step] = str(cause)
            else:
                self._moment = message
                is_last = message.occasion is Occasion.ENDED
                self._reached = self.position if is_last else self._reached + 1
        return self._moment

    def _note(self, failure: Failure) -> None:
        outcome = self._placed(failure.outcome)
        if outcome.error == _INTERRUPT and self._watchdog.cause:
            self._skip[self._step] = self._watchdog.cause
            outcome = Outcome(error=self._watchdog.cause, at=outcome.at)
        failure = replace(failure, outcome=outcome)
        if failure not in self.failures[-100:]:  # a restart meets the same ones again
            self.failures.append(failure)

    def _placed(self, outcome: Outcome) -> Outcome:
        """Keep the place that a child points to only if it is a line of the notebook."""
        if not (at := outcome.at):
            return outcome
        sources = [cell.source for cell in self._program.cells if cell.label == at.label]
        lines = "".join(sources).split("\n")
        # IPython counts from the first line that it runs, so the true line may be further down.
        for number, line in list(enumerate(lines, 1))[max(at.line - 1, 0) :]:
            if sources and at.text in line:
                return replace(outcome, at=Place(at.label, number, line.strip()[:200]))
        return replace(outcome, at=None)

    def _start(self) -> None:
        runner, limits, program = self._runner, self._limits, self._program
        self._starts += 1
        self._reached = 0
        runner.refuse_if_cancelled()
        if self._starts > limits.restarts:
            raise OverBudget(f"It passed the limit of {limits.restarts} crashes.")
        started = runner.launcher.start("\n".join(cell.source for cell in program.cells))
        self._requests, self._replies = started.requests, started.replies
        self._child = child = ExitStack()
        scratch = child.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
        child.enter_context(suppress(OSError))  # a request may be stuck in a broken pipe
        child.enter_context(self._replies)
        child.enter_context(self._requests)
        self._watchdog = Watchdog(started.process, Path(scratch), limits, runner.cancelled)
        child.callback(self._watchdog.end)
        job = Job(
            scratch=scratch,
            folder=str(program.folder or self._set_out(Path(scratch))),
            readable=self._readable,
            cpu=2 * limits.total,  # a last resort, for both passes
            disk=limits.disk,
            cells=program.cells,
            functions=list(program.functions),
            variables=list(program.variables),
            skip=self._skip,
        )
        try:
            pid = self._receive(Started, timed=False).pid
            if pid != started.process.pid:
                self._watchdog.process = psutil.Process(pid)
            self._send(job)
            self._receive(Confined, timed=False)
        except Stopped as cause:
            raise ChildProcessError(f"No process could be set up for grading: {cause}.") from None

    def _set_out(self, scratch: Path) -> Path:
        """Put the set's data where the exercise would find it, and return its folder."""
        folder = scratch / "exercises"
        folder.mkdir()
        for name, path in self._program.files.items():
            place = Path(os.path.normpath(folder / name))
            place.parent.mkdir(parents=True, exist_ok=True)
            if self._readable:  # confinement lets it be read, and no more
                place.symlink_to(path.resolve())
            else:
                shutil.copyfile(path, place)
        return folder

    def _send(self, message: Message) -> None:
        self._watchdog.begin_step()  # it may have stopped reading
        with suppress(OSError):  # the next read will show that it has died
            self._requests.write(message.line())
            self._requests.flush()

    def _receive(self, kinds: Any, timed: bool = True, most: int = ANSWER_SIZE) -> Any:
        """Read one message, of one of these kinds. Anything else is taken for a crash."""
        if self._spent + self._watchdog.spent > self._limits.total:
            self.close()
            raise OverBudget(f"It passed the limit of {self._limits.total:g} seconds.")
        if timed:
            self._watchdog.begin_step()
        line = b""
        with suppress(OSError, ValueError):
            line = self._replies.readline(most)
            self._watchdog.pause()
            return messages.parse(line, kinds)
        if len(line) == most:
            raise self._crashed(f"Stopped for returning more than {most // MB} MB")
        raise self._crashed()

    def _crashed(self, cause: str = "") -> Stopped:
        self.close()
        self._runner.refuse_if_cancelled()
        return Stopped(cause or self._watchdog.cause or "Python crashed or was made to exit")
