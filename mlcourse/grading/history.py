"""What a learner's kernel has run, how long it took, and which definitions failed."""

import ast
import inspect
import sys
import time
import traceback
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from mlcourse.grading.submission import defined_names


def running_shell() -> Any:
    """Return IPython's shell, or None in a plain script."""
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None


@dataclass(frozen=True)
class Failure:
    """Why a cell did not get as far as defining a name."""

    error: BaseException
    is_edit: bool  # the same cell defined the name before, so what it holds now is out of date


class History:
    """Follows the cells that run from now on, if there is a shell."""

    def __init__(self) -> None:
        self.failures: dict[str, Failure] = {}  # by name, until it is next defined
        self._shell = running_shell()
        self._seconds: dict[str, float] = {}  # by cell, as each was last run
        self._defined_in: dict[str, str] = {}
        self._began: tuple[float, float] | None = None
        if self._shell:
            self._shell.events.register("pre_run_cell", self._begin)
            self._shell.events.register("post_run_cell", self._end)

    @property
    def slowest(self) -> float:
        """The seconds of the slowest cell, as each was last run."""
        return max(self._seconds.values(), default=0)

    def cells(self) -> list[str]:
        """Return the code that has been run, in order."""
        if self._shell:
            return list(self._shell.history_manager.input_hist_raw)
        with suppress(OSError, TypeError):
            return [inspect.getsource(sys.modules["__main__"])]
        return []

    def _begin(self, info: Any) -> None:
        for name in defined_names(info.raw_cell):  # the cell may call `check` before it ends
            self.failures.pop(name, None)
        self._began = time.perf_counter(), time.process_time()

    def _end(self, result: Any) -> None:
        if not (self._began and result and result.info):
            return
        source = result.info.raw_cell
        cell = result.info.cell_id or source
        # Work that is spread over cores here has only one in grading.
        self._seconds[cell] = max(
            time.perf_counter() - self._began[0], time.process_time() - self._began[1]
        )
        error = result.error_before_exec or result.error_in_exec
        defined = defined_names(self._part_that_ran(source, error) if error else source)
        for name in defined:
            self._defined_in[name] = cell
        for name in defined_names(source) - defined:
            self.failures[name] = Failure(error, self._defined_in.get(name) == cell)

    def _part_that_ran(self, source: str, error: BaseException) -> str:
        """Return a cell's statements above the one that failed."""
        frames = traceback.walk_tb(error.__traceback__)
        lines = [line for frame, line in frames if frame.f_globals is self._shell.user_global_ns]
        if not lines:
            return ""
        try:
            statements = ast.parse(self._shell.transform_cell(source)).body
        except SyntaxError:
            return ""
        return "\n".join(ast.unparse(s) for s in statements if (s.end_lineno or 0) < lines[0])
