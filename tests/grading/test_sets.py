"""What must hold for every question of every set. MLCOURSE_SEEDS says on how many seeds."""

import json
import os
import re

import pytest

from mlcourse.grading import Question, cases, keys, questions, submission
from mlcourse.grading.marking import Marker
from mlcourse.grading.verdicts import judge
from tests.course import EXERCISES, LESSONS, ROOT, SOLUTIONS, read

SEEDS = range(int(os.environ.get("MLCOURSE_SEEDS", "2")))
every_set = pytest.mark.parametrize("name", [path.stem for path in SOLUTIONS])


def cells_of(path):
    return submission.code_cells(path.read_bytes(), path.name)


def key_of(name):
    return keys.read(keys.path_of(ROOT, name))


def statuses(verdicts):
    return {verdict.status for verdict in verdicts}


def cheat(key, lookup):
    """Answers that return the first practice answer, or look the practice inputs up."""
    cells = ["import json\nfrom mlcourse.grading.values import plain, restore\nnan = float('nan')"]
    for entry in key.marked:
        first = entry.cases[0].right["value"]
        table = {json.dumps(case.arguments): case.right["value"] for case in entry.cases if lookup}
        cells.append(
            f"def {entry.name}(*arguments):\n    inf = float('inf')\n"
            f"    return restore({table!r}.get(json.dumps(plain(list(arguments))), {first!r}))"
        )
    return cells


@every_set
@pytest.mark.parametrize("seed", SEEDS)
def test_only_right_answers_earn_marks(name, seed, runner):
    marker, key, declared = Marker(ROOT, runner, seed), key_of(name), questions.load(ROOT, name)
    assert statuses(marker.mark(key, cells_of(ROOT / f"solutions/{name}.ipynb"))) == {"right"}
    untouched = cells_of(ROOT / f"exercises/{name}.ipynb")
    assert statuses(marker.mark(key, untouched)) == {"not attempted"}
    assert statuses(marker.mark(key, cheat(key, lookup=False))) == {"wrong"}
    for verdict in marker.mark(key, cheat(key, lookup=True)):
        assert verdict.summary.startswith("It passes the practice inputs but not"), verdict

    for entry in marker.unseen(key):
        cases.verify(declared[entry.name], entry)
        for position, sentence in enumerate(entry.mistakes):
            verdict = judge(entry, [case.wrong[position] for case in entry.cases], lambda at: "")
            assert (verdict.status != "right", verdict.mistake) == (True, sentence)

    # Written from the prompts alone. They also stand for work saved with an earlier release.
    for path in ROOT.glob(f"tests/answers/{name}*.py"):
        assert marker.identify(cells_of(path)) == key
        assert [v for v in marker.mark(key, cells_of(path)) if v.status != "right"] == []


@every_set
def test_each_mistake_handed_in_gets_its_own_sentence(name, runner):
    marker, key = Marker(ROOT, runner, 0), key_of(name)
    checks = (ROOT / f"solutions/checks/{name}.py").read_text("utf-8")
    for position in range(max(len(entry.mistakes) for entry in key.marked)):
        chosen = {entry.name: position % len(entry.mistakes) for entry in key.marked}
        handed_in = [f"{n} = list({n}.mistakes.values())[{i}]" for n, i in chosen.items()]
        for entry, verdict in zip(key.marked, marker.mark(key, [checks, *handed_in]), strict=True):
            assert verdict.status != "right"
            assert verdict.summary == entry.mistakes[chosen[entry.name]]


@every_set
def test_is_a_full_set(name):
    key = key_of(name)
    assert len(key.entries) >= 6
    assert len(key.marked) >= 4
    assert keys.path_of(ROOT, name).stat().st_size < 400_000
    for question in questions.load(ROOT, name).values():
        assert len(question.hints) in (2, 3)
        if isinstance(question, Question):
            assert len(question.mistakes) >= 2
            assert question.independent
        else:
            assert len(question.reasons) >= 3


@every_set
def test_no_solution_text_reaches_the_exercise(name):
    published = "\n".join(cell.source for cell in read(ROOT / f"exercises/{name}.ipynb").cells)
    published += keys.path_of(ROOT, name).read_text("utf-8").replace('\\"', '"')
    secret = []
    for cell in read(ROOT / f"solutions/{name}.ipynb").cells:
        tags = cell.metadata.get("tags")
        if tags == ["stub"]:
            body = re.sub(r'def \w+\(.*?\):\n(\s+""".*?""")?', "", cell.source, flags=re.S)
            secret += [line.strip() for line in body.splitlines() if len(line.strip()) > 30]
        elif not tags and cell.cell_type == "markdown":
            secret += [line for line in cell.source.splitlines() if len(line) > 60]
    assert secret
    assert [line for line in secret if line in published] == []


@every_set
def test_no_lesson_defines_a_question(name):
    names = {entry.name for entry in key_of(name).entries}
    for lesson in LESSONS:
        assert not names & submission.defined_names("\n".join(cells_of(lesson))), lesson.name


def test_every_lesson_has_a_set_and_every_question_its_own_name():
    assert [path.name for path in EXERCISES] == [path.name for path in LESSONS[1:]]
    names = [entry.name for key in keys.read_all(ROOT) for entry in key.entries]
    assert len(names) == len(set(names)) >= 114
