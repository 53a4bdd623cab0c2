"""Make an exercise from a solution."""

import ast
import difflib
import re
from collections.abc import Collection

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from mlcourse.course import CourseError
from mlcourse.grading import layout
from mlcourse.grading.questions.base import Form, Question
from mlcourse.grading.questions.keys import MARKER, Key
from mlcourse.grading.submission import Cell, defined_names

TAGS = ("prompt", "setup", "stub", "check")


_HOW_TO_ANSWER = (
    " Write each answer, run its\ncell, then run the `check` below it. If you are stuck, call "
    "`hint` in the same way as `check`.\nThe [start page](../notebooks/00_start_here.ipynb) says "
    "how to save, restore and hand in your work."
)


def _for_learners(cell: NotebookNode) -> str:
    """Turn a solution's heading into the exercise's."""
    if cell.cell_type == "markdown" and cell.source.startswith("# Solutions "):
        return cell.source.replace("Solutions", "Exercises", 1) + _HOW_TO_ANSWER
    return str(cell.source)


def cells_of(notebook: NotebookNode) -> list[Cell]:
    return [
        Cell(
            _for_learners(cell), cell.cell_type == "code", tags=tuple(cell.metadata.get("tags", []))
        )
        for cell in notebook.cells
    ]


def published(solution: list[Cell]) -> list[Cell]:
    """Return the cells that learners get as they are."""
    return [cell for cell in solution if set(cell.tags) & set(TAGS) and "stub" not in cell.tags]


def name_the_set(solution: NotebookNode, name: str) -> None:
    """Have the set-up say which set this is, since its questions' names may be another's too."""
    line = f'{MARKER} = "{name}"  # tells check and the grader which set this is'
    setups = [
        c for c in solution.cells if c.cell_type == "code" and "setup" in c.metadata.get("tags", [])
    ]
    for cell in setups:
        cell.source, count = re.subn(rf"(?m)^{MARKER} = .*", lambda _: line, cell.source)
        if count:
            return
    if setups:
        setups[0].source = f"{setups[0].source.rstrip()}\n\n{line}"
    else:
        solution.cells.insert(0, new_code_cell(line, metadata={"tags": ["setup"]}))


def refuse_faulty_tags(solution: list[Cell], names: Collection[str]) -> None:
    """Stop at a tag that would publish an answer, or lose a cell or a question."""
    for cell in solution:
        for tag in set(cell.tags) - set(TAGS):
            if meant := difflib.get_close_matches(tag.lower(), TAGS, cutoff=0.8):
                raise CourseError(
                    f"The cell {cell.source[:60]!r} is tagged {tag}: write {meant[0]}."
                )
        answered = defined_names(cell.source) & set(names) if cell.is_code else set()
        if answered and set(cell.tags) & set(TAGS) - {"stub"}:
            raise CourseError(f"The cell that answers {min(answered)} must be tagged stub alone.")
    stubs = layout.stubs(solution, names)
    for position, answers in stubs.items():
        if not answers:
            raise CourseError(
                f"A stub cell answers no question: {solution[position].source[:60]!r}. "
                'If it is a written answer or a figure, follow it with check("its_name").'
            )
    if missing := [name for name in names if not any(name in found for found in stubs.values())]:
        raise CourseError(f"No cell tagged stub answers {', '.join(missing)}.")


def _stub(cell: Cell, question: Question) -> str:
    """Keep a function's signature and docstring, or a variable's name, and nothing else."""
    if cell.is_code == (question.form is Form.TEXT):
        kind = "Markdown" if cell.is_code else "code"
        raise CourseError(f"The solution of {question.name} must be a {kind} cell.")
    if question.form.is_marked_by_hand:
        return layout.blank_cell(question.name, question.form)
    if question.form is Form.VARIABLE:
        return f"{question.name} = {question.blank}"
    definitions = [
        node for node in ast.parse(cell.source).body if isinstance(node, ast.FunctionDef)
    ]
    answer = [node for node in definitions if node.name == question.name][-1]
    lines = [f"def {question.name}({ast.unparse(answer.args)}):"]
    if ast.get_docstring(answer):
        lines.append(f"    {ast.get_source_segment(cell.source, answer.body[0])}")
    return "\n".join([*lines, "    ...  # your code here"])


def exercise(solution: NotebookNode, key: Key) -> NotebookNode:
    """Return the exercise, not yet executed: the solution's tagged cells, with answers stubbed."""
    questions, cells = {q.name: q for q in key.questions}, cells_of(solution)
    stubs, made = layout.stubs(cells, key.names), []
    for position, cell in enumerate(cells):
        new_cell = new_code_cell if cell.is_code else new_markdown_cell
        if position in stubs:
            blanks = [_stub(cell, questions[name]) for name in stubs[position]]
            gap = "\n\n\n" if any("\n" in blank for blank in blanks) else "\n"
            made.append(new_cell(gap.join(blanks)))
        elif set(cell.tags) & set(TAGS):
            alt = solution.cells[position].metadata.get("alt")
            made.append(new_cell(cell.source, metadata={"alt": alt}))
    return new_notebook(cells=made)
