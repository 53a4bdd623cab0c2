"""What a learner's kernel has run, and how long it took."""

import inspect
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from typing import Any


def running_shell() -> Any:
    """Return IPython's shell, or None in a plain script."""
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None


@dataclass(frozen=True)
class Run:
    """The last time that a cell was run."""

    source: str
    seconds: float


class History:
    """Follows the cells that run from now on, if there is a shell."""

    def __init__(self) -> None:
        self._shell = running_shell()
        self._runs: dict[str, Run] = {}
        self._began: tuple[float, float] | None = None
        if self._shell:
            self._shell.events.register("pre_run_cell", self._begin)
            self._shell.events.register("post_run_cell", self._end)

    @property
    def slowest(self) -> float:
        """The seconds of the slowest cell, as each was last run."""
        return max((run.seconds for run in self._runs.values()), default=0)

    def cells(self) -> list[str]:
        """Return the code that has been run, in order."""
        if self._shell:
            return list(self._shell.history_manager.input_hist_raw)
        with suppress(OSError, TypeError):
            return [inspect.getsource(sys.modules["__main__"])]
        return []

    def _begin(self, _info: Any) -> None:
        self._began = time.perf_counter(), time.process_time()

    def _end(self, result: Any) -> None:
        if not (self._began and result and result.info):
            return
        # Work that is spread over cores here has only one in grading.
        seconds = max(time.perf_counter() - self._began[0], time.process_time() - self._began[1])
        source = result.info.raw_cell
        self._runs[result.info.cell_id or source] = Run(source, seconds)
