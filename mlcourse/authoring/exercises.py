"""Make an exercise and its practice key from a solution."""

import ast
import difflib
import hashlib
from dataclasses import replace
from pathlib import Path

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from mlcourse.authoring.notebooks import fingerprint
from mlcourse.course import CourseError
from mlcourse.grading import cases, keys, questions
from mlcourse.grading.keys import Entry, Key
from mlcourse.grading.runner import Runner
from mlcourse.grading.submission import defined_names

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
            answers = _answers(cell, [entry.name for entry in key.entries])
            source = "\n\n\n".join(_stub(source, *answer) for answer in answers.items())
        new_cell = new_code_cell if cell.cell_type == "code" else new_markdown_cell
        cells.append(new_cell(source, metadata={"alt": cell.metadata.get("alt")}))
    return new_notebook(cells=cells)


def digest(course: Path, solution: NotebookNode, key: Key) -> str:
    """Digest a key with its sources, so that a change to any of them shows."""
    checks = course / "solutions" / "checks" / f"{key.exercise}.py"
    parts = [fingerprint(solution), keys.dumps(replace(key, built_from=""))]
    parts.append(checks.read_text("utf-8") if checks.exists() else "")
    return hashlib.sha256("".join(parts).encode()).hexdigest()[:16]


def practice_key(course: Path, name: str, solution: NotebookNode, runner: Runner) -> Key:
    """Run a solution on the practice inputs, and return its key."""
    declared = questions.load(course, name)
    _refuse_leaks(solution, list(declared))
    answers: dict[str, ast.FunctionDef | ast.Assign] = {}
    for cell in _tagged(solution, "stub"):
        answers |= _answers(cell, list(declared))
    if missing := [question for question in declared if question not in answers]:
        raise CourseError(f"No cell tagged stub answers {', '.join(missing)}.")
    setup = [cell.source for cell in _tagged(solution, "setup") if cell.cell_type == "code"]
    code = [cell.source if cell.cell_type == "code" else "" for cell in solution.cells]
    entries = []
    with runner.session(setup, code, list(answers)) as session:
        for question, answer in answers.items():
            match declared[question], answer:
                case questions.Question() as asked, ast.FunctionDef(args=signature):
                    entry = cases.draw(asked, session, None, [])
                    cases.verify(asked, entry)
                    entries.append(replace(entry, parameters=[a.arg for a in signature.args]))
                case questions.Choice(hints, reasons), ast.Assign(
                    value=ast.Constant(str(option))
                ) if option in reasons:
                    entries.append(Entry(question, list(hints), reasons=reasons, option=option))
                case _:
                    raise CourseError(f"{question} must be a def, or else one of its options.")
    key = Key(name, setup, entries)
    return replace(key, built_from=digest(course, solution, key))
