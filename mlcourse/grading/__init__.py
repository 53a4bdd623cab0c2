"""Questions, self-checks and grading. docs/teaching.md says which file does what."""

from mlcourse.grading.questions import Choice, Question, question

__all__ = ["Choice", "Question", "question"]
