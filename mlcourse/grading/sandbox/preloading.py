"""Slow imports, which are made once for a class and shared by every fork.

Each is made only if some notebook needs it: the more a process holds, the longer it takes to fork.
Nothing here may run OpenMP code, after which a forked child hangs.
"""

import re
from importlib import import_module

import pandas as pd

BACKEND = "mlcourse.grading.sandbox.backend"

# The words in a notebook that call for each module.
_MODULES = {
    "mlcourse.datasets": r"\bdatasets\b",
    "mlcourse.metrics": "confusion_report",
    "mlcourse.plots": r"\bplots\b",
    BACKEND: r"\bplot|pyplot|seaborn|\.hist\(|\.boxplot\(",
    "seaborn": "seaborn",
    "statsmodels.api": "statsmodels",
    **{f"scipy.{name}": "scipy" for name in ("spatial.distance", "special", "stats")},
    **{
        f"sklearn.{name}": "sklearn"
        for name in (
            "compose",
            "discriminant_analysis",
            "ensemble",
            "impute",
            "naive_bayes",
            "neural_network",
            "preprocessing",
        )
    },
}


def wanted(code: str, loaded: set[str]) -> list[str]:
    """Return the modules that some code calls for, but for those that are loaded."""
    waiting = {module: words for module, words in _MODULES.items() if module not in loaded}
    found = {words for words in set(waiting.values()) if re.search(words, code)}
    return [module for module, words in waiting.items() if words in found]


def load(name: str) -> None:
    """Import a module, and what it would import only when first used."""
    module = import_module(name)
    if name == BACKEND:
        pd.DataFrame({"x": [0, 1]}).plot()
        module.pyplot.close()
    elif name == "sklearn.preprocessing":
        module.StandardScaler().fit(pd.DataFrame({"x": [0, 1]}))
