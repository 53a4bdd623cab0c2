"""What authors declare questions with. CONTRIBUTING.md says how the rest is laid out."""

from mlcourse.grading.questions.choice import Choice
from mlcourse.grading.questions.function import Function, question

__all__ = ["Choice", "Function", "question"]
