"""The homework of docs/authoring.md: its course, and notebooks that answer it."""

import json
import re
from contextlib import chdir

from mlcourse.authoring import build
from mlcourse.course import Course
from tests.course import ROOT

NAME = "30_spam"
DATA, SOLUTION, CHECKS = re.findall(
    "```python\n(.*?)```", (ROOT / "docs/authoring.md").read_text("utf-8"), re.S
)[:3]

FEATURES = 'X, y = train.drop(columns=["spam", "deleted"]), train["spam"]\n'
ANSWERS = {
    "spam_share": 'spam_share = round((train["spam"] == 1).mean(), 3)',
    "plot": '# answer: plot\ntrain.groupby("spam")["word_freq_our"].mean().plot.bar();',
    "best_k": FEATURES + "pipe = make_pipeline(StandardScaler(), KNeighborsClassifier())\n"
    'grid = GridSearchCV(pipe, {"kneighborsclassifier__n_neighbors": [1, 9, 45]}).fit(X, y)\n'
    "best_k = grid.best_estimator_[-1].n_neighbors",
    "model": "model = grid",
    "accuracy": 'accuracy = (model.predict(test[X.columns]) == test["spam"]).mean()',
    "verdict": "<!-- answer: verdict -->\nNo: a lost email costs more than a spam.",
}


def write_course(root, solution=SOLUTION, checks=CHECKS, name=NAME, data=DATA):
    """Write a set as its author would, and build it."""
    for folder in ("exercises/keys", "solutions/py", "solutions/checks"):
        (root / folder).mkdir(parents=True, exist_ok=True)
    with chdir(root):
        exec(data, {})
    (root / f"solutions/py/{name}.py").write_text(solution, "utf-8")
    (root / f"solutions/checks/{name}.py").write_text(checks, "utf-8")
    list(build.build(Course(root), [f"solutions/{name}"]))
    return Course(root)


def answered(exercise, answers):
    """Return an exercise with its stubs replaced by these cells."""
    notebook = json.loads(exercise.read_bytes())
    for cell in notebook["cells"]:
        source = "".join(cell["source"])
        for name, answer in answers.items():
            if re.match(rf"(def |# answer: |<!-- answer: )?{name}\b( = |\(|\n| -->)", source):
                cell["source"] = answer
    return notebook


def homework(course, **changes):
    return answered(course.exercise(NAME), ANSWERS | changes)
