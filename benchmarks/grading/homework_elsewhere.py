"""The homework of docs/authoring.md as otter-grader and nbgrader would have it written."""

import jupytext
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_raw_cell

from tests.spam_homework import SOLUTION

HELD_OUT = 'rows = pd.read_csv("held_out.csv")\n'
COLUMNS = 'getattr(model, "feature_names_in_", emails.columns[:-2])'
# Each question's points by test. Neither tool works out expected values, so they are typed in.
TESTS = {
    "spam_share": [(1, 'assert abs(spam_share - train["spam"].mean()) < 0.0005')],
    "plot": 2,
    "best_k": [(2, "assert best_k == 9")],
    "model": [
        (
            3,
            f"{HELD_OUT}names = {COLUMNS}\n"
            'assert "deleted" not in names, "`deleted` is known only afterwards."\n'
            'score = model.score(rows[names], rows["spam"])\n'
            'assert score >= 0.8458, "Unscaled, the largest numbers decide every distance."',
        ),
        (2, f'{HELD_OUT}assert model.score(rows[{COLUMNS}], rows["spam"]) >= 0.8758'),
    ],
    "accuracy": [
        (
            2,
            f"names = {COLUMNS}\n"
            'assert abs(accuracy - model.score(train[names], train["spam"])) > 5e-4, "Flatters."\n'
            'assert abs(accuracy - model.score(test[names], test["spam"])) < 5e-4',
        )
    ],
    "verdict": 3,
}


def steps():
    """Yield each of the solution's cells, with the name of the question that it answers, if any."""
    names = iter(TESTS)
    for cell in jupytext.reads(SOLUTION, "py:percent").cells:
        tags, cell.metadata = cell.metadata.tags, {}
        cell.source = cell.source.replace("\n\nfrom mlcourse import check", "")
        if tags != ["check"]:
            yield cell, next(names) if tags == ["stub"] else None


def for_otter():
    """Return the notebook that `otter assign` takes."""
    config = (
        "# ASSIGNMENT CONFIG\nfiles: [emails.csv]\nautograder_files: [held_out.csv]\ngenerate: true"
    )
    cells = [new_raw_cell(config)]
    for cell, name in steps():
        if not name:
            cells.append(cell)
            continue
        tests = TESTS[name]
        is_manual = isinstance(tests, int)
        points = f"{tests}\nmanual: true" if is_manual else [points for points, _ in tests]
        cells.insert(-1, new_raw_cell(f"# BEGIN QUESTION\nname: {name}\npoints: {points}"))
        if cell.cell_type == "code":
            cell.source = f"# BEGIN SOLUTION\n{cell.source}\n# END SOLUTION"
        cells += [new_raw_cell("# BEGIN SOLUTION"), cell, new_raw_cell("# END SOLUTION")]
        if not is_manual:
            hidden = "" if name == "spam_share" else "# HIDDEN\n"
            cells.append(new_raw_cell("# BEGIN TESTS"))
            cells += [new_code_cell(hidden + source) for _, source in tests]
            cells.append(new_raw_cell("# END TESTS"))
        cells.append(new_raw_cell("# END QUESTION"))
    return _notebook(cells)


def for_nbgrader():
    """Return the notebook that `nbgrader generate_assignment` takes."""
    plain, cells = {"schema_version": 3, "grade": False, "solution": False, "locked": False}, []
    for cell, name in steps():
        cells.append(cell)
        if not name:
            continue
        cell.metadata["nbgrader"] = plain | {"grade_id": name, "solution": True}
        if isinstance(TESTS[name], int):
            cell.metadata["nbgrader"] |= {"grade": True, "points": TESTS[name]}
            continue
        for number, (points, source) in enumerate(TESTS[name]):
            role = plain | {"grade_id": f"test_{name}_{number}", "grade": True, "points": points}
            cells.append(new_code_cell(source, metadata={"nbgrader": role}))
    return _notebook(cells)


def submission(answers):
    """Return a student's notebook for otter-grader, which needs only their cells."""
    cells = []
    for cell, name in steps():
        new_cell = new_code_cell if cell.cell_type == "code" else new_markdown_cell
        cells.append(new_cell(answers[name] if name else cell.source))
    return _notebook(cells)


def _notebook(cells):
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    return new_notebook(cells=cells, metadata={"kernelspec": kernel})


def authors_lines(*texts):
    return sum(bool(line.strip()) for text in texts for line in text.splitlines())


def otters_lines():
    """Count the lines of otter's version as a Jupytext script, which is how ours is written."""
    notebook = new_notebook(cells=for_otter().cells)
    notebook.metadata["jupytext"] = {"notebook_metadata_filter": "-all"}
    return authors_lines(jupytext.writes(notebook, "py:percent"))
