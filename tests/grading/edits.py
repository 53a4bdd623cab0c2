"""A seeded generator of what students do to an exercise notebook of set 02."""

import random

from tests.grading.homework import EXERCISE, SET, code, solved

# What is in the student's own folder, and nowhere in grading. No answer depends on it.
OWN_FILES = {"mine.csv": "a,b\n1,2\n", "mytools.py": "def tidy(x):\n    return x\n"}

RIGHT_WAYS = {
    "error_rate": [
        "def error_rate(actual, predicted):\n    return sum(actual != predicted) / len(actual)",
        "def accuracy(a, b):\n    return np.mean(a == b)\n\n"
        "def error_rate(actual, predicted):\n    return 1 - accuracy(actual, predicted)",
        "import asyncio\nONE = await asyncio.sleep(0, 1)\n"
        "def error_rate(actual, predicted):\n    return ONE - np.mean(actual == predicted)",
        "error_rate = lambda actual, predicted: share(actual != predicted)",
    ],
    "mistake_counts": [
        "SEXES = ['Female', 'Male']\ndef mistake_counts(height, sex, cutoff):\n"
        "    women, men = (height[sex == which] for which in SEXES)\n"
        "    return sum(women >= cutoff), sum(men < cutoff)"
    ],
    "accuracy_ceiling": [
        "from collections import Counter\ndef accuracy_ceiling(height, labels):\n"
        "    best = [max(Counter(labels[height == h]).values()) for h in set(height)]\n"
        "    return sum(best) / len(labels)"
    ],
}
WRONG_BODIES = ["return 0.5", "return undefined_name", "print('to do')"]
SCRATCH = [
    "sum = 0",
    "max = 3",
    "len = 2",
    "del sum",
    "accuracy = 0.79",
    "ONE = 2",
    "np = None",
    "import numpy as np",
    "Counter = {}",
    "SEXES.reverse()",
    "share = np.mean",
    "for share in range(2):\n    print(share)",
    "1 / 0\nsum = 0",
    "oops\nnp = 3",
    "if True print(1)\nmax = 0",
    "%matplotlib inline",
    "%time total = 1 + 1",
    "!echo hello",
    "np.mean?",
    "check()",
    "hint('error_rate')",
    "table = datasets.load_heights()\ntable.head()",
    "open('notes.txt', 'w').write('x')",
]
ONLY_AT_HOME = [
    "mine = pd.read_csv('mine.csv')\nprint(mine.head())",
    "import mytools\nvalue = mytools.tidy(1)\nprint(value + 1)",
    "from mytools import *\ntidy(2)",
    "with open('mine.csv') as file:\n    text = file.read()\nlines = text.splitlines()",
    "listing = !ls\nlisting[0]",
]
MAGICS = ["%%time", "%%capture", "%%capture\n%%time", "%%capture output"]

STUBS = {
    source[len("def ") : source.index("(")]: source
    for cell in EXERCISE["cells"]
    if (source := "".join(cell["source"])).startswith("def ")
}
SOLVED = [cell["source"] for cell in solved(SET)["cells"] if cell["cell_type"] == "code"]
RIGHT = {name: next(s for s in SOLVED if s.startswith(f"def {name}(")) for name in STUBS}


def _answer(rng, name, chance_right):
    if rng.random() < chance_right:
        source = rng.choice([RIGHT[name], *RIGHT_WAYS.get(name, [])])
    else:
        source = f"{STUBS[name].splitlines()[0]}\n    {rng.choice(WRONG_BODIES)}"
    if rng.random() < 0.25:
        source = f"{rng.choice(ONLY_AT_HOME)}\n{source}"
    if rng.random() < 0.15:
        source += "\n" + rng.choice([f"check({name})", "1 / 0\nsum = 0", "print('done')"])
    if rng.random() < 0.25 and "await" not in source:
        source = f"{rng.choice(MAGICS)}\n{source}"
    return source


def edited(seed):
    """Return a notebook with drafts, scratch cells, reused names, magics and moved cells."""
    rng = random.Random(seed)
    setup, *cells = SOLVED
    for name in STUBS:
        untouched = rng.random() < 0.1
        cells[cells.index(RIGHT[name])] = STUBS[name] if untouched else _answer(rng, name, 0.8)
    for _ in range(rng.randrange(9)):
        place = rng.randrange(len(cells) + 1)
        match rng.choice(["draft", "scratch", "scratch", "scratch", "move", "copy", "delete"]):
            case "draft":
                cells.insert(place, _answer(rng, rng.choice(list(STUBS)), 0.4))
            case "scratch":
                cells.insert(place, rng.choice(SCRATCH + ONLY_AT_HOME))
            case "move":
                cells.insert(place, cells.pop(rng.randrange(len(cells))))
            case "copy":
                cells.insert(place, rng.choice(cells))
            case "delete":
                cells.pop(rng.randrange(len(cells) - 1))
    # Stubs go first: the grader forgives one that follows an attempt, and a kernel does not.
    stubs = [cell for cell in cells if cell in STUBS.values()]
    cells = [setup, *stubs, *(cell for cell in cells if cell not in stubs), "check()"]
    return {"cells": list(map(code, cells))}
