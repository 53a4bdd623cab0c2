"""What an author may say about a set as a whole."""

from msgspec import Struct


class Settings(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Assign this to any name in a set's checks.

    Parameters
    ----------
    seconds : float, optional
        Of computing, for one statement or one call of an answer.
    memory_mb : int, optional
        For a submission's whole process.
    files : list of str
        Data that goes with the set, as its notebook would name it. Files that the exercise's own
        cells name need not be listed.
    """

    seconds: float = 0
    memory_mb: int = 0
    files: list[str] = []
