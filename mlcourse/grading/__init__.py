"""What authors declare questions with. CONTRIBUTING.md says how the rest is laid out."""

from mlcourse.grading.questions.by_hand import Figure, Written
from mlcourse.grading.questions.choice import Choice
from mlcourse.grading.questions.function import Function, question
from mlcourse.grading.questions.model import Model
from mlcourse.grading.questions.settings import Settings
from mlcourse.grading.questions.value import Value

__all__ = ["Choice", "Figure", "Function", "Model", "Settings", "Value", "Written", "question"]
