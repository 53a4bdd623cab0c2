"""Make an exercise and its practice key from a solution."""

import ast
import difflib

from msgspec.structs import replace
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from mlcourse.course import Course, CourseError
from mlcourse.grading import sources
from mlcourse.grading.questions import keys
from mlcourse.grading.questions.keys import Key
from mlcourse.grading.sandbox.runner import Runner
from mlcourse.grading.solution import Solution
from mlcourse.grading.submission import Cell, defined_names

TAGS = ("prompt", "setup", "stub", "check")


def _tagged(solution: NotebookNode, *tags: str) -> list[NotebookNode]:
    return [cell for cell in solution.cells if set(tags) & set(cell.metadata.get("tags", []))]


def _refuse_leaks(solution: NotebookNode, names: list[str]) -> None:
    """Stop at a tag that would publish an answer, or at a mistyped one that would drop a cell."""
    for cell in solution.cells:
        tags, start = cell.metadata.get("tags", []), repr(cell.source[:60])
        for tag in set(tags) - set(TAGS):
            if meant := difflib.get_close_matches(tag.lower(), TAGS, cutoff=0.8):
                raise CourseError(f"The cell {start} is tagged {tag}: write {meant[0]}.")
        published = set(tags) & set(TAGS) - {"stub"}
        if (
            published
            and (answered := defined_names(cell.source) & set(names))
            and cell.cell_type == "code"
        ):
            raise CourseError(f"The cell that answers {min(answered)} must be tagged stub alone.")


def _answers(cell: NotebookNode, names: list[str]) -> dict[str, ast.FunctionDef | ast.Assign]:
    """Return the statements of a stub cell that answer a question."""
    found: dict[str, ast.FunctionDef | ast.Assign] = {}
    try:
        statements = ast.parse(cell.source).body
    except SyntaxError as error:
        raise CourseError(f"A stub cell is not plain Python: {error.text!r}.") from None
    for statement in statements:
        match statement:
            case ast.FunctionDef(name) | ast.Assign([ast.Name(name)]) if name in names:
                found[name] = statement
    if not found:
        raise CourseError(f"A stub cell answers no question in the checks: {cell.source[:60]!r}.")
    return found


def _stub(source: str, name: str, answer: ast.FunctionDef | ast.Assign) -> str:
    """Keep a function's signature and docstring, or a choice's name, and nothing else."""
    if isinstance(answer, ast.Assign):
        return f'{name} = "?"'
    lines = [f"def {name}({ast.unparse(answer.args)}):"]
    if ast.get_docstring(answer):
        lines.append(f"    {ast.get_source_segment(source, answer.body[0])}")
    return "\n".join([*lines, "    ...  # your code here"])


def exercise(solution: NotebookNode, key: Key) -> NotebookNode:
    """Return the exercise, not yet executed: the solution's tagged cells, with answers stubbed."""
    cells = []
    for cell in _tagged(solution, *TAGS):
        source = cell.source
        if "stub" in cell.metadata.tags:
            answers = _answers(cell, list(key.names))
            source = "\n\n\n".join(_stub(source, *answer) for answer in answers.items())
        new_cell = new_code_cell if cell.cell_type == "code" else new_markdown_cell
        cells.append(new_cell(source, metadata={"alt": cell.metadata.get("alt")}))
    return new_notebook(cells=cells)


def practice_key(course: Course, name: str, notebook: NotebookNode, runner: Runner) -> Key:
    """Run a solution on the practice inputs, and return its key."""
    cells = [Cell(cell.source, cell.cell_type == "code") for cell in notebook.cells]
    with Solution(runner, course, name, cells) as solution:
        declared = solution.declared()
        _refuse_leaks(notebook, declared)
        stubs = _tagged(notebook, "stub")
        answers = {found: cell.source for cell in stubs for found in _answers(cell, declared)}
        if missing := [question for question in declared if question not in answers]:
            raise CourseError(f"No cell tagged stub answers {', '.join(missing)}.")
        questions = [solution.prepare(question, source) for question, source in answers.items()]
    setup = [cell.source for cell in _tagged(notebook, "setup") if cell.cell_type == "code"]
    key = Key(name, setup, questions, built_from="?")
    return replace(key, built_from=sources.digest(course, notebook, keys.document(key)))
