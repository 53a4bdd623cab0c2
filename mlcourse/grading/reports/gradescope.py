"""One student's results.json, for Gradescope."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from mlcourse.grading.results import Grade, Standing


def write(grades: Sequence[Grade], path: Path) -> None:
    """Write the file. Unless exactly one set was graded, it has no tests and no score."""
    graded = [grade for grade in grades if grade.status is Standing.GRADED]
    notes = [f"{grade.file}: {grade.note}" for grade in grades if grade.note]
    results: dict[str, Any] = {"output_format": "text", "test_output_format": "text"}
    if len(graded) == 1:
        results["score"] = graded[0].earned
        results["tests"] = [
            {
                "name": verdict.question,
                "score": verdict.score,
                "max_score": verdict.max_score,
                "output": repr(verdict),
                "visibility": "visible",
            }
            for verdict in graded[0].verdicts
            if not verdict.is_pending  # those are for Gradescope's own marking screen
        ]
    else:
        notes.append("Not graded: hand in exactly one exercise notebook.")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(results | {"output": "\n".join(notes)}, indent=1), "utf-8")
