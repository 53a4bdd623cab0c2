"""The kinds of answer, and how each is judged. `check` and `grade` share all of it."""
