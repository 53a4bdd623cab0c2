"""IPython as Jupyter runs it, with no person to talk to and no programs to start."""

import ast
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from IPython.core.compilerop import CachingCompiler
from IPython.core.interactiveshell import ExecutionResult, InteractiveShell
from traitlets.config import Config

#: Runs one statement, and returns the error that it raised, if any.
Execute = Callable[[], Awaitable[BaseException | None]]

_IGNORED_MAGICS = ["autoreload", "aimport", "pip", "conda", "mamba", "debug", "pdb"]


def _nothing(*_arguments: Any, **_options: Any) -> None:
    """Stands in for whatever only talks to a person."""


def _skip_timing(line: str, _body: str = "") -> None:
    if "-o" in line.split():
        raise OSError("%timeit is not run in grading.")


class _Compiler(CachingCompiler):
    """Names code after its cell. The suffix tells apart the bodies of that cell's magics."""

    label = ""

    def get_code_name(self, raw_code: str, transformed_code: str, number: int) -> str:
        return f"{self.label}#{hash(transformed_code):x}"


class Shell(InteractiveShell):
    """Hands each top-level statement to `on_statement`, which decides whether to run it."""

    on_statement: Callable[[ast.stmt, str, Execute], Awaitable[None]]
    on_display: Callable[[Any], None]

    showtraceback = showsyntaxerror = showindentationerror = _nothing
    system = enable_gui = _nothing

    @classmethod
    def make(cls) -> "Shell":
        """Return this process's shell. It starts no thread, so the process can still fork."""
        config = Config({"HistoryManager": {"enabled": False}})
        shell = cls.instance(config=config, compiler_class=_Compiler)
        vars(shell.display_formatter).update(format=shell._format)
        magics = shell.magics_manager
        for name in _IGNORED_MAGICS:
            magics.register_function(_nothing, "line_cell", name)
        for name in ["script", "sx", "system", *magics.registry["ScriptMagics"].script_magics]:
            magics.register_function(_nothing, "cell", name)
        magics.register_function(_skip_timing, "line_cell", "timeit")
        for name in ("time", "prun"):  # IPython's own would run the whole body as one statement
            magics.register_function(shell._run_body, "cell", name)
        return shell

    def _format(self, shown: Any, **_options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """Skip the work of showing a result."""
        self.on_display(shown)
        return {}, {}

    def _run_body(self, _line: str, body: str) -> None:
        self.run_cell(body)

    def run_labelled(self, label: str, source: str) -> ExecutionResult:
        self.compile.label = label
        return self.run_cell(source)

    def is_valid(self, source: str) -> bool:
        try:
            self.compile.ast_parse(self.transform_cell(source))
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            return False
        return True

    async def run_ast_nodes(
        self,
        nodelist: list[ast.stmt],
        cell_name: str,
        interactivity: str = "last_expr",
        compiler: Any = compile,
        result: Any = None,
    ) -> bool:
        run = super().run_ast_nodes

        async def execute(node: ast.stmt) -> BaseException | None:
            outcome = ExecutionResult(None)
            shown = interactivity if node is nodelist[-1] else "none"
            await run([node], cell_name, shown, compiler, outcome)
            return outcome.error_before_exec or outcome.error_in_exec

        for node in list(nodelist):
            await self.on_statement(node, cell_name, partial(execute, node))
        return False

    def getoutput(self, *_arguments: Any, **_options: Any) -> Any:
        raise OSError("Shell commands are not run in grading.")

    def enable_matplotlib(self, gui: Any = None) -> tuple[Any, str]:
        return gui, "agg"

    def ask_exit(self) -> None:
        raise SystemExit
