"""A seeded class: exercise notebooks with right answers, declared mistakes and untouched stubs."""

import ast
import random
from typing import NamedTuple

from mlcourse.grading.questions import keys
from tests.course import ROOT, read

SEED = 0
MIX = {"right": 0.65, "mistake": 0.25, "stub": 0.10}


class Submission(NamedTuple):
    answers: dict[str, str]  # the cell of each question
    score: float  # that it deserves


def find_key(name):
    """Return the key of a set, given its name or number."""
    (path,) = ROOT.glob(f"exercises/keys/{name}*.json")
    return keys.read(path)


def question_of(cell, key):
    """Return the name of the marked question that a cell defines, if any."""
    text = "\n" + cell.source if cell.cell_type == "code" else ""
    return next((entry.name for entry in key.marked if f"\ndef {entry.name}(" in text), None)


def _answers(folder, key):
    cells = read(ROOT / folder / f"{key.exercise}.ipynb").cells
    return {name: cell.source for cell in cells if (name := question_of(cell, key))}


def _names(node):
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}


def _mistakes(key, name):
    """Write each declared mistake as a student's cell, with the imports and helpers it uses."""
    module = ast.parse((ROOT / f"solutions/checks/{key.exercise}.py").read_bytes())
    helpers, mistakes = [], []
    for node in module.body:
        match node:
            case ast.Import(names=aliases) | ast.ImportFrom(names=aliases):
                for alias in aliases:
                    alone = type(node)(**vars(node) | {"names": [alias]})
                    helpers.append(({alias.asname or alias.name.partition(".")[0]}, alone))
            case ast.Assign(targets=[target]):
                helpers.append((_names(target), node))
            case ast.FunctionDef(decorator_list=[]):
                helpers.append(({node.name}, node))
            case ast.FunctionDef(decorator_list=[ast.Call(func=decorator)]):
                if ast.unparse(decorator) == f"{name}.mistake":
                    node.name, node.decorator_list = name, []
                    mistakes.append(node)
    for mistake in mistakes:
        needed = [mistake]
        while more := [
            node
            for defined, node in helpers
            if node not in needed and any(defined & (_names(user) - {name}) for user in needed)
        ]:
            needed += more
        needed.sort(key=lambda node: node.lineno)
        yield "\n".join(map(ast.unparse, needed))


def solved(key):
    """Return the submission with every answer right."""
    return Submission(_answers("solutions", key), key.points)


def draw_class(key, size):
    """Return submissions. A smaller class is the start of a larger one."""
    right, stubs = _answers("solutions", key), _answers("exercises", key)
    cells = {
        name: {"right": [right[name]], "mistake": [*_mistakes(key, name)], "stub": [stubs[name]]}
        for name in right
    }
    rng, drawn = random.Random(SEED), []
    for _ in range(size):
        kinds = dict(zip(cells, rng.choices([*MIX], [*MIX.values()], k=len(cells)), strict=True))
        answers = {name: rng.choice(cells[name][kind]) for name, kind in kinds.items()}
        score = sum(entry.points for entry in key.marked if kinds[entry.name] == "right")
        drawn.append(Submission(answers, score))
    return drawn


def notebook(key, submission, checks=True):
    """Return the exercise with the answers filled in, and with or without its `check` cells."""
    exercise = read(ROOT / f"exercises/{key.exercise}.ipynb")
    cells = [
        cell | {"source": submission.answers.get(question_of(cell, key), cell.source)}
        for cell in exercise.cells
        if checks or not (cell.cell_type == "code" and cell.source.startswith("check("))
    ]
    return exercise | {"cells": cells}
